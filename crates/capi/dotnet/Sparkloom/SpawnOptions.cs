using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>How to start an instance.</summary>
    public struct SpawnOptions
    {
        /// <summary>The starting pose.</summary>
        public EffectPose Pose { get; set; }

        /// <summary>Replaces the effect's seed. Without a seed, each instance is different.</summary>
        public uint? Seed { get; set; }

        /// <summary>When the world is over budget, instances of higher priority spawn their particles first.</summary>
        public int Priority { get; set; }

        /// <summary>Whether particle spawns, hits and deaths are reported as events.</summary>
        public bool Events { get; set; }

        /// <summary>
        /// Whether to keep the instance after it has finished, until you remove it, so that it can burst again or emit
        /// by hand.
        /// </summary>
        public bool Keep { get; set; }

        internal readonly SparkloomSpawn ToNative() => new()
        {
            pose = Pose.ToNative(),
            seed = Seed.GetValueOrDefault(),
            has_seed = Convert.ToByte(Seed.HasValue),
            priority = Priority,
            events = Convert.ToByte(Events),
            keep = Convert.ToByte(Keep),
        };
    }
}
