using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>What happened. Later libraries may add cases.</summary>
    public enum EventKind
    {
        /// <summary>A particle spawned.</summary>
        Birth = (int)SparkloomEventKind.Birth,

        /// <summary>A particle struck a collider.</summary>
        Hit = (int)SparkloomEventKind.Hit,

        /// <summary>
        /// A particle died. There is no event for a particle that is culled, recycled or killed by hand.
        /// </summary>
        Death = (int)SparkloomEventKind.Death,

        /// <summary>An instance has nothing left to show. Unless it is kept, its handle is stale from now on.</summary>
        Finish = (int)SparkloomEventKind.Finish,

        /// <summary>
        /// An instance's effect has changed. Its earlier particles are gone, and their ids may belong to others.
        /// </summary>
        Reload = (int)SparkloomEventKind.Reload,

        /// <summary>One of the effect's cues has fired. Every instance reports these.</summary>
        Cue = (int)SparkloomEventKind.Cue,
    }

    /// <summary>Something that happened during an update.</summary>
    public readonly struct WorldEvent
    {
        internal unsafe WorldEvent(World world, SparkloomEvent* native, string? cue)
        {
            Kind = (EventKind)native->kind;
            Instance = new EffectInstance(world, native->instance);
            Effect = new ParticleEffect(world, native->effect);
            Particle = new ParticleId(native->particle);
            (Position, Velocity) = (Vec3.Read(native->position), Vec3.Read(native->velocity));
            Cue = cue;
        }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>The instance that it happened in.</summary>
        public EffectInstance Instance { get; }

        /// <summary>That instance's effect.</summary>
        public ParticleEffect Effect { get; }

        /// <summary>The particle that it happened to, if any.</summary>
        public ParticleId Particle { get; }

        /// <summary>The position, in world coordinates.</summary>
        public Vec3 Position { get; }

        /// <summary>The particle's velocity; for a hit, after the bounce.</summary>
        public Vec3 Velocity { get; }

        /// <summary>A cue's name. Null for any other event.</summary>
        public string? Cue { get; }
    }
}
