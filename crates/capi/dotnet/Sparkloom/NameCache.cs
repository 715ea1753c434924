using System;
using System.Collections.Generic;

namespace Sparkloom
{
    /// <summary>One string for each name that the library gives, so that only a name's first use allocates.</summary>
    internal sealed unsafe class NameCache
    {
        // By hash. Two names with one hash take turns, which costs garbage but is never wrong.
        private readonly Dictionary<ulong, (byte[] Bytes, string Name)> known = new();

        internal string Get(byte* text)
        {
            ReadOnlySpan<byte> bytes = Utf8.Bytes(text);
            ulong hash = Fnv1a(bytes);
            if (!known.TryGetValue(hash, out var entry) || !bytes.SequenceEqual(entry.Bytes))
            {
                known[hash] = entry = (bytes.ToArray(), Utf8.Decode(text));
            }

            return entry.Name;
        }

        private static ulong Fnv1a(ReadOnlySpan<byte> bytes)
        {
            ulong hash = 0xcbf29ce484222325;
            foreach (byte next in bytes)
            {
                hash = unchecked((hash ^ next) * 0x100000001b3);
            }

            return hash;
        }
    }
}
