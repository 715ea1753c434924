using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>One particle to emit by hand. Values that you leave out come from the emitter.</summary>
    public struct Launch
    {
        /// <summary>The spawn position, in world coordinates.</summary>
        public Vec3? Position { get; set; }

        /// <summary>The starting velocity, in world coordinates.</summary>
        public Vec3? Velocity { get; set; }

        /// <summary>The seed of the particle's random values. Without a seed, each particle is different.</summary>
        public uint? Seed { get; set; }

        /// <summary>Multiplies its size. 0 means 1.</summary>
        public float SizeScale { get; set; }

        /// <summary>Multiplies its life. 0 means 1.</summary>
        public float LifeScale { get; set; }

        internal readonly unsafe SparkloomLaunch ToNative()
        {
            var launch = new SparkloomLaunch
            {
                has_position = Convert.ToByte(Position.HasValue),
                has_velocity = Convert.ToByte(Velocity.HasValue),
                has_seed = Convert.ToByte(Seed.HasValue),
                seed = Seed.GetValueOrDefault(),
                size_scale = SizeScale,
                life_scale = LifeScale,
            };
            Position.GetValueOrDefault().Write(launch.position);
            Velocity.GetValueOrDefault().Write(launch.velocity);
            return launch;
        }
    }
}
