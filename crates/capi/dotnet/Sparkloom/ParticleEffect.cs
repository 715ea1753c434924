using System;
using System.IO;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>An effect that a world has loaded, to be spawned any number of times.</summary>
    public readonly unsafe struct ParticleEffect : IEquatable<ParticleEffect>
    {
        private readonly World? world;
        private readonly SparkloomEffect id;

        internal ParticleEffect(World world, SparkloomEffect id) => (this.world, this.id) = (world, id);

        private World Owner => world ?? throw SparkloomException.Unset("effect");

        /// <summary>False once it has been unloaded, or its world disposed of. Any other use then throws.</summary>
        public bool Exists => world is { IsDisposed: false } && Api.sparkloom_effect_info(world.Handle, id).exists != 0;

        /// <summary>Whether it is a 3D effect, in metres.</summary>
        public bool Is3D => Info().is_3d != 0;

        /// <summary>Whether both refer to the same object.</summary>
        public static bool operator ==(ParticleEffect left, ParticleEffect right) => left.Equals(right);

        /// <summary>Whether they refer to different objects.</summary>
        public static bool operator !=(ParticleEffect left, ParticleEffect right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(ParticleEffect other) => world == other.world && id.id == other.id.id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ParticleEffect other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => id.id.GetHashCode();

        /// <summary>Starts an instance, which is removed when it has finished.</summary>
        public EffectInstance Spawn(in EffectPose pose = default) => Spawn(new SpawnOptions { Pose = pose });

        /// <summary>Starts an instance with options.</summary>
        public EffectInstance Spawn(in SpawnOptions options)
        {
            SparkloomSpawn spawn = options.ToNative();
            SparkloomInstance instance = Api.sparkloom_spawn(Owner.Handle, id, &spawn);
            Owner.Check(instance.id != 0);
            return new EffectInstance(Owner, instance);
        }

        /// <summary>Its inputs, in a new array.</summary>
        public EffectInput[] GetInputs()
        {
            lock (Owner.Lending)
            {
                var inputs = new EffectInput[(int)Info().input_count];
                for (int i = 0; i < inputs.Length; i++)
                {
                    SparkloomInput input = Api.sparkloom_input(Owner.Handle, id, (nuint)i);
                    Owner.Check(input.name != null);
                    inputs[i] = new EffectInput(Utf8.Decode(input.name), (InputKind)input.kind);
                }

                return inputs;
            }
        }

        /// <summary>The index of the emitter with this name, as <see cref="ParticleId.Emitter"/> gives it.</summary>
        public int FindEmitter(string name)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                int index = Api.sparkloom_find_emitter(Owner.Handle, id, text);
                Owner.Check(index >= 0);
                return index;
            }
        }

        /// <summary>
        /// Replaces this effect with the effect at a path, also in the instances that are playing it. Files are read as
        /// <see cref="World.Load(string, Func{string, byte[]})"/> reads them. On failure the effect is unchanged.
        /// </summary>
        public void Replace(string path, Func<string, byte[]?> read)
        {
            lock (Owner.Lending)
            {
                GivenFiles.GiveAll(Owner, path, read);
                fixed (byte* text = Utf8.Encode(path))
                {
                    Owner.Check(Api.sparkloom_replace_given(Owner.Handle, id, text));
                }
            }
        }

        /// <summary>The same, with files from streams.</summary>
        public void Replace(string path, Func<string, Stream?> open) => Replace(path, GivenFiles.Reader(open));

        /// <summary>Unloads the effect, and removes all of its instances.</summary>
        public void Unload() => Owner.Check(Api.sparkloom_unload(Owner.Handle, id));

        private SparkloomEffectInfo Info()
        {
            SparkloomEffectInfo info = Api.sparkloom_effect_info(Owner.Handle, id);
            Owner.Check(info.exists != 0);
            return info;
        }
    }
}
