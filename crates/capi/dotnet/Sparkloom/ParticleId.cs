using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>A particle within its instance. The default value means no particle.</summary>
    public readonly struct ParticleId : IEquatable<ParticleId>
    {
        internal ParticleId(SparkloomParticleId native) => Native = native;

        /// <summary>The index of its emitter, as <see cref="ParticleEffect.FindEmitter"/> gives it.</summary>
        public int Emitter => (int)Native.emitter;

        /// <summary>The number of particles that its emitter spawned before it; -1 for none.</summary>
        public long Number => (long)Native.id - 1;

        internal SparkloomParticleId Native { get; }

        /// <summary>Whether both refer to the same object.</summary>
        public static bool operator ==(ParticleId left, ParticleId right) => left.Equals(right);

        /// <summary>Whether they refer to different objects.</summary>
        public static bool operator !=(ParticleId left, ParticleId right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(ParticleId other) => Number == other.Number && Emitter == other.Emitter;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ParticleId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (Number, Emitter).GetHashCode();
    }
}
