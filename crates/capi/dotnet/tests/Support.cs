global using static Sparkloom.Tests.Support;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Text;

namespace Sparkloom.Tests;

/// <summary>Claims, small effects and other programs, for all tests.</summary>
internal static class Support
{
    /// <summary>An emitter's fields for one particle that flies right for a second.</summary>
    internal const string Dot = """
        "emission": { "duration": 0.1, "bursts": [{ "count": 1 }] }, "life": 1, "angle": 0, "speed": 100, "size": 10
        """;

    /// <summary>An emitter's fields for a thousand particles at once, without end.</summary>
    internal const string Flow = """ "emission": { "rate": 1000 }, "life": 1, "speed": 100 """;

    internal static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException(claim);
        }
    }

    internal static void Near(double found, double expected, double tolerance = 0.01) =>
        Check(Math.Abs(found - expected) <= tolerance, $"{found} is not {expected}");

    internal static T Throws<T>(Action action, string words = "")
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            Check(thrown.Message.Contains(words, StringComparison.Ordinal), $"\"{thrown.Message}\" lacks \"{words}\"");
            return thrown;
        }

        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    internal static void Refused(ErrorKind kind, string words, Action action) =>
        Check(Throws<SparkloomException>(action, words).Kind == kind);

    /// <summary>A world whose updates may be as long as a test likes.</summary>
    internal static World NewWorld()
    {
        var world = new World();
        world.SetLongestFrame(10);
        return world;
    }

    /// <summary>The file of an effect with one emitter, "dot", which is tagged "lit".</summary>
    internal static byte[] Json(string emitter, string rest = "") => Encoding.UTF8.GetBytes(
        $$"""{ "version": 2, "emitters": [{ "name": "dot", "tag": "lit", {{emitter}} }], {{rest}} }""");

    internal static ParticleEffect Add(this World world, string emitter, string rest = "") =>
        world.Load("effect.json", _ => Json(emitter, rest));

    internal static Particle Only(this EffectInstance instance) => instance.GetParticles().ToArray().Single();

    internal static string Preset(string name) => Path.Combine(Program.Root, "effects", name + ".json");

    /// <summary>What a program prints. It must succeed.</summary>
    internal static string Run(string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true };
        // Cargo points these at its own libraries, where a test that hides ours would find it after all.
        start.Environment.Remove("LD_LIBRARY_PATH");
        start.Environment.Remove("DYLD_FALLBACK_LIBRARY_PATH");
        using var process = Process.Start(start) ?? throw new InvalidOperationException($"cannot start {program}");
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Check(process.ExitCode == 0, $"{program} {string.Join(' ', arguments)} ended with {process.ExitCode}");
        return output;
    }

    /// <summary>Gives the body an empty folder, and removes it afterwards.</summary>
    internal static void InFolder(Action<string> body)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory("sparkloom-");
        try
        {
            body(folder.FullName);
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
