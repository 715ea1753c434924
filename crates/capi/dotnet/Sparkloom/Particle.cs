using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>One particle at one moment, in the world's coordinates.</summary>
    public readonly struct Particle
    {
        internal unsafe Particle(World world, SparkloomParticle* native)
        {
            Instance = new EffectInstance(world, native->instance);
            Id = new ParticleId(native->id);
            (Age, Life) = (native->age, native->life);
            (Position, Velocity) = (Vec3.Read(native->position), Vec3.Read(native->velocity));
            (Width, Height, Rotation) = (native->size[0], native->size[1], native->rotation);
            Color = new Rgba(native->color[0], native->color[1], native->color[2], native->color[3]);
            Intensity = native->intensity;
        }

        /// <summary>Whose it is.</summary>
        public EffectInstance Instance { get; }

        /// <summary>Which it is.</summary>
        public ParticleId Id { get; }

        /// <summary>Seconds since its birth.</summary>
        public float Age { get; }

        /// <summary>The seconds that it is to live.</summary>
        public float Life { get; }

        /// <summary>Where it is.</summary>
        public Vec3 Position { get; }

        /// <summary>It leaves out what only carries a particle: vortices, turbulence and orbit.</summary>
        public Vec3 Velocity { get; }

        /// <summary>Its full width, before a spark's stretch.</summary>
        public float Width { get; }

        /// <summary>Its full height.</summary>
        public float Height { get; }

        /// <summary>Degrees anticlockwise.</summary>
        public float Rotation { get; }

        /// <summary>Its colour and opacity.</summary>
        public Rgba Color { get; }

        /// <summary>What multiplies its colour.</summary>
        public float Intensity { get; }
    }
}
