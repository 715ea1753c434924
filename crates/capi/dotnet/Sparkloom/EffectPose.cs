using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>
    /// The position, rotation and scale of an instance, a force or a collider. Angles are degrees anticlockwise.
    /// </summary>
    public struct EffectPose
    {
        /// <summary>A pose at a position, with no rotation and a scale of 1.</summary>
        public EffectPose(float x, float y, float z = 0)
            : this() => Position = new Vec3(x, y, z);

        /// <summary>The position of the origin.</summary>
        public Vec3 Position { get; set; }

        /// <summary>The rotation around z.</summary>
        public float Rotation { get; set; }

        /// <summary>In 3D, the angle around x, applied after the rotation.</summary>
        public float Tilt { get; set; }

        /// <summary>In 3D, the angle around y, applied after the tilt.</summary>
        public float Yaw { get; set; }

        /// <summary>Multiplies every length. 0 means 1.</summary>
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
