using System;
using System.Collections.Generic;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>The shapes of collider.</summary>
    public enum ColliderKind
    {
        /// <summary>An endless floor or wall, solid behind.</summary>
        Plane = (int)SparkloomColliderKind.Plane,

        /// <summary>A line between two points; in 3D, a rod.</summary>
        Segment = (int)SparkloomColliderKind.Segment,

        /// <summary>A disc; in 3D, a ball.</summary>
        Circle = (int)SparkloomColliderKind.Circle,

        /// <summary>A rectangle; in 3D, a box.</summary>
        Box = (int)SparkloomColliderKind.Box,

        /// <summary>Ground, solid below, for <see cref="World.AddFieldCollider"/>.</summary>
        HeightField = (int)SparkloomColliderKind.HeightField,

        /// <summary>Any solid, such as a level, for <see cref="World.AddFieldCollider"/>.</summary>
        DistanceField = (int)SparkloomColliderKind.DistanceField,
    }

    /// <summary>
    /// Something that the particles of every instance bounce off. Each kind uses only the properties that suit it.
    /// </summary>
    public struct ColliderOptions
    {
        /// <summary>The collider's shape.</summary>
        public ColliderKind Kind { get; set; }

        /// <summary>True to act on 3D effects, false to act on 2D effects.</summary>
        public bool Is3D { get; set; }

        /// <summary>
        /// A point on a plane, one end of a segment, the middle of a height field's base, or a centre.
        /// </summary>
        public Vec3 Position { get; set; }

        /// <summary>The direction that a plane faces. All zeros means up.</summary>
        public Vec3 Normal { get; set; }

        /// <summary>A segment's other end.</summary>
        public Vec3 End { get; set; }

        /// <summary>
        /// A box's full size; a height field's width, its height where a sample is 1, and its depth; or in X a distance
        /// field's width.
        /// </summary>
        public Vec3 Size { get; set; }

        /// <summary>Rotates a box, in degrees anticlockwise.</summary>
        public double Rotation { get; set; }

        /// <summary>A circle's radius, or half a segment's thickness.</summary>
        public double Radius { get; set; }

        /// <summary>Whether a circle or a box keeps particles in, instead of out.</summary>
        public bool Container { get; set; }

        /// <summary>The fraction of a particle's speed into the surface that it keeps after a bounce.</summary>
        public double Bounce { get; set; }

        /// <summary>How strongly the surface resists sliding.</summary>
        public double Friction { get; set; }

        /// <summary>The fraction of its lifetime that a particle loses at each hit.</summary>
        public double LifeLoss { get; set; }

        /// <summary>Whether a particle dies where it touches.</summary>
        public bool Die { get; set; }

        /// <summary>
        /// Whether a moving collider passes its speed to the particles that it hits. Otherwise it only pushes them out
        /// of its way.
        /// </summary>
        public bool GivesSpeed { get; set; }

        /// <summary>
        /// The names or tags of the emitters whose particles collide with it. With an empty list, all particles do.
        /// </summary>
        public IReadOnlyList<string>? Affects { get; set; }

        internal readonly unsafe SparkloomCollider ToNative(NativeNames affects)
        {
            var collider = new SparkloomCollider
            {
                kind = (uint)Kind,
                is_3d = Convert.ToByte(Is3D),
                rotation = Rotation,
                radius = Radius,
                container = Convert.ToByte(Container),
                bounce = Bounce,
                friction = Friction,
                life_loss = LifeLoss,
                die = Convert.ToByte(Die),
                gives_speed = Convert.ToByte(GivesSpeed),
                affects = affects.Items,
                affects_count = affects.Count,
            };
            Position.Write(collider.position);
            Normal.Write(collider.normal);
            End.Write(collider.end);
            Size.Write(collider.size);
            return collider;
        }
    }
}
