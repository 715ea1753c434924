using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>A collider that a game has added to a world.</summary>
    public readonly unsafe struct WorldCollider : IEquatable<WorldCollider>
    {
        private readonly World? world;
        private readonly SparkloomColliderId id;

        internal WorldCollider(World world, SparkloomColliderId id) => (this.world, this.id) = (world, id);

        private World Owner => world ?? throw SparkloomException.Unset("collider");

        /// <summary>Whether both refer to the same object.</summary>
        public static bool operator ==(WorldCollider left, WorldCollider right) => left.Equals(right);

        /// <summary>Whether they refer to different objects.</summary>
        public static bool operator !=(WorldCollider left, WorldCollider right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(WorldCollider other) => world == other.world && id.id == other.id.id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is WorldCollider other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => id.id.GetHashCode();

        /// <summary>
        /// Sets the pose: the object as it was added is scaled and rotated about the origin, and then moved.
        /// </summary>
        public void MoveTo(in EffectPose pose)
        {
            SparkloomPose native = pose.ToNative();
            Owner.Check(Api.sparkloom_move_collider(Owner.Handle, id, &native));
        }

        /// <summary>Removes this object from the world. Any further use throws.</summary>
        public void Remove() => Owner.Check(Api.sparkloom_remove_collider(Owner.Handle, id));
    }
}
