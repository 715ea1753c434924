using System;
using Sparkloom.Native;

namespace Sparkloom
{
    // A world as plain triangles.
    public sealed unsafe partial class World
    {
        private readonly Triangles triangles = new();
        private SparkloomInstance[] chosen = Array.Empty<SparkloomInstance>();

        /// <summary>
        /// Everything that a view shows, in drawing order. The world's next draw overwrites the result.
        /// </summary>
        public Triangles Draw(in View view)
        {
            SparkloomView native = view.Native;
            lock (Lending)
            {
                return triangles.Fill(this, Api.sparkloom_draw(Handle, &native));
            }
        }

        /// <summary>
        /// Draws only these instances, in this order, so that they can go between your own sprites. Instances that are
        /// gone are skipped.
        /// </summary>
        public Triangles Draw(in View view, ReadOnlySpan<EffectInstance> instances)
        {
            SparkloomView native = view.Native;
            lock (Lending)
            {
                Buffers.Reserve(ref chosen, instances.Length);
                for (int index = 0; index < instances.Length; index++)
                {
                    chosen[index] = instances[index].In(this);
                }
                fixed (SparkloomInstance* first = chosen)
                {
                    nuint count = (nuint)instances.Length;
                    return triangles.Fill(this, Api.sparkloom_draw_instances(Handle, &native, first, count));
                }
            }
        }

        /// <summary>
        /// Sets the most vertices in a batch, clamped from 4 to 65535. A batch has at most three times as many indices.
        /// </summary>
        public void SetBatchLimit(int vertices) =>
            Check(Api.sparkloom_set_batch_limit(Handle, Size(vertices, nameof(vertices))));
    }
}
