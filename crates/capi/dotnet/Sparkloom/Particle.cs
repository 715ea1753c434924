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

        /// <summary>The instance that the particle belongs to.</summary>
        public EffectInstance Instance { get; }

        /// <summary>The particle's id within its instance.</summary>
        public ParticleId Id { get; }

        /// <summary>The particle's age, in seconds.</summary>
        public float Age { get; }

        /// <summary>The particle's lifetime, in seconds.</summary>
        public float Life { get; }

        /// <summary>The particle's position.</summary>
        public Vec3 Position { get; }

        /// <summary>The velocity, without the movement that vortices, turbulence and orbit add.</summary>
        public Vec3 Velocity { get; }

        /// <summary>Its full width, before a spark's stretch.</summary>
        public float Width { get; }

        /// <summary>Its full height.</summary>
        public float Height { get; }

        /// <summary>Degrees anticlockwise.</summary>
        public float Rotation { get; }

        /// <summary>Its colour and opacity.</summary>
        public Rgba Color { get; }

        /// <summary>The factor that multiplies the particle's colour.</summary>
        public float Intensity { get; }
    }
}
