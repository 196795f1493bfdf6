using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Diorama.Tests
{
    static class LifetimeTests
    {
        // Only the native world keeps its rule, so the rule's collection shows that it was freed.
        static WeakReference AddRule(World world)
        {
            WeakReference? rule = null;
            Expect.OnAnotherThread(() =>
            {
                var reason = new string('n', 2);
                CheckCallback check = (w, _) => w.Refuse(reason);
                world.AddRule(Stage.Before, new RuleDef { Check = check });
                rule = new WeakReference(check);
            });
            return rule!;
        }

        public static void ADisposedWorldIsRefused(World world)
        {
            var lamp = world["lamp"];
            world.Dispose();
            Expect.Throws<ObjectDisposedException>(() => lamp.MoveTo(null));
            Expect.Equal("gone", lamp.ToString());
        }

        public static void AnAbandonedWorldIsFreed()
        {
            WeakReference? rule = null;
            Expect.OnAnotherThread(() => rule = AddRule(World.Open(Runner.Manor)));
            Expect.That(Expect.Collected(rule!));
        }

        public static void ACallbackLastsAsLongAsAForkThatHasIt(World world)
        {
            var rule = AddRule(world);
            var fork = world.Fork();
            world.Dispose();
            Expect.That(!Expect.Collected(rule));
            Expect.OnAnotherThread(() => Expect.Equal("nn", fork.Play("take", "lamp").Reason));
            fork.Dispose();
            Expect.That(Expect.Collected(rule));
        }

        public static void AWorldThatIsDisposedOfInItsCallbackIsFreedAfter(World world)
        {
            var rule = AddRule(world);
            world.Transact(w => w.Dispose());
            Expect.That(Expect.Collected(rule));
        }

        public static void AWorldThatACallbackMayNotFreeIsFreedAfter(World world)
        {
            var rule = AddRule(world);
            byte[] Read(string file)
            {
                world.Dispose();
                return File.ReadAllBytes(file);
            }

            World.Open(new WorldDef { File = Runner.Manor, ReadFile = Read }).Dispose();
            Expect.That(Expect.Collected(rule));
        }

        public static void ALentWorldEndsWithItsCallback(World world)
        {
            world.Transact(w => Expect.That(ReferenceEquals(w, world)));
            Entity kept = default;
            world.Explore(new ExploreDef { Won = fork => (kept = fork["lamp"]).Exists });
            Expect.Throws<ObjectDisposedException>(() => kept.MoveTo(null));
        }

        public static void DisposingOfAStoreFlushesIt(World world)
        {
            using (var store = Store.Create(world, "manor.db"))
            {
                world.Move("lamp", "box");
                Expect.That(store.Dirty(world) > 0);
            }
            var (opened, again) = Store.Open(new WorldDef { File = "manor.db" });
            Expect.Equal("box", opened["lamp"].Location.Name);
            opened.Dispose();
            again.Dispose();
        }

        public static void AStoreWhoseHandleWasClosedIsNotFreedAgain(World world)
        {
            using (var store = Store.Create(world, "manor.db"))
            {
                world.Move("lamp", "box");
                store.Handle.Dispose();
            }
            using var read = Store.Read(new WorldDef { File = "manor.db" });
            Expect.Equal("box", read["lamp"].Location.Name);
        }

        public static void AStoreIsNotCollectedWhileItsWorldIsInUse(World world)
        {
            WeakReference? store = null;
            Expect.OnAnotherThread(() => store = new WeakReference(Store.Create(world, "manor.db")));
            Expect.That(!Expect.Collected(store!));
            ((Store)store!.Target!).Dispose();
        }

        public static void ForksAndTheirErrorsAreIndependent(World world)
        {
            var forks = Enumerable.Range(0, 4).Select(_ => world.Fork()).ToArray();
            Parallel.For(0, forks.Length, at =>
            {
                using var fork = forks[at];
                for (var count = 0; count < 200; count++)
                {
                    var error = Expect.Throws<DioramaException>(() => fork.Transact(w => w.Find($"thing{at}")));
                    Expect.That(error.Message.Contains($"thing{at}"));
                }
            });
        }
    }
}
