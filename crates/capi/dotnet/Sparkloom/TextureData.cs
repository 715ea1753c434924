using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>
    /// Pixels to upload as they are. A world gives the same object for as long as it draws with them, so use that
    /// object as the key of your uploaded texture.
    /// </summary>
    public sealed class TextureData
    {
        internal unsafe TextureData(in SparkloomTexture native)
        {
            (Id, Width, Height, Nearest) = (native.id, (int)native.width, (int)native.height, native.nearest != 0);
            Pixels = new ReadOnlySpan<byte>(native.rgba, Width * Height * 4).ToArray();
        }

        /// <summary>The width, in pixels.</summary>
        public int Width { get; }

        /// <summary>The height, in pixels.</summary>
        public int Height { get; }

        /// <summary>Whether to sample the texture with nearest filtering, instead of linear.</summary>
        public bool Nearest { get; }

        /// <summary>Red, green, blue and alpha for each pixel, in rows from the top left.</summary>
        public byte[] Pixels { get; }

        internal uint Id { get; }
    }
}
