using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Sparkloom
{
    /// <summary>A list of names in unmanaged memory, for the length of one call.</summary>
    internal readonly unsafe struct NativeNames : IDisposable
    {
        internal NativeNames(IReadOnlyList<string>? names)
        {
            // One block: the pointers, and then the texts. Measuring first means that a bad name leaks nothing.
            IReadOnlyList<string> all = names ?? Array.Empty<string>();
            int size = all.Count * sizeof(byte*);
            for (int i = 0; i < all.Count; i++)
            {
                size = checked(size + Encoded(all[i]).Length);
            }

            Items = (byte**)Marshal.AllocHGlobal(size);
            Count = (nuint)all.Count;
            byte* next = (byte*)(Items + all.Count);
            for (int i = 0; i < all.Count; i++)
            {
                ReadOnlySpan<byte> text = Encoded(all[i]);
                text.CopyTo(new Span<byte>(next, text.Length));
                Items[i] = next;
                next += text.Length;
            }
        }

        internal byte** Items { get; }

        internal nuint Count { get; }

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)Items);

        private static ReadOnlySpan<byte> Encoded(string name)
        {
            byte[] bytes = Utf8.Encode(name, "Affects");
            return bytes.AsSpan(0, Array.IndexOf(bytes, (byte)0) + 1);
        }
    }
}
