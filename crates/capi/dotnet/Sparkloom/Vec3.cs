using System;

namespace Sparkloom
{
    /// <summary>A position or a direction. +y is up, and in 2D z is 0.</summary>
    public readonly struct Vec3
    {
        /// <summary>From its coordinates.</summary>
        public Vec3(float x, float y, float z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>To the right.</summary>
        public float X { get; }

        /// <summary>Up.</summary>
        public float Y { get; }

        /// <summary>In 3D, toward the camera.</summary>
        public float Z { get; }

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");

        internal static unsafe Vec3 Read(float* from) => new(from[0], from[1], from[2]);

        internal unsafe void Write(float* to) => (to[0], to[1], to[2]) = (X, Y, Z);

        internal unsafe void Write(double* to) => (to[0], to[1], to[2]) = (X, Y, Z);
    }
}
