using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>
    /// Where an instance, a force or a collider stands in the world. Angles are degrees anticlockwise.
    /// </summary>
    public struct EffectPose
    {
        /// <summary>At a place, unturned and at its own size.</summary>
        public EffectPose(float x, float y, float z = 0)
            : this() => Position = new Vec3(x, y, z);

        /// <summary>Where its origin is.</summary>
        public Vec3 Position { get; set; }

        /// <summary>Round z.</summary>
        public float Rotation { get; set; }

        /// <summary>In 3D, round x, after the rotation.</summary>
        public float Tilt { get; set; }

        /// <summary>In 3D, round y, after the tilt.</summary>
        public float Yaw { get; set; }

        /// <summary>Multiplies every length. 0 stands for 1.</summary>
        public float Scale { get; set; }

        internal static unsafe EffectPose From(SparkloomPose pose) =>
            new((float)pose.position[0], (float)pose.position[1], (float)pose.position[2])
            {
                Rotation = (float)pose.rotation,
                Tilt = (float)pose.tilt,
                Yaw = (float)pose.yaw,
                Scale = (float)pose.scale,
            };

        internal readonly unsafe SparkloomPose ToNative()
        {
            var pose = new SparkloomPose { rotation = Rotation, tilt = Tilt, yaw = Yaw, scale = Scale };
            Position.Write(pose.position);
            return pose;
        }
    }
}
