using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>Every effect that is playing in a game.</summary>
    /// <remarks>
    /// Units are seconds, degrees, and pixels (2D) or metres (3D). +y is up. Use a world from one thread at a time.
    /// A call that the library refuses throws a <see cref="SparkloomException"/>.
    /// </remarks>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly NameCache cueNames = new();
        private SparkloomWorld handle;
        private WorldEvent[] events = Array.Empty<WorldEvent>();
        private int eventCount;
        private Particle[] particles = Array.Empty<Particle>();

        /// <summary>Makes an empty world, with no budget and at full quality.</summary>
        /// <exception cref="SparkloomException">The native library is missing, or too old.</exception>
        public World()
        {
            Library.Require();
            handle = Api.sparkloom_world_new();
            Check(handle.id != 0);
        }

        /// <summary>
        /// Frees a world that was never disposed of, once it and all of its handles are out of reach.
        /// </summary>
        ~World() => Free();

        /// <summary>What happened during the latest update. The next one overwrites it.</summary>
        public ReadOnlySpan<WorldEvent> Events => events.AsSpan(0, eventCount);

        /// <summary>How many instances there are.</summary>
        public int InstanceCount => Counted(Api.sparkloom_instance_count(Handle));

        /// <summary>The number of live particles, which is what a budget counts.</summary>
        public int ParticleCount => Counted(Api.sparkloom_particle_count(Handle));

        /// <summary>
        /// Held from a call that lends memory until that has been copied, so that neither another thread nor the
        /// finalizer frees it meanwhile. No lent memory reaches a game, so no span can outlive what it points to.
        /// </summary>
        internal object Lending { get; } = new();

        internal bool IsDisposed => handle.id == 0;

        internal SparkloomWorld Handle => IsDisposed ? throw new ObjectDisposedException(nameof(World)) : handle;

        /// <summary>Frees all that is in the world. Spans and arrays that it has given stay safe to read.</summary>
        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        /// <summary>Advances every instance by a frame's duration, in seconds.</summary>
        public void Update(double seconds)
        {
            lock (Lending)
            {
                eventCount = 0;
                Check(Api.sparkloom_update(Handle, seconds));
                SparkloomEvents lent = Api.sparkloom_events(Handle);
                int count = Counted(lent.count);
                Buffers.Reserve(ref events, count);
                for (int i = 0; i < count; i++)
                {
                    events[i] = new WorldEvent(this, lent.items + i, CueName(lent.items + i));
                }

                eventCount = count;
            }
        }

        /// <summary>
        /// The particles of every emitter with this tag. The world's next call for particles overwrites them.
        /// </summary>
        public ReadOnlySpan<Particle> GetTagged(string tag)
        {
            lock (Lending)
            {
                fixed (byte* text = Utf8.Encode(tag))
                {
                    return Copy(Api.sparkloom_tagged(Handle, text));
                }
            }
        }

        /// <summary>Follows every call, and so keeps the finalizer from freeing the world just before one.</summary>
        internal void Check(bool succeeded)
        {
            GC.KeepAlive(this);
            if (!succeeded)
            {
                throw SparkloomException.Latest();
            }
        }

        /// <summary>For a call whose failure looks like an empty result.</summary>
        internal void CheckStatus() => Check(Api.sparkloom_status() == SparkloomStatus.Ok);

        internal ReadOnlySpan<Particle> Copy(SparkloomParticles lent)
        {
            int count = Counted(lent.count);
            Buffers.Reserve(ref particles, count);
            for (int i = 0; i < count; i++)
            {
                particles[i] = new Particle(this, lent.items + i);
            }

            return particles.AsSpan(0, count);
        }

        private int Counted(nuint count)
        {
            CheckStatus();
            return checked((int)count);
        }

        private string? CueName(SparkloomEvent* happened)
        {
            if (happened->kind != SparkloomEventKind.Cue)
            {
                return null;
            }

            byte* name = Api.sparkloom_cue_name(Handle, happened->effect, happened->cue);
            return name == null ? null : cueNames.Get(name);
        }

        private void Free()
        {
            lock (Lending)
            {
                // The finalizer also runs when the constructor has thrown, and there may then be no library to call.
                if (!IsDisposed)
                {
                    Api.sparkloom_world_free(handle);
                    handle = default;
                }
            }
        }
    }
}
