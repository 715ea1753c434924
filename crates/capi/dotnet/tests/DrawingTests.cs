namespace Sparkloom.Tests;

/// <summary>Triangles and their textures.</summary>
internal static class DrawingTests
{
    private const string Sprite = Dot + """
        , "color": "#ff8040", "look": { "texture": "a.tga", "blend": "add", "filter": "nearest" }
        """;

    public static void BatchesShareTheArraysAndCountFromTheirOwnOffsets()
    {
        using World world = NewWorld();
        ParticleEffect effect = Load(world);
        effect.Spawn();
        effect.Spawn(new EffectPose(0, 10));
        world.Update(0.1);
        world.SetBatchLimit(4);
        Triangles triangles = world.Draw(View.Flat(200, 100, new Vec3(20, 0), zoom: 2));
        Check(triangles is { VertexCount: 8, IndexCount: 12, Batches.Length: 2 });
        TriangleBatch second = triangles.Batches[1];
        Check(second is { VertexOffset: 4, VertexCount: 4, IndexOffset: 6, TriangleCount: 2, Blend: BlendKind.Add });
        Check(triangles.Indices.Skip(6).Take(6).Distinct().Order().SequenceEqual<short>([0, 1, 2, 3]));

        Vertex[] corners = triangles.Vertices[4..8];
        Check(corners.All(corner => corner is { R: 255, G: 128, B: 64, A: 255 }));
        Vertex topRight = corners.Single(corner => corner is { U: 1, V: 0 });
        // The sprite is 10 wide and, like its image, half as high.
        Near(topRight.X, 90);
        Near(topRight.Y, 25);
    }

    public static void ChosenInstancesAreDrawnInTheirOrder()
    {
        using World world = NewWorld(), other = NewWorld();
        ParticleEffect effect = Load(world);
        EffectInstance left = effect.Spawn(new EffectPose(-50, 0)), right = effect.Spawn(new EffectPose(50, 0));
        effect.Spawn();
        world.Update(0.1);
        Triangles triangles = world.Draw(View.Flat(200, 100), [right, left]);
        Check(triangles.VertexCount == 8 && triangles.Vertices[0].X > 140 && triangles.Vertices[4].X < 60);
        Check(world.Draw(View.Flat(200, 100), []).VertexCount == 0);
        Throws<ArgumentException>(() => other.Draw(View.Flat(200, 100), [left]), "not of this world");
    }

    public static void AViewFromMatrices()
    {
        using World world = NewWorld();
        Load(world).Spawn();
        world.Update(0.1);
        float[] view = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -50, 1];
        float[] projection = [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0];
        Near(world.Draw(View.FromMatrices(200, 100, view, projection)).Vertices[..4].Max(corner => corner.X), 130);
    }

    public static void ATextureIsOneObjectUntilItIsRetired()
    {
        using World world = NewWorld();
        ParticleEffect effect = Load(world);
        effect.Spawn();
        world.Update(0.1);
        View view = View.Flat(200, 100);
        TextureData texture = world.Draw(view).Batches[0].Texture;
        Check(texture is { Width: 2, Height: 1, Nearest: true, Pixels: [1, 2, 3, 4, 5, 6, 7, 8] });
        Check(world.Draw(View.Flat(200, 100, new Vec3(900, 0))) is { Batches: [], RetiredTextures: [] });
        Check(world.Draw(view).Batches[0].Texture == texture);

        effect.Unload();
        Check(world.Draw(view).RetiredTextures is [var retired] && retired == texture);
        Check(world.Draw(view).RetiredTextures.IsEmpty);
    }

    private static ParticleEffect Load(World world) =>
        world.Load("a.json", path => path == "a.tga" ? FileTests.Tga : Json(Sprite));
}
