using System.Diagnostics;
using System.IO.Compression;

namespace Sparkloom.Tests;

/// <summary>Loading from disk, from a game's reader and from streams; and hot reload.</summary>
internal static class FileTests
{
    /// <summary>An image of two pixels, 1 2 3 4 and 5 6 7 8.</summary>
    internal static readonly byte[] Tga = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 0x28, 3, 2, 1, 4, 7, 6, 5, 8];

    private static readonly byte[] Textured = Json(Dot + """, "look": { "texture": "../art/pünkt.tga" } """);

    public static void NestedFilesFromAnArchive()
    {
        var files = new Dictionary<string, byte[]>
        {
            ["outer.json"] = Json(Dot, """ "groups": [{ "name": "inner", "effect": "fx/inner.json" }] """),
            ["fx/inner.json"] = Textured,
            ["art/pünkt.tga"] = Tga,
        };
        using var zip = new ZipArchive(new MemoryStream(), ZipArchiveMode.Update);
        foreach ((string path, byte[] bytes) in files)
        {
            using Stream entry = zip.CreateEntry(path).Open();
            entry.Write(bytes);
        }

        using World world = NewWorld();
        world.Load("outer.json", files.GetValueOrDefault).Spawn();
        // An entry that was left open could not be opened again.
        world.Load("outer.json", path => zip.GetEntry(path)?.Open()).Spawn();
        world.Load("outer.json", path => zip.GetEntry(path)?.Open()).Spawn();
        world.Update(0.1);
        Check(world.ParticleCount == 6 && world.NextProblem() is null);
    }

    public static void BadFiles() => InFolder(folder =>
    {
        using World world = NewWorld();
        string path = Path.Combine(folder, "a.json");
        Refused(ErrorKind.BadFile, "a.json: there is no such file", () => world.Load(path));
        Refused(ErrorKind.BadFile, "a.json: there is no such file", () => world.Load(path, File.OpenRead));
        Refused(ErrorKind.BadFile, "a.json: there is no such file", () => world.Load("a.json", _ => (byte[]?)null));
        File.WriteAllBytes(path, Textured);
        Refused(ErrorKind.BadFile, "pünkt.tga: there is no such file", () => world.Load(path, File.OpenRead));
        File.WriteAllBytes(path, Json("\n\"life\": \"long\""));
        Refused(ErrorKind.BadFile, "a.json:2:", () => world.Load(path));
        Refused(ErrorKind.BadFile, "a.json:2:", () => world.Load(path, File.ReadAllBytes));

        File.WriteAllBytes(path, []);
        string empty = Throws<SparkloomException>(() => world.Load(path)).Message;
        Refused(ErrorKind.BadFile, empty, () => world.Load(path, File.ReadAllBytes));
        Throws<ArgumentNullException>(() => world.Load(path, (Func<string, Stream?>)null!), "open");
    });

    public static void Warnings()
    {
        using World world = NewWorld();
        world.Add(Dot + """, "sped": 1 """);
        string problem = world.NextProblem() ?? "none";
        Check(problem.StartsWith("effect.json:1:", StringComparison.Ordinal), problem);
        Check(problem.Contains("sped", StringComparison.Ordinal) && world.NextProblem() is null, problem);
    }

    public static void AReaderThatThrowsLeavesNoFilesBehind()
    {
        using World world = NewWorld();
        Throws<TimeoutException>(() => world.Load("a.json", path => path == "a.json" ? Textured : throw new TimeoutException()));
        Check(world.Load("a.json", path => path == "a.json" ? Json(Dot) : null).Exists);
    }

    public static void Replacing()
    {
        using World world = NewWorld();
        ParticleEffect effect = world.Add(Dot);
        EffectInstance instance = effect.Spawn();
        world.Update(0.5);
        Refused(ErrorKind.BadFile, "b.json", () => effect.Replace("b.json", _ => new MemoryStream([(byte)'{'])));
        Check(instance.GetState().ParticleCount == 1);
        effect.Replace("b.json", _ => Json(Flow));
        world.Update(0);
        Check(instance.GetState().ParticleCount == 500 && world.Events is [{ Kind: EventKind.Reload }]);
    }

    public static void HotReload() => InFolder(folder =>
    {
        using World world = NewWorld();
        string path = Path.Combine(folder, "a.json");
        File.WriteAllBytes(path, Json(Dot));
        EffectInstance instance = world.Load(path).Spawn();
        world.Watch();
        world.Update(0.5);
        File.WriteAllBytes(path, Json(Flow));
        for (var waited = Stopwatch.StartNew(); instance.GetState().ParticleCount != 500; world.Update(0))
        {
            Check(waited.Elapsed < TimeSpan.FromMinutes(2));
            Thread.Sleep(20);
        }
    });
}
