using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace Diorama.Tests
{
    static class Expect
    {
        public static void That(bool holds) => Equal(true, holds);

        public static void Equal<T>(T expected, T actual)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, actual)) Fail($"{expected}", $"{actual}");
        }

        public static void Items<T>(IEnumerable<T> actual, params T[] expected)
        {
            if (!actual.SequenceEqual(expected)) Fail(string.Join(", ", expected), string.Join(", ", actual));
        }

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}, but nothing was thrown");
        }

        public static void Fails(Status status, Action action) =>
            Equal(status, Throws<DioramaException>(action).Status);

        /// <summary>Mono takes any word on a live thread's stack for a reference.</summary>
        public static void OnAnotherThread(Action action)
        {
            var thread = new Thread(() => action());
            thread.Start();
            thread.Join();
        }

        public static bool Collected(WeakReference reference)
        {
            var alive = true;
            // A finalizer may let go of it, and then it takes another round.
            for (var round = 0; round < 5 && alive; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                OnAnotherThread(() => alive = reference.IsAlive);
            }
            return !alive;
        }

        static void Fail(string expected, string actual) =>
            throw new InvalidOperationException($"expected <{expected}>, but got <{actual}>");
    }
}
