namespace Sparkloom.Tests;

/// <summary>Each option and order reaches the library as what it says.</summary>
internal static class InstanceTests
{
    public static void Placing()
    {
        using World world = NewWorld();
        EffectInstance dot = world.Add(Dot).Spawn(new EffectPose(5, 7) { Rotation = 90, Scale = 2 });
        dot.SetTint(new Rgba(1, 0.5f, 0, 0.25f));
        world.Update(0.5);
        Particle particle = dot.Only();
        Near(particle.Position.X, 5);
        Near(particle.Position.Y, 107);
        Check(particle is { Width: 20, Intensity: 1, Color: { R: 1, G: 0.5f, B: 0, A: 0.25f } } && particle.Instance == dot);

        dot.Teleport(new EffectPose(50, 0));
        Check(dot.GetState() is { Time: 0.5, ParticleCount: 1, IsFinished: false, Pose: { Position.X: 50, Scale: 1 } });
        EffectInstance deep = world.Add(Dot, """ "space": "3d" """).Spawn();
        deep.MoveTo(new EffectPose(1, 2, 3) { Rotation = 4, Tilt = 5, Yaw = 6 });
        Check(deep.GetState().Pose is { Position: { X: 1, Y: 2, Z: 3 }, Rotation: 4, Tilt: 5, Yaw: 6 });
    }

    public static void Playback()
    {
        using World world = NewWorld();
        EffectInstance dot = world.Add(Dot).Spawn();
        dot.SetMirrored(true);
        dot.SetSpeed(2);
        world.Update(0.2);
        dot.SetPaused(true);
        world.Update(5);
        Near(dot.Only().Position.X, -40);
    }

    public static void Inputs()
    {
        using World world = NewWorld();
        ParticleEffect effect = world.Add(Dot + """, "beam": { "to": "aim" } """, """
            "inputs": [{ "name": "größe", "type": "number", "scales": ["size"] }, { "name": "team", "type": "color" },
                       { "name": "aim", "type": "point" }],
            "forces": [{ "name": "gale", "type": "wind", "velocity": [0, 90] }]
            """);
        Check(effect.GetInputs().Select(input => (input.Name, input.Kind))
            .SequenceEqual([("größe", InputKind.Number), ("team", InputKind.Color), ("aim", InputKind.Point)]));
        EffectInstance dot = effect.Spawn();
        dot.SetNumber("größe", 1.5);
        dot.SetColor("team", 255, 51, 0);
        dot.SetPoint("aim", new Vec3(50, 60));
        dot.SwitchForce("gale", false);
        world.Update(0.5);
        Check(dot.Only() is { Width: 15, Position.Y: 0, Color: { R: 1, G: > 0.19f and < 0.21f, B: 0 } });
        Triangles beam = world.Draw(View.Flat(200, 200));
        Near(beam.Vertices.Take(beam.VertexCount).Min(vertex => vertex.Y), 40);
    }

    public static void Endings()
    {
        using World world = NewWorld();
        EffectInstance kept = world.Add(Dot).Spawn(new SpawnOptions { Keep = true });
        (EffectInstance stopped, EffectInstance killed) = (world.Add(Flow).Spawn(), world.Add(Flow).Spawn());
        world.Update(0.1);
        stopped.Stop();
        killed.Kill();
        world.Update(0.1);
        Check(stopped.GetState().ParticleCount == 100 && !killed.Exists);
        world.Update(2);
        Check(world.InstanceCount == 1 && kept.GetState().IsFinished);
        kept.BurstAgain();
        world.Update(0.1);
        Check(world.ParticleCount == 1);
        kept.Remove();
        Check(world.InstanceCount == 0);
    }

    public static void SingleParticles()
    {
        using World world = NewWorld();
        EffectInstance flow = world.Add(Flow + """, "size": 10 """).Spawn();
        ParticleId id = flow.Emit("dot", new Launch { Position = new(3, 4), Velocity = new(0, -20), LifeScale = 3, SizeScale = 2 });
        world.Update(0.5);
        Check(flow.TryGetParticle(id, out Particle particle) && particle.Id == id && particle.Width == 20);
        Near(particle.Position.X, 3);
        Near(particle.Position.Y, -6);
        Near(particle.Life, 3);
        Check(world.GetTagged("lit").Length == 501 && world.GetTagged("dark").IsEmpty);
        Check(flow.KillParticle(id) && !flow.KillParticle(id) && !flow.TryEmit("none", default, out _));
    }

    public static void EventsAndCues()
    {
        using World world = NewWorld();
        world.AddCollider(new() { Position = new(50, 0), Normal = new(-1, 0), Bounce = 0.5 });
        ParticleEffect effect = world.Add(Dot, """ "cues": [{ "time": 0.2, "name": "früh" }, { "time": 0.3, "name": "late" }] """);
        EffectInstance dot = effect.Spawn(new SpawnOptions { Events = true });
        world.Update(2);
        effect.Unload();
        WorldEvent[] events = world.Events.ToArray();
        Check(events.All(happened => happened.Instance == dot && happened.Effect == effect));
        Check(events.Select(happened => happened.Cue ?? $"{happened.Kind}")
            .SequenceEqual(["Birth", "Hit", "Death", "früh", "late", "Finish"]));
        Check(events[1].Particle == events[0].Particle && events[5].Particle == default);
        Near(events[1].Position.X, 50);
        Near(events[1].Velocity.X, -50);
    }

    public static void HandlesOfTwoWorldsDiffer()
    {
        using World first = NewWorld(), second = NewWorld();
        Check(first.Add(Dot) != second.Add(Dot));
    }
}
