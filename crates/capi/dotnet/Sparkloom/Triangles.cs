using System;
using System.Collections.Generic;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>
    /// A world's latest draw, in arrays that are reused. They are replaced when they must grow, so read them again
    /// after each draw.
    /// </summary>
    public sealed unsafe class Triangles
    {
        private readonly Dictionary<uint, TextureData> textures = new();
        private Vertex[] vertices = Array.Empty<Vertex>();
        private short[] indices = Array.Empty<short>();
        private TriangleBatch[] batches = Array.Empty<TriangleBatch>();
        private int batchCount;
        private TextureData[] retired = Array.Empty<TextureData>();
        private int retiredCount;

        internal Triangles()
        {
        }

        /// <summary>The draw calls, in order.</summary>
        public ReadOnlySpan<TriangleBatch> Batches => batches.AsSpan(0, batchCount);

        /// <summary>The vertices of all batches. Only the first <see cref="VertexCount"/> are in use.</summary>
        public Vertex[] Vertices => vertices;

        /// <summary>How many vertices are in use.</summary>
        public int VertexCount { get; private set; }

        /// <summary>
        /// Three for each triangle. They are unsigned, as a graphics card reads them, so cast one to <c>ushort</c>
        /// before you use it yourself. Only the first <see cref="IndexCount"/> are in use.
        /// </summary>
        public short[] Indices => indices;

        /// <summary>How many indices are in use.</summary>
        public int IndexCount { get; private set; }

        /// <summary>
        /// Textures of earlier draws whose effects have been unloaded or changed, so that their uploads can be freed.
        /// Each is listed by one draw only.
        /// </summary>
        public ReadOnlySpan<TextureData> RetiredTextures => retired.AsSpan(0, retiredCount);

        /// <summary>
        /// Copies what a draw has just lent, or throws if it failed. The caller holds <see cref="World.Lending"/>.
        /// </summary>
        internal Triangles Fill(World world, SparkloomBatches lent)
        {
            world.CheckStatus();
            var all = new ReadOnlySpan<SparkloomBatch>(lent.items, (int)lent.count);
            Reserve(all);
            (batchCount, VertexCount, IndexCount) = (0, 0, 0);
            foreach (ref readonly SparkloomBatch native in all)
            {
                var batch = new TriangleBatch(native, Texture(native.texture), VertexCount, IndexCount);
                new ReadOnlySpan<Vertex>(native.vertices, batch.VertexCount).CopyTo(vertices.AsSpan(VertexCount));
                new ReadOnlySpan<short>(native.indices, batch.IndexCount).CopyTo(indices.AsSpan(IndexCount));
                batches[batchCount++] = batch;
                VertexCount += batch.VertexCount;
                IndexCount += batch.IndexCount;
            }

            RetireTextures(world);
            return this;
        }

        private void Reserve(ReadOnlySpan<SparkloomBatch> all)
        {
            (int vertexCount, int indexCount) = (0, 0);
            foreach (ref readonly SparkloomBatch batch in all)
            {
                vertexCount = checked(vertexCount + (int)batch.vertex_count);
                indexCount = checked(indexCount + (int)batch.index_count);
            }

            Buffers.Reserve(ref batches, all.Length);
            Buffers.Reserve(ref vertices, vertexCount);
            Buffers.Reserve(ref indices, indexCount);
        }

        private TextureData Texture(in SparkloomTexture native)
        {
            if (!textures.TryGetValue(native.id, out TextureData? texture))
            {
                textures[native.id] = texture = new TextureData(native);
            }

            return texture;
        }

        private void RetireTextures(World world)
        {
            Array.Clear(retired, 0, retiredCount);
            Buffers.Reserve(ref retired, textures.Count);
            retiredCount = 0;
            foreach (KeyValuePair<uint, TextureData> entry in textures)
            {
                if (!Api.sparkloom_keeps_texture(world.Handle, entry.Key))
                {
                    retired[retiredCount++] = entry.Value;
                }
            }

            foreach (TextureData texture in RetiredTextures)
            {
                textures.Remove(texture.Id);
            }
        }
    }
}
