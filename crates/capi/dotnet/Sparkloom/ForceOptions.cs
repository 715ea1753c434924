using System;
using System.Collections.Generic;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>The kinds of force. The effect file's reference describes each.</summary>
    public enum ForceKind
    {
        /// <summary>Swirls particles round a point.</summary>
        Vortex = (int)SparkloomForceKind.Vortex,

        /// <summary>Pulls particles toward a point, or pushes them away.</summary>
        Attractor = (int)SparkloomForceKind.Attractor,

        /// <summary>Brings particles up to the speed of the air.</summary>
        Wind = (int)SparkloomForceKind.Wind,

        /// <summary>Carries particles on eddies.</summary>
        Turbulence = (int)SparkloomForceKind.Turbulence,
    }

    /// <summary>How an attractor's pull weakens with distance.</summary>
    public enum Falloff
    {
        /// <summary>It is even, up to the radius.</summary>
        None = (int)SparkloomFalloff.None,

        /// <summary>It fades to nothing at the radius.</summary>
        Linear = (int)SparkloomFalloff.Linear,

        /// <summary>It has halved at the radius, and goes on falling as the distance squared.</summary>
        InverseSquare = (int)SparkloomFalloff.InverseSquare,
    }

    /// <summary>A force on the particles of every instance. Each kind uses only the properties that name it.</summary>
    public struct ForceOptions
    {
        /// <summary>What it does.</summary>
        public ForceKind Kind { get; set; }

        /// <summary>Whether it is for 3D effects.</summary>
        public bool Is3D { get; set; }

        /// <summary>A vortex's or an attractor's centre.</summary>
        public Vec3 Position { get; set; }

        /// <summary>What a 3D vortex swirls round. Zeros stand for up.</summary>
        public Vec3 Axis { get; set; }

        /// <summary>A wind's velocity.</summary>
        public Vec3 Velocity { get; set; }

        /// <summary>A vortex's speed, an attractor's pull, a wind's grip, or the speed of turbulence.</summary>
        public double Strength { get; set; }

        /// <summary>
        /// Where a vortex has halved, how far an attractor reaches (0 for everywhere), or the width of the largest
        /// eddies.
        /// </summary>
        public double Radius { get; set; }

        /// <summary>How much a vortex cancels a particle's own movement, from 0 to 1.</summary>
        public double Hold { get; set; }

        /// <summary>Particles that come this near an attractor die.</summary>
        public double KillRadius { get; set; }

        /// <summary>How an attractor weakens.</summary>
        public Falloff Falloff { get; set; }

        /// <summary>How much a wind's speed rises and falls, as a share of it.</summary>
        public double Gust { get; set; }

        /// <summary>The seconds in which gusts or eddies repeat. At 0 they stand still.</summary>
        public double Period { get; set; }

        /// <summary>Layers of ever finer eddies. 0 stands for 1.</summary>
        public int Octaves { get; set; }

        /// <summary>The names or tags of the emitters that it acts on. With none, it acts on all.</summary>
        public IReadOnlyList<string>? Affects { get; set; }

        internal readonly unsafe SparkloomForce ToNative(NativeNames affects)
        {
            var force = new SparkloomForce
            {
                kind = (uint)Kind,
                is_3d = Convert.ToByte(Is3D),
                strength = Strength,
                radius = Radius,
                hold = Hold,
                kill_radius = KillRadius,
                falloff = (uint)Falloff,
                gust = Gust,
                period = Period,
                octaves = (uint)Octaves,
                affects = affects.Items,
                affects_count = affects.Count,
            };
            Position.Write(force.position);
            Axis.Write(force.axis);
            Velocity.Write(force.velocity);
            return force;
        }
    }
}
