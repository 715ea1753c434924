using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>
    /// How a batch is blended, given as its source and destination factors. Later libraries may add cases.
    /// </summary>
    public enum BlendKind
    {
        /// <summary>Source alpha, and 1 - source alpha.</summary>
        Alpha = (int)SparkloomBlend.Alpha,

        /// <summary>Source alpha, and 1.</summary>
        Add = (int)SparkloomBlend.Add,

        /// <summary>1, and 1 - source alpha.</summary>
        Premultiplied = (int)SparkloomBlend.Premultiplied,

        /// <summary>Destination colour, and 1 - source alpha.</summary>
        Multiply = (int)SparkloomBlend.Multiply,

        /// <summary>1, and 1 - source colour.</summary>
        Screen = (int)SparkloomBlend.Screen,

        /// <summary>1 and 1, with the reverse-subtract operation.</summary>
        Subtract = (int)SparkloomBlend.Subtract,
    }

    /// <summary>One draw call: triangles with one texture and one blend. They may wind either way.</summary>
    public readonly struct TriangleBatch
    {
        internal TriangleBatch(in SparkloomBatch native, TextureData texture, int vertexOffset, int indexOffset)
        {
            (Texture, Blend) = (texture, (BlendKind)native.blend);
            (VertexOffset, VertexCount) = (vertexOffset, (int)native.vertex_count);
            (IndexOffset, IndexCount) = (indexOffset, (int)native.index_count);
        }

        /// <summary>Its texture.</summary>
        public TextureData Texture { get; }

        /// <summary>How it is blended.</summary>
        public BlendKind Blend { get; }

        /// <summary>
        /// Where the batch's vertices begin in <see cref="Triangles.Vertices"/>. Its indices count from there.
        /// </summary>
        public int VertexOffset { get; }

        /// <summary>How many vertices it has.</summary>
        public int VertexCount { get; }

        /// <summary>Where its indices begin in <see cref="Triangles.Indices"/>.</summary>
        public int IndexOffset { get; }

        /// <summary>How many indices it has.</summary>
        public int IndexCount { get; }

        /// <summary>How many triangles it has.</summary>
        public int TriangleCount => IndexCount / 3;
    }
}
