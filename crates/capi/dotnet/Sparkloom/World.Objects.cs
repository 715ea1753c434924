using System;
using Sparkloom.Native;

namespace Sparkloom
{
    // Forces and colliders that a game puts in its world.
    public sealed unsafe partial class World
    {
        /// <summary>Adds a force, in the world's coordinates.</summary>
        public WorldForce AddForce(in ForceOptions force)
        {
            using var affects = new NativeNames(force.Affects);
            SparkloomForce native = force.ToNative(affects);
            SparkloomForceId id = Api.sparkloom_add_force(Handle, &native);
            Check(id.id != 0);
            return new WorldForce(this, id);
        }

        /// <summary>Adds a collider, in the world's coordinates.</summary>
        public WorldCollider AddCollider(in ColliderOptions collider)
        {
            using var affects = new NativeNames(collider.Affects);
            SparkloomCollider native = collider.ToNative(affects);
            return Added(Api.sparkloom_add_collider(Handle, &native));
        }

        /// <summary>Adds a height or distance field, in the world's coordinates.</summary>
        /// <param name="collider">Its kind, position, size and surface.</param>
        /// <param name="values">
        /// Samples in the order of an image's pixels, which are copied. Heights are fractions of the collider's height.
        /// Distances are to the nearest solid, negative inside it, and count the space between two samples as 1.
        /// </param>
        /// <param name="columns">Samples in a row. The first and the last are at the two edges of the width.</param>
        /// <param name="rows">The first row of 3D heights is toward -z, and that of distances is at the top.</param>
        /// <param name="layers">Of distances, the first toward -z. With one, the solid is endless along z.</param>
        public WorldCollider AddFieldCollider(
            in ColliderOptions collider, ReadOnlySpan<float> values, int columns, int rows = 1, int layers = 1)
        {
            using var affects = new NativeNames(collider.Affects);
            SparkloomCollider native = collider.ToNative(affects);
            fixed (float* first = values)
            {
                var field = new SparkloomField
                {
                    values = first,
                    value_count = (nuint)values.Length,
                    columns = Size(columns, nameof(columns)),
                    rows = Size(rows, nameof(rows)),
                    layers = Size(layers, nameof(layers)),
                };
                return Added(Api.sparkloom_add_field_collider(Handle, &native, &field));
            }
        }

        private WorldCollider Added(SparkloomColliderId id)
        {
            Check(id.id != 0);
            return new WorldCollider(this, id);
        }
    }
}
