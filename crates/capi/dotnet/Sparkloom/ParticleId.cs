using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>A particle within its instance. The default stands for none.</summary>
    public readonly struct ParticleId : IEquatable<ParticleId>
    {
        internal ParticleId(SparkloomParticleId native) => Native = native;

        /// <summary>The index of its emitter, as <see cref="ParticleEffect.FindEmitter"/> gives it.</summary>
        public int Emitter => (int)Native.emitter;

        /// <summary>How many particles were born in its emitter before it; -1 for none.</summary>
        public long Number => (long)Native.id - 1;

        internal SparkloomParticleId Native { get; }

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(ParticleId left, ParticleId right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(ParticleId left, ParticleId right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(ParticleId other) => Number == other.Number && Emitter == other.Emitter;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ParticleId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (Number, Emitter).GetHashCode();
    }
}
