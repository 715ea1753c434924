using System;
using System.Runtime.CompilerServices;
using System.Text;

namespace Sparkloom
{
    /// <summary>Text as C has it: UTF-8 that ends in a zero.</summary>
    internal static unsafe class Utf8
    {
        // Strict, so that half a surrogate pair is refused, and does not become some other name.
        private static readonly UTF8Encoding Strict = new(false, true);

        [ThreadStatic]
        private static byte[]? scratch;

        /// <summary>Encodes into this thread's one buffer, which the next call overwrites.</summary>
        internal static byte[] Encode(string text, [CallerMemberName] string caller = "")
        {
            if (text is null)
            {
                throw new ArgumentNullException(nameof(text), $"{caller} was given null for a name or a path");
            }

            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException($"{caller} was given a name or a path with a zero in it", nameof(text));
            }

            byte[] bytes = scratch ?? new byte[256];
            Buffers.Reserve(ref bytes, Strict.GetMaxByteCount(text.Length) + 1);
            bytes[Strict.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
            return scratch = bytes;
        }

        internal static string Decode(byte* text) => Strict.GetString(text, Bytes(text).Length);

        internal static ReadOnlySpan<byte> Bytes(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }

            return new ReadOnlySpan<byte>(text, length);
        }
    }
}
