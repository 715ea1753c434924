using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Sparkloom.Native;

namespace Sparkloom.Tests;

/// <summary>The generated layer, as the runtime lays it out, against the header, as a C compiler does.</summary>
internal static class LayoutTests
{
    private static readonly string Header = Path.Combine(Program.Root, "crates/capi/include/sparkloom.h");

    public static void EveryStructAndEnumIsAsInC() => InFolder(folder =>
    {
        var types = typeof(Api).Assembly.GetTypes()
            .Where(type => type.Namespace == typeof(Api).Namespace && type.IsValueType && !type.IsNested)
            .ToArray();
        var missing = Declared(@"typedef (?:struct|enum) (\w+) \{").Except(types.Select(type => type.Name));
        Check(!missing.Any(), $"C# lacks {string.Join(", ", missing)}");

        var claims = types.SelectMany(type => type.IsEnum ? EnumClaims(type) : StructClaims(type))
            .Append($"sizeof(SparkloomVertex) == {Unsafe.SizeOf<Vertex>()}")
            .Append($"sizeof(SparkloomEasing) == {Unsafe.SizeOf<BudgetStep>()}")
            .Append($"SPARKLOOM_INTERFACE_VERSION == {Api.INTERFACE_VERSION}");
        string file = Path.Combine(folder, "layouts.c");
        File.WriteAllLines(file, claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");"));
        Run("cc", "-std=c11", "-fsyntax-only", "-include", Header, file);
    });

    public static void EveryFunctionIsDeclaredAndFound()
    {
        var methods = typeof(Api).GetMethods(BindingFlags.Static | BindingFlags.NonPublic);
        Check(Declared(@"(?m)^\w.*\b(sparkloom_\w+)\(").SetEquals(methods.Select(method => method.Name)));
        Array.ForEach(methods, Marshal.Prelink);
    }

    private static HashSet<string> Declared(string pattern) =>
        [.. Regex.Matches(File.ReadAllText(Header), pattern).Select(match => match.Groups[1].Value)];

    private static IEnumerable<string> StructClaims(Type type)
    {
        yield return $"sizeof({type.Name}) == {RuntimeHelpers.SizeOf(type.TypeHandle)}";
        foreach (FieldInfo field in type.GetFields())
        {
            // Without a `bool` it is blittable, so the marshaller's offsets are the runtime's own.
            Check(field.FieldType != typeof(bool), $"{type.Name}.{field.Name} is a bool");
            yield return $"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}";
            yield return $"sizeof((({type.Name} *)0)->{field.Name}) == {RuntimeHelpers.SizeOf(field.FieldType.TypeHandle)}";
        }
    }

    private static IEnumerable<string> EnumClaims(Type type) =>
        Enum.GetValues(type).Cast<Enum>().Select(value => $"{Constant(type.Name + value)} == {value:D}");

    private static string Constant(string name) =>
        string.Concat(name.Select((c, i) => i > 0 && char.IsUpper(c) ? $"_{c}" : $"{c}")).ToUpperInvariant();
}
