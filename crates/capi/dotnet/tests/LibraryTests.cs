using Sparkloom.Native;

namespace Sparkloom.Tests;

/// <summary>A library that is missing or wrong. Each test runs a copy of this program with a stand-in beside it.</summary>
internal static class LibraryTests
{
    internal const string Probe = "--probe";

    private const string Worlds = """
        unsigned long long sparkloom_world_new(void) { return 1; }
        _Bool sparkloom_world_free(unsigned long long world) { return world; }
        """;

    public static void Missing() => Expect("Library: the sparkloom_capi library cannot be loaded", _ => { });

    public static void NotALibrary() =>
        Expect("Library: the sparkloom_capi library cannot be loaded", path => File.WriteAllText(path, "text"));

    public static void FromBeforeVersions() => Expect(TooOld(1), path => Compile(Worlds, path));

    public static void Older() => Expect(TooOld(Api.INTERFACE_VERSION - 1), OfVersion(Api.INTERFACE_VERSION - 1));

    public static void NewerIsAccepted() => Expect("accepted", OfVersion(Api.INTERFACE_VERSION + 1));

    /// <summary>What the copy does.</summary>
    internal static void TryTheLibrary()
    {
        Console.WriteLine(Outcome());
        // The finalizer of a world that was never made must not end the program.
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    private static string Outcome()
    {
        try
        {
            using var world = new World();
            return "accepted";
        }
        catch (SparkloomException error)
        {
            return $"{error.Kind}: {error.Message}";
        }
    }

    private static string TooOld(uint version) =>
        $"Library: the sparkloom_capi library has interface version {version}, and this binding needs {Api.INTERFACE_VERSION}";

    private static Action<string> OfVersion(uint version) =>
        path => Compile($"{Worlds} unsigned sparkloom_interface_version(void) {{ return {version}; }}", path);

    private static void Compile(string source, string library)
    {
        File.WriteAllText(library + ".c", source);
        Run("cc", "-shared", "-fPIC", library + ".c", "-o", library);
    }

    private static void Expect(string start, Action<string> writeLibrary) => InFolder(folder =>
    {
        foreach (string file in Directory.GetFiles(AppContext.BaseDirectory))
        {
            string copy = Path.Combine(folder, Path.GetFileName(file));
            if (Path.GetFileName(file).Contains("sparkloom_capi", StringComparison.Ordinal))
            {
                writeLibrary(copy);
            }
            else
            {
                File.Copy(file, copy);
            }
        }

        string printed = Run(Environment.ProcessPath ?? "dotnet", Path.Combine(folder, "Tests.dll"), Probe);
        Check(printed.StartsWith(start, StringComparison.Ordinal), printed);
    });
}
