using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>
    /// Pixels to upload as they are. A world gives the same object for as long as it draws with them, so keep the
    /// upload under it.
    /// </summary>
    public sealed class TextureData
    {
        internal unsafe TextureData(in SparkloomTexture native)
        {
            (Id, Width, Height, Nearest) = (native.id, (int)native.width, (int)native.height, native.nearest != 0);
            Pixels = new ReadOnlySpan<byte>(native.rgba, Width * Height * 4).ToArray();
        }

        /// <summary>Pixels across.</summary>
        public int Width { get; }

        /// <summary>Pixels down.</summary>
        public int Height { get; }

        /// <summary>Whether it is to be read with hard pixels, instead of smoothly.</summary>
        public bool Nearest { get; }

        /// <summary>Red, green, blue and alpha for each pixel, in rows from the top left.</summary>
        public byte[] Pixels { get; }

        internal uint Id { get; }
    }
}
