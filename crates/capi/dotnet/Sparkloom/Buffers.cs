using System;

namespace Sparkloom
{
    /// <summary>Arrays that are reused from frame to frame.</summary>
    internal static class Buffers
    {
        /// <summary>
        /// Makes room for this many items, and may drop the old ones. It grows by at least double, so that a count
        /// which creeps up soon stops allocating.
        /// </summary>
        internal static void Reserve<T>(ref T[] buffer, int count)
        {
            if (buffer.Length < count)
            {
                buffer = new T[Math.Max(count, 2 * buffer.Length)];
            }
        }
    }
}
