using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>
    /// One playing copy of an effect. It is removed when it has finished, so check <see cref="Exists"/> before you use
    /// an instance that can end.
    /// </summary>
    public readonly unsafe struct EffectInstance : IEquatable<EffectInstance>
    {
        private readonly World? world;
        private readonly SparkloomInstance id;

        internal EffectInstance(World world, SparkloomInstance id) => (this.world, this.id) = (world, id);

        private World Owner => world ?? throw SparkloomException.Unset("instance");

        /// <summary>Its handle in a world, which must be its own.</summary>
        internal SparkloomInstance In(World expected) =>
            Owner == expected ? id : throw new ArgumentException("an instance is not of this world");

        /// <summary>False once it has been removed, or its world disposed of. Any other use then throws.</summary>
        public bool Exists => world is { IsDisposed: false } && Api.sparkloom_state(world.Handle, id).exists != 0;

        /// <summary>Whether both refer to the same object.</summary>
        public static bool operator ==(EffectInstance left, EffectInstance right) => left.Equals(right);

        /// <summary>Whether they refer to different objects.</summary>
        public static bool operator !=(EffectInstance left, EffectInstance right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(EffectInstance other) => world == other.world && id.id == other.id.id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is EffectInstance other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => id.id.GetHashCode();

        /// <summary>The instance's current state.</summary>
        public InstanceState GetState()
        {
            SparkloomState state = Api.sparkloom_state(Owner.Handle, id);
            Owner.Check(state.exists != 0);
            return new InstanceState(state);
        }

        /// <summary>
        /// Moves, rotates and scales the instance during the next update. Particles spawn along the way.
        /// </summary>
        public void MoveTo(in EffectPose pose)
        {
            SparkloomPose native = pose.ToNative();
            Owner.Check(Api.sparkloom_move(Owner.Handle, id, &native));
        }

        /// <summary>Teleports the instance. No particles spawn along the way.</summary>
        public void Teleport(in EffectPose pose)
        {
            SparkloomPose native = pose.ToNative();
            Owner.Check(Api.sparkloom_teleport(Owner.Handle, id, &native));
        }

        /// <summary>
        /// Keeps the instance moving at a velocity, until the next call of this or <see cref="MoveTo"/>.
        /// </summary>
        public void SetVelocity(Vec3 velocity) =>
            Owner.Check(Api.sparkloom_set_velocity(Owner.Handle, id, velocity.X, velocity.Y, velocity.Z));

        /// <summary>Multiplies the colour and the opacity of every particle.</summary>
        public void SetTint(Rgba tint) =>
            Owner.Check(Api.sparkloom_set_tint(Owner.Handle, id, tint.R, tint.G, tint.B, tint.A));

        /// <summary>Sets whether the instance is mirrored left to right.</summary>
        public void SetMirrored(bool mirrored) => Owner.Check(Api.sparkloom_set_mirrored(Owner.Handle, id, mirrored));

        /// <summary>Sets the playback speed, from 0 to 100: at 2 the effect takes half as long.</summary>
        public void SetSpeed(double speed) => Owner.Check(Api.sparkloom_set_speed(Owner.Handle, id, speed));

        /// <summary>Pauses or resumes playback. A paused effect is still drawn.</summary>
        public void SetPaused(bool paused) => Owner.Check(Api.sparkloom_set_paused(Owner.Handle, id, paused));

        /// <summary>Sets a number input, clamped to its <c>min</c> and <c>max</c>.</summary>
        public void SetNumber(string name, double value)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                Owner.Check(Api.sparkloom_set_number(Owner.Handle, id, text, value));
            }
        }

        /// <summary>Sets a colour input, in sRGB.</summary>
        public void SetColor(string name, byte red, byte green, byte blue)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                Owner.Check(Api.sparkloom_set_color(Owner.Handle, id, text, (uint)((red << 16) | (green << 8) | blue)));
            }
        }

        /// <summary>Sets a point input to a position in the world.</summary>
        public void SetPoint(string name, Vec3 position)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                Owner.Check(Api.sparkloom_set_point(Owner.Handle, id, text, position.X, position.Y, position.Z));
            }
        }

        /// <summary>Switches one of the effect's own forces on or off.</summary>
        public void SwitchForce(string name, bool on)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                Owner.Check(Api.sparkloom_switch_force(Owner.Handle, id, text, on));
            }
        }

        /// <summary>Plays its bursts, keys, paths and cues again, and keeps the live particles.</summary>
        public void BurstAgain() => Owner.Check(Api.sparkloom_burst_again(Owner.Handle, id));

        /// <summary>Stops endless emission, and lets everything else play to its end.</summary>
        public void Stop() => Owner.Check(Api.sparkloom_stop(Owner.Handle, id));

        /// <summary>
        /// Removes every particle at once, and emits no more. The instance finishes at the next update.
        /// </summary>
        public void Kill() => Owner.Check(Api.sparkloom_kill(Owner.Handle, id));

        /// <summary>Removes the instance at once, with no event.</summary>
        public void Remove() => Owner.Check(Api.sparkloom_remove(Owner.Handle, id));

        /// <summary>Emits one particle now, from the emitter with this name. Throws if the emitter refuses.</summary>
        public ParticleId Emit(string emitter, in Launch launch = default)
        {
            Owner.Check(TryEmit(emitter, launch, out ParticleId particle));
            return particle;
        }

        /// <summary>
        /// As <see cref="Emit"/>, but returns false if the emitter is full or unknown, or refuses for another reason.
        /// </summary>
        public bool TryEmit(string emitter, in Launch launch, out ParticleId particle)
        {
            SparkloomLaunch native = launch.ToNative();
            fixed (byte* text = Utf8.Encode(emitter))
            {
                particle = new ParticleId(Api.sparkloom_emit(Owner.Handle, id, text, &native));
            }

            Owner.Check(Api.sparkloom_status() is SparkloomStatus.Ok or SparkloomStatus.BadArgument);
            return particle.Native.id != 0;
        }

        /// <summary>Removes one particle, without children or an event. Returns false if it had died already.</summary>
        public bool KillParticle(ParticleId particle) =>
            WasAlive(Api.sparkloom_kill_particle(Owner.Handle, id, particle.Native));

        /// <summary>Reads one particle. Returns false if it has died.</summary>
        public bool TryGetParticle(ParticleId which, out Particle particle)
        {
            SparkloomParticle native = Api.sparkloom_particle(Owner.Handle, id, which.Native);
            particle = new Particle(Owner, &native);
            return WasAlive(native.id.id != 0);
        }

        /// <summary>
        /// The visible particles, in drawing order. The world's next call for particles overwrites them.
        /// </summary>
        public ReadOnlySpan<Particle> GetParticles()
        {
            lock (Owner.Lending)
            {
                return Owner.Copy(Api.sparkloom_particles(Owner.Handle, id));
            }
        }

        private bool WasAlive(bool succeeded)
        {
            if (!succeeded)
            {
                // The library calls a dead particle stale too. This throws only if it is the instance that is gone.
                GetState();
            }

            return succeeded;
        }
    }
}
