using System.Runtime.CompilerServices;
using Sparkloom.Native;

namespace Sparkloom.Tests;

/// <summary>Stale handles, bad arguments and worlds that are gone.</summary>
internal static class ErrorTests
{
    public static void StaleHandles()
    {
        using World world = NewWorld();
        ParticleEffect effect = world.Add(Dot);
        EffectInstance dot = effect.Spawn();
        world.Update(2);
        Check(!dot.Exists && effect.Exists);
        Action[] uses =
        [
            dot.Stop, () => dot.GetState(), () => dot.GetParticles(), () => dot.SetNumber("a", 1),
            () => dot.TryEmit("dot", default, out _), () => dot.KillParticle(default),
            () => dot.TryGetParticle(default, out _),
        ];
        Array.ForEach(uses, use => Refused(ErrorKind.Stale, "has finished", use));

        effect.Unload();
        Check(!effect.Exists);
        uses = [() => effect.Spawn(), () => effect.GetInputs(), () => effect.Replace("a", _ => Json(Dot)), effect.Unload];
        Array.ForEach(uses, use => Refused(ErrorKind.Stale, "unloaded", use));

        (WorldForce force, WorldCollider floor) = (world.AddForce(new() { Kind = ForceKind.Wind }), world.AddCollider(default));
        force.Remove();
        floor.Remove();
        Refused(ErrorKind.Stale, "force", () => force.MoveTo(default));
        Refused(ErrorKind.Stale, "collider", floor.Remove);
    }

    public static void HandlesThatWereNeverSet()
    {
        Check(!default(EffectInstance).Exists && !default(ParticleEffect).Exists);
        Refused(ErrorKind.Stale, "instance was never set", default(EffectInstance).Stop);
        Refused(ErrorKind.Stale, "effect was never set", () => default(ParticleEffect).Spawn());
        Refused(ErrorKind.Stale, "force was never set", default(WorldForce).Remove);
        Refused(ErrorKind.Stale, "collider was never set", default(WorldCollider).Remove);
    }

    public static void BadArguments()
    {
        using World world = NewWorld();
        EffectInstance dot = world.Add(Dot).Spawn();
        Refused(ErrorKind.BadArgument, "no number input called \"größe\"", () => dot.SetNumber("größe", 1));
        Refused(ErrorKind.BadArgument, new string('é', 999), () => dot.SetNumber(new string('é', 999), 1));
        Refused(ErrorKind.BadArgument, "no emitter", () => dot.Emit("none"));
        Refused(ErrorKind.BadArgument, "not finite", () => world.Update(double.NaN));
        Refused(ErrorKind.BadArgument, "no area", () => world.Draw(default));
        Refused(ErrorKind.BadArgument, "77", () => world.AddForce(new() { Kind = (ForceKind)77 }));
        var ground = new ColliderOptions { Kind = ColliderKind.HeightField };
        Refused(ErrorKind.BadArgument, "needs 3 values", () => world.AddFieldCollider(ground, [0, 1], 3));
        Throws<ArgumentNullException>(() => dot.SetNumber(null!, 1), "SetNumber");
        Throws<ArgumentNullException>(() => world.AddForce(new() { Affects = [null!] }), "Affects");
        Throws<ArgumentException>(() => world.GetTagged("lit\0more"), "zero");
        Throws<ArgumentException>(() => world.GetTagged("\ud800"));
        Throws<ArgumentOutOfRangeException>(() => world.SetBudget(-1), "particles");
        Throws<ArgumentException>(() => View.FromMatrices(1, 1, new float[16], new float[9]), "clipFromView");
    }

    public static void ADisposedWorldThrowsAndItsSpansStaySafe()
    {
        using World world = NewWorld();
        EffectInstance flow = world.Add(Flow).Spawn(new SpawnOptions { Events = true });
        world.Update(0.5);
        ReadOnlySpan<Particle> particles = flow.GetParticles();
        Triangles triangles = world.Draw(View.Flat(800, 600));
        (Particle particle, Vertex vertex) = (particles[0], triangles.Vertices[0]);
        SparkloomWorld handle = world.Handle;

        world.Dispose();
        Check(!Api.sparkloom_update(handle, 0) && !flow.Exists);
        Check(particles[0].Equals(particle) && triangles.Vertices[0].Equals(vertex));
        Throws<ObjectDisposedException>(() => world.Update(0));
        Throws<ObjectDisposedException>(() => world.Load("a", _ => Json(Dot)));
        Throws<ObjectDisposedException>(flow.Stop);
    }

    public static void AForgottenWorldIsFreedOnceNoHandleIsLeft()
    {
        var held = new EffectInstance[1];
        SparkloomWorld handle = Forget(held);
        Check(SurvivesCollection(handle));
        held[0] = default;
        Check(!SurvivesCollection(handle));
        GC.KeepAlive(held);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static SparkloomWorld Forget(EffectInstance[] held)
    {
#pragma warning disable CA2000 // Not disposing of it is what is tested.
        var world = new World();
#pragma warning restore CA2000
        held[0] = world.Add(Dot).Spawn();
        return world.Handle;
    }

    private static bool SurvivesCollection(SparkloomWorld handle)
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return Api.sparkloom_update(handle, 0);
    }
}
