using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>One particle to emit by hand. What is left out comes from its emitter.</summary>
    public struct Launch
    {
        /// <summary>Where it is born, in the world.</summary>
        public Vec3? Position { get; set; }

        /// <summary>Its velocity at birth, in the world.</summary>
        public Vec3? Velocity { get; set; }

        /// <summary>Chooses its random values. With none, each particle is new.</summary>
        public uint? Seed { get; set; }

        /// <summary>Multiplies its size. 0 stands for 1.</summary>
        public float SizeScale { get; set; }

        /// <summary>Multiplies its life. 0 stands for 1.</summary>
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
