using System;
using System.IO;
using Sparkloom.Native;

namespace Sparkloom
{
    // Loading effects, and hot reload.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Loads an effect file from disk, with its images, models and nested effects. Effects are drawn in the order
        /// they were loaded.
        /// </summary>
        public ParticleEffect Load(string path)
        {
            fixed (byte* text = Utf8.Encode(path))
            {
                return Loaded(Api.sparkloom_load(Handle, text));
            }
        }

        /// <summary>Loads an effect whose files the game reads itself, as when they are in an archive.</summary>
        /// <param name="path">The effect's own file.</param>
        /// <param name="read">
        /// Gives a file's bytes, or null if there is no such file. It is asked for the effect, and then for each file that
        /// it needs, by a path that is joined to the effect's folder with <c>/</c>. What it throws is passed on.
        /// </param>
        public ParticleEffect Load(string path, Func<string, byte[]?> read)
        {
            lock (Lending)
            {
                GivenFiles.GiveAll(this, path, read);
                fixed (byte* text = Utf8.Encode(path))
                {
                    return Loaded(Api.sparkloom_load_given(Handle, text));
                }
            }
        }

        /// <summary>Loads an effect from streams, such as those of MonoGame's <c>TitleContainer.OpenStream</c>.</summary>
        /// <param name="path">The effect's own file.</param>
        /// <param name="open">
        /// Opens a file, which is read to its end and closed. For a missing file it returns null, or throws a
        /// <see cref="FileNotFoundException"/> or a <see cref="DirectoryNotFoundException"/>.
        /// </param>
        public ParticleEffect Load(string path, Func<string, Stream?> open) => Load(path, GivenFiles.Reader(open));

        /// <summary>
        /// Switches hot reload on: from now on, each update applies changes to the files that were loaded from disk.
        /// </summary>
        public void Watch() => Check(Api.sparkloom_watch(Handle));

        /// <summary>
        /// The next problem with a file, or null: a warning, or why a reload failed. After a failed reload, the effect
        /// plays on unchanged.
        /// </summary>
        public string? NextProblem()
        {
            lock (Lending)
            {
                byte* problem = Api.sparkloom_reload_problem(Handle);
                CheckStatus();
                return problem == null ? null : Utf8.Decode(problem);
            }
        }

        private ParticleEffect Loaded(SparkloomEffect effect)
        {
            Check(effect.id != 0);
            return new ParticleEffect(this, effect);
        }
    }
}
