using Sparkloom.Native;

namespace Sparkloom
{
    // A world as plain triangles.
    public sealed unsafe partial class World
    {
        private readonly Triangles triangles = new();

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
        /// Sets the most vertices in a batch, kept from 4 to 65535. It has at most three times as many indices.
        /// </summary>
        public void SetBatchLimit(int vertices) =>
            Check(Api.sparkloom_set_batch_limit(Handle, Size(vertices, nameof(vertices))));
    }
}
