namespace Sparkloom.Tests;

/// <summary>A world's forces, colliders and limits.</summary>
internal static class WorldTests
{
    public static void Forces()
    {
        using World world = NewWorld();
        WorldForce pull = world.AddForce(new() { Kind = ForceKind.Attractor, Position = new(0, 999), Strength = 200 });
        Check(Flown(world).Y > 20);
        pull.MoveTo(new EffectPose { Rotation = 180 });
        Check(Flown(world).Y < -20);
        pull.Remove();

        var wind = new ForceOptions { Kind = ForceKind.Wind, Velocity = new(0, 90), Strength = 2, Affects = ["none"] };
        world.AddForce(wind);
        Near(Flown(world).Y, 0);
        world.AddForce(wind with { Affects = ["nöne", "lit"] });
        Check(Flown(world).Y > 1);
    }

    public static void Colliders()
    {
        using World world = NewWorld();
        var level = new ColliderOptions { Kind = ColliderKind.DistanceField, Size = new(120, 0) };
        Func<WorldCollider>[] walls =
        [
            () => world.AddCollider(new() { Kind = ColliderKind.Segment, Position = new(30, -9), End = new(30, 9) }),
            () => world.AddCollider(new() { Kind = ColliderKind.Circle, Radius = 30, Container = true }),
            () => world.AddCollider(new() { Kind = ColliderKind.Box, Position = new(40, 0), Size = new(20, 20) }),
            () => world.AddFieldCollider(level, [2.25f, 1.25f, 0.25f, -0.75f, 2.25f, 1.25f, 0.25f, -0.75f], 4, 2),
        ];
        foreach (Func<WorldCollider> add in walls)
        {
            WorldCollider wall = add();
            Near(Flown(world).X, 30, 0.5);
            wall.MoveTo(new EffectPose(10, 0));
            Near(Flown(world).X, 40, 0.5);
            wall.Remove();
        }
    }

    public static void Limits()
    {
        using World world = NewWorld();
        world.Add(Flow).Spawn();
        world.SetThreads(2);
        world.SetBudget(1200, hard: true);
        Near(Settled(world), 1000, 10);
        world.SetBudget(1200);
        Check(Settled(world) < 600);
        world.SetBudget(1200, [new BudgetStep(0, 0.1f)]);
        Near(Settled(world), 100, 35);
        world.ClearBudget();
        world.SetQuality(0.5f);
        Near(Settled(world), 375, 60);
        world.SetKillBounds(new Vec3(500, 0), new Vec3(600, 0));
        Check(Settled(world) == 0);
        world.ClearKillBounds();
        Check(Settled(world) > 300);
    }

    /// <summary>Where a new dot is after half a second.</summary>
    private static Vec3 Flown(World world)
    {
        EffectInstance dot = world.Add(Dot).Spawn();
        world.Update(0.5);
        return dot.Only().Position;
    }

    private static int Settled(World world)
    {
        for (int frame = 0; frame < 40; frame++)
        {
            world.Update(0.05);
        }

        return world.ParticleCount;
    }
}
