using System;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Diorama.Tests
{
    /// <summary>
    /// Runs each public method of each class whose name ends in Tests, in an empty folder. One that
    /// takes a world is given the manor. It stands in for a test framework, which would be a package.
    /// </summary>
    static class Runner
    {
        static string s_checkout = "";

        public static string Manor => InCheckout("fixtures/manor.world.json");

        public static string InCheckout(string path) => Path.Combine(s_checkout, path);

        // usage: Diorama.Tests CHECKOUT [PART OF A TEST'S NAME]
        static int Main(string[] args)
        {
            s_checkout = Path.GetFullPath(args[0]);
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => args.Length < 2 || test.Name.Contains(args[1]))
                .ToArray();
            var passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        static bool Passes(MethodInfo test)
        {
            var folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));
            Directory.SetCurrentDirectory(folder.FullName);
            try
            {
                using var world = World.Open(Manor);
                test.Invoke(null, test.GetParameters().Length == 0 ? null : new object[] { world });
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                return false;
            }
            finally
            {
                Directory.SetCurrentDirectory(s_checkout);
                folder.Delete(recursive: true);
            }
        }
    }
}
