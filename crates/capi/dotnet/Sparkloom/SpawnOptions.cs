using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>How to start an instance.</summary>
    public struct SpawnOptions
    {
        /// <summary>Where it stands.</summary>
        public EffectPose Pose { get; set; }

        /// <summary>Replaces the effect's seed. With none, each instance is different.</summary>
        public uint? Seed { get; set; }

        /// <summary>Over budget, higher priorities get their births first.</summary>
        public int Priority { get; set; }

        /// <summary>Whether its particles' births, hits and deaths are events.</summary>
        public bool Events { get; set; }

        /// <summary>
        /// Whether it stays after it has finished, to be burst again or to emit by hand, until it is removed.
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
