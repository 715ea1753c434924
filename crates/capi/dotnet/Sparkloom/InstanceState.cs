using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>How an instance is doing at one moment.</summary>
    public readonly struct InstanceState
    {
        internal InstanceState(in SparkloomState native)
        {
            Pose = EffectPose.From(native.pose);
            (Time, ParticleCount) = (native.time, (int)native.particles);
            (Dropped, IsFinished) = ((long)native.dropped, native.finished != 0);
        }

        /// <summary>Where it stands, or has been asked to move to.</summary>
        public EffectPose Pose { get; }

        /// <summary>The seconds that it has played.</summary>
        public double Time { get; }

        /// <summary>How many particles it shows.</summary>
        public int ParticleCount { get; }

        /// <summary>How many births its emitters have had no room for.</summary>
        public long Dropped { get; }

        /// <summary>Whether nothing is left to see, now or later.</summary>
        public bool IsFinished { get; }
    }
}
