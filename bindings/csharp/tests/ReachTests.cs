using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Diorama.Native;

namespace Diorama.Tests
{
    static class ReachTests
    {
        const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        const string Marker = "AOT.MonoPInvokeCallbackAttribute";

        static Type[] Types => typeof(World).Assembly.GetTypes();

        public static void EveryFunctionOfTheHeadersIsBoundAndFound()
        {
            var headers = Directory.GetFiles(Runner.InCheckout("include/diorama/c")).Select(File.ReadAllText);
            var declared = Regex.Matches(string.Concat(headers), @"(?m)^DIO_API [^(]*?(dio_\w+)\(");
            var bound = typeof(C).GetMethods(Statics);
            Expect.Items(
                bound.Select(method => method.Name).OrderBy(name => name),
                declared.Select(match => match.Groups[1].Value).OrderBy(name => name).ToArray());
            foreach (var method in bound) Marshal.Prelink(method);
        }

        public static void StructsAreLaidOutAsInC()
        {
            var structs = Types.Where(type => type.Namespace == "Diorama.Native" && type.IsValueType && !type.IsNested);
            var checks = structs.SelectMany(type => type.GetFields()
                .Select(field => $"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}")
                .Append($"sizeof({type.Name}) == {Marshal.SizeOf(type)}")).ToArray();
            Expect.That(checks.Length > 100);
            File.WriteAllLines("layout.c", checks.Select(check => $"_Static_assert({check}, \"\");"));
            var include = $"-I \"{Runner.InCheckout("include")}\" -include diorama/diorama.h";
            using var compiler = Process.Start("cc", $"-fsyntax-only {include} layout.c");
            compiler.WaitForExit();
            Expect.Equal(0, compiler.ExitCode);
        }

        public static void CIsGivenOnlyWhatCanBeCompiledAheadOfTime()
        {
            var given = Types.SelectMany(type => type.GetFields(Statics))
                .Where(field => field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
                .Select(field => ((Delegate)field.GetValue(null)!).Method).ToArray();
            Expect.That(given.Length > 20);
            foreach (var method in given)
            {
                Expect.That(method.IsStatic);
                Expect.Items(method.CustomAttributes.Select(one => one.AttributeType.FullName), Marker);
            }
        }
    }
}
