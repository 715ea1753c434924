using System;
using System.IO;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>Hands the library the files that an effect needs, from a game's own reader.</summary>
    internal static unsafe class GivenFiles
    {
        /// <summary>The caller holds <see cref="World.Lending"/> until it has loaded them.</summary>
        internal static void GiveAll(World world, string path, Func<string, byte[]?> read)
        {
            _ = read ?? throw new ArgumentNullException(nameof(read));
            SparkloomWorld handle = world.Handle;
            try
            {
                while (Wanted(world, path) is string file)
                {
                    Give(world, file, read(file));
                }
            }
            catch
            {
                // A load forgets the given files even when it fails. Left there, they would stand in for newer ones.
                Api.sparkloom_load_given(handle, null);
                throw;
            }
        }

        internal static Func<string, byte[]?> Reader(Func<string, Stream?> open)
        {
            _ = open ?? throw new ArgumentNullException(nameof(open));
            return path =>
            {
                try
                {
                    using Stream? stream = open(path);
                    using var bytes = new MemoryStream();
                    stream?.CopyTo(bytes);
                    return stream is null ? null : bytes.ToArray();
                }
                catch (IOException error) when (error is FileNotFoundException or DirectoryNotFoundException)
                {
                    return null;
                }
            };
        }

        private static string? Wanted(World world, string path)
        {
            fixed (byte* text = Utf8.Encode(path, nameof(World.Load)))
            {
                byte* file = Api.sparkloom_wanted_file(world.Handle, text);
                world.CheckStatus();
                return file == null ? null : Utf8.Decode(file);
            }
        }

        private static void Give(World world, string path, byte[]? bytes)
        {
            // An empty array is pinned as null, which would say that there is no such file.
            byte empty = 0;
            fixed (byte* text = Utf8.Encode(path), first = bytes)
            {
                byte* start = bytes is { Length: 0 } ? &empty : first;
                world.Check(Api.sparkloom_give_file(world.Handle, text, start, (nuint)(bytes?.Length ?? 0)));
            }
        }
    }
}
