namespace Sparkloom.Tests;

/// <summary>Once its arrays have grown, a frame allocates nothing.</summary>
internal static class GarbageTests
{
    public static void SteadyFramesAllocateNothing()
    {
        using var world = new World();
        ParticleEffect burst = world.Add(Dot, """ "cues": [{ "time": 0.05, "name": "boom" }] """);
        EffectInstance flow = world.Add(Flow, """
            "inputs": [{ "name": "größe", "type": "number" }, { "name": "team", "type": "color" },
                       { "name": "aim", "type": "point" }],
            "forces": [{ "name": "gale", "type": "wind" }]
            """).Spawn(new SpawnOptions { Events = true });
        WorldCollider floor = world.AddCollider(new ColliderOptions { Position = new Vec3(0, -20) });
        string[] affects = ["lit"];
        float[] matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
        (int cues, int particles, int batches) = (0, 0, 0);

        void Frame()
        {
            EffectInstance brief = burst.Spawn(new EffectPose(5, 5));
            flow.MoveTo(new EffectPose(1, 2) { Rotation = 30 });
            flow.SetNumber("größe", 1);
            flow.SetColor("team", 255, 0, 0);
            flow.SetPoint("aim", new Vec3(1, 2));
            flow.SwitchForce("gale", true);
            flow.SetTint(new Rgba(1, 1, 1));
            floor.MoveTo(new EffectPose(0, 1));
            world.AddForce(new ForceOptions { Kind = ForceKind.Wind, Affects = affects }).Remove();
            world.SetKillBounds(new Vec3(-500, -500), new Vec3(500, 500));
            Check(brief.TryEmit("dot", default, out ParticleId id) && brief.KillParticle(id));
            Check(!brief.TryGetParticle(id, out _) && brief.Exists && brief != flow);

            world.Update(1.0 / 60);
            foreach (WorldEvent happened in world.Events)
            {
                cues += happened.Cue == "boom" ? 1 : 0;
            }

            Check(world.NextProblem() is null && flow.GetState().ParticleCount <= world.ParticleCount);
            particles += flow.GetParticles().Length + world.GetTagged("lit").Length;
            batches += world.Draw(View.Flat(800, 600)).Batches.Length;
            world.Draw(View.FromMatrices(800, 600, matrix, matrix));
        }

        long Allocated(int frames)
        {
            (cues, particles, batches) = (0, 0, 0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < frames; i++)
            {
                Frame();
            }

            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        // That the first frames do allocate shows that the measure works.
        Check(Allocated(120) > 0);
        long bytes = Allocated(120);
        Check(bytes == 0, $"{bytes} bytes were allocated");
        Check(cues > 100 && particles > 100_000 && batches >= 120);
    }
}
