namespace Sparkloom.Tests;

/// <summary>Runs every test. It takes the top of the checkout, and the <c>sparkloom</c> program.</summary>
internal static class Program
{
    internal static string Root { get; private set; } = "";

    internal static string Sparkloom { get; private set; } = "";

    private static int Main(string[] arguments)
    {
        if (arguments is [LibraryTests.Probe])
        {
            LibraryTests.TryTheLibrary();
            return 0;
        }

        (Root, Sparkloom) = (arguments[0], arguments[1]);
        // A test is a public method of a class whose name ends in "Tests", so that none can be left off a list.
        var tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods().Where(method => method.IsStatic))
            .ToArray();
        int failures = 0;
        foreach (var test in tests)
        {
            string name = $"{test.DeclaringType?.Name}.{test.Name}";
            try
            {
                test.CreateDelegate<Action>()();
                Console.WriteLine($"{name} ... ok");
            }
            catch (Exception failure)
            {
                failures++;
                Console.WriteLine($"{name} ... FAILED\n{failure}");
            }
        }

        Console.WriteLine($"{tests.Length - failures} passed; {failures} failed");
        return tests.Length > 0 && failures == 0 ? 0 : 1;
    }
}
