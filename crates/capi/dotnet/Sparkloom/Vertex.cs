using System.Runtime.InteropServices;

namespace Sparkloom
{
    /// <summary>
    /// One vertex of a triangle, in 20 bytes: a position of two floats, a colour of four bytes, and two floats of
    /// texture coordinates.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vertex
    {
        /// <summary>Pixels right from the picture's left edge.</summary>
        public float X { get; }

        /// <summary>Pixels down from its top.</summary>
        public float Y { get; }

        /// <summary>The sRGB red that multiplies the texture.</summary>
        public byte R { get; }

        /// <summary>Green.</summary>
        public byte G { get; }

        /// <summary>Blue.</summary>
        public byte B { get; }

        /// <summary>Opacity.</summary>
        public byte A { get; }

        /// <summary>Right from the texture's left edge, from 0 to 1.</summary>
        public float U { get; }

        /// <summary>Down from its top, from 0 to 1.</summary>
        public float V { get; }
    }
}
