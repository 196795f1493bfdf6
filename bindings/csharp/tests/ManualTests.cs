using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Diorama.Tests
{
    static class ManualTests
    {
        public static void TheSamplesPrintWhatTheirCommentsSay() =>
            Expect.Equal(Manual.Printed, Printed(Manual.Run, ""));

        public static void TheFirstProgramPlaysItsSession()
        {
            var session = File.ReadAllText(Runner.InCheckout("examples/first/session.txt"));
            var typed = new Regex(@"(?m)(?<=^> ).*\n");
            var input = string.Concat(typed.Matches(session).Select(line => line.Value));
            Expect.Equal(typed.Replace(session, ""), Printed(Program.Main, input));
        }

        static string Printed(Action program, string input)
        {
            File.Copy(Runner.InCheckout("examples/first/orchard.world.json"), "orchard.world.json");
            var console = Console.Out;
            using var output = new StringWriter { NewLine = "\n" };
            Console.SetIn(new StringReader(input));
            Console.SetOut(output);
            try
            {
                program();
            }
            finally
            {
                Console.SetOut(console);
            }
            return output.ToString();
        }
    }
}
