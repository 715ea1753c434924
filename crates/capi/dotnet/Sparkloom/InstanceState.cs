using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>The state of an instance at one moment.</summary>
    public readonly struct InstanceState
    {
        internal InstanceState(in SparkloomState native)
        {
            Pose = EffectPose.From(native.pose);
            (Time, ParticleCount) = (native.time, (int)native.particles);
            (Dropped, IsFinished) = ((long)native.dropped, native.finished != 0);
        }

        /// <summary>The current pose, or the pose that the effect is moving to.</summary>
        public EffectPose Pose { get; }

        /// <summary>How long the instance has played, in seconds.</summary>
        public double Time { get; }

        /// <summary>The number of particles shown.</summary>
        public int ParticleCount { get; }

        /// <summary>The number of particles that could not spawn because their emitter was full.</summary>
        public long Dropped { get; }

        /// <summary>Whether the effect has finished: it shows nothing now, and will show nothing later.</summary>
        public bool IsFinished { get; }
    }
}
