using System;
using System.Collections.Generic;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>The kinds of force. The effect file's reference describes each.</summary>
    public enum ForceKind
    {
        /// <summary>Swirls particles around a point.</summary>
        Vortex = (int)SparkloomForceKind.Vortex,

        /// <summary>Pulls particles toward a point, or pushes them away.</summary>
        Attractor = (int)SparkloomForceKind.Attractor,

        /// <summary>Accelerates particles toward the wind's velocity.</summary>
        Wind = (int)SparkloomForceKind.Wind,

        /// <summary>Moves particles along swirling noise.</summary>
        Turbulence = (int)SparkloomForceKind.Turbulence,
    }

    /// <summary>How an attractor's pull weakens with distance.</summary>
    public enum Falloff
    {
        /// <summary>The pull is constant up to the radius.</summary>
        None = (int)SparkloomFalloff.None,

        /// <summary>The pull fades to nothing at the radius.</summary>
        Linear = (int)SparkloomFalloff.Linear,

        /// <summary>The pull is halved at the radius, and keeps falling with the square of the distance.</summary>
        InverseSquare = (int)SparkloomFalloff.InverseSquare,
    }

    /// <summary>A force on the particles of every instance. Each kind uses only the properties that name it.</summary>
    public struct ForceOptions
    {
        /// <summary>The kind of force.</summary>
        public ForceKind Kind { get; set; }

        /// <summary>True to act on 3D effects, false to act on 2D effects.</summary>
        public bool Is3D { get; set; }

        /// <summary>A vortex's or an attractor's centre.</summary>
        public Vec3 Position { get; set; }

        /// <summary>What a 3D vortex swirls around. All zeros means up.</summary>
        public Vec3 Axis { get; set; }

        /// <summary>A wind's velocity.</summary>
        public Vec3 Velocity { get; set; }

        /// <summary>
        /// A vortex's speed, an attractor's pull, how quickly particles take on a wind's velocity, or the speed of
        /// turbulence.
        /// </summary>
        public double Strength { get; set; }

        /// <summary>
        /// The distance at which a vortex's strength is halved, how far an attractor reaches (0 for everywhere), or the
        /// width of the largest eddies.
        /// </summary>
        public double Radius { get; set; }

        /// <summary>How much a vortex cancels a particle's own movement, from 0 to 1.</summary>
        public double Hold { get; set; }

        /// <summary>Particles that come this near an attractor die.</summary>
        public double KillRadius { get; set; }

        /// <summary>How an attractor weakens.</summary>
        public Falloff Falloff { get; set; }

        /// <summary>How much a wind's speed rises and falls, as a fraction of that speed.</summary>
        public double Gust { get; set; }

        /// <summary>The seconds in which gusts or eddies repeat. At 0 they stand still.</summary>
        public double Period { get; set; }

        /// <summary>The number of noise octaves, each finer than the last. 0 means 1.</summary>
        public int Octaves { get; set; }

        /// <summary>
        /// The names or tags of the emitters that the force acts on. With an empty list, it acts on all emitters.
        /// </summary>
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
