using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Diorama.Tests
{
    static class CallbackTests
    {
        public static void EachKindOfAnswerReachesTheLibrary(World world)
        {
            world.AddWeightRule(null, (_, _, weight) => weight + 2.5);
            Expect.That(world.TotalWeight("lamp") >= 2.5);

            world.AddRule(Stage.Before, new RuleDef
            {
                When = (_, action) => action.Verb == "take",
                Check = (w, action) => w.Refuse("too_hot", action.Thing),
            });
            var turn = world.Play("take", "lamp");
            Expect.Equal(("too_hot", world["lamp"]), (turn.Reason, turn.Subject));
            Expect.That(world.Play("open", "oak door").Allowed);

            // More than the library first has room for.
            var stone = new EntityDef { Parent = "Cellar" };
            var far = Enumerable.Range(0, 100).Select(_ => world.CreateFrom(stone)).ToArray();
            world.AddScopeRule(null, (_, _) => far.Select(one => new ScopeChange(one, ScopeEffect.Seen)).ToArray());
            Expect.Equal(0, far.Except(world.Scope(world.Player)).Count());
        }

        public static void AFileIsReadByTheHost(World usual)
        {
            var def = new WorldDef { File = "archived", ReadFile = _ => File.ReadAllBytes(Runner.Manor) };
            using var world = World.Open(def);
            Expect.Equal(usual.Hash, world.Hash);
            def.ReadFile = File.ReadAllBytes;
            Expect.Throws<FileNotFoundException>(() => World.Open(def));
        }

        public static void TheExplorerPlaysTheHostsMoves(World world)
        {
            var (report, _) = world.Explore(new ExploreDef
            {
                Moves = _ => "Cellar\nVault",
                Play = (w, room) => w.Move("lamp", room),
                Won = w => w["lamp"].Location.Name == "Vault",
            });
            Expect.Equal("[\"Vault\"]", report["solution"].ToString());
        }

        public static void TwoCallbacksOfOneTypeAreToldApart(World world)
        {
            var heard = new List<string>();
            using var pack = Pack.New("p", "1");
            pack.SetTransfer(
                depart: (_, one) => heard.Add($"{one.Name} departs"),
                arrive: (_, one) => heard.Add($"{one.Name} arrives"));
            world.Install(pack);
            using var zone = Zone.New("here");
            zone.PutBack(world, zone.Send(world, "box", "there"));
            Expect.Items(heard, "box departs", "box arrives");
        }

        public static void AnExceptionTakesBackTheActionAndIsThrownAgain(World world)
        {
            var (before, thrown) = (world.Hash, new TimeoutException("ours"));
            world.AddRule(Stage.After, new RuleDef { Effect = (_, _) => throw thrown });
            var caught = Expect.Throws<TimeoutException>(() => world.Transact(w => w.Play("take", "lamp")));
            Expect.Equal(thrown, caught);
            Expect.Equal((before, 0L), (world.Hash, world.TransactionDepth));
        }

        public static void AnExceptionThatACallbackCatchesGoesNoFurther(World world)
        {
            world.Transact(w =>
            {
                Expect.Throws<TimeoutException>(() => w.Transact(_ => throw new TimeoutException()));
                w.Tag("lamp", "safe");
            });
            Expect.That(world.HasTag("lamp", "safe"));
        }

        public static void AnExceptionIsThrownEvenWhereTheLibraryGoesOn(World world)
        {
            using var pack = Pack.New("p", "1");
            pack.AddSystem("bad", new SystemDef(), (_, _) => throw new UnreadableException());
            pack.AddSystem("good", new SystemDef(), (w, _) => w.Tag("lamp", "ticked"));
            world.Install(pack);
            Expect.Throws<UnreadableException>(() => world.Tick());
            Expect.That(world.HasTag("lamp", "ticked"));

            world.SetLog(_ => throw new TimeoutException());
            Expect.Equal(2, Expect.Throws<AggregateException>(() => world.Tick()).InnerExceptions.Count);
        }

        public static void ATurnStandsThoughASystemThrows(World world)
        {
            using var pack = Pack.New("p", "1");
            pack.AddSystem("bad", new SystemDef(), (_, _) => throw new TimeoutException());
            world.Install(pack);
            world.Checkpoint();
            Expect.Throws<TimeoutException>(() => world.Play("take", "lamp"));
            Expect.Equal(world.Player, world["lamp"].Location);
            world.Undo();
            Expect.Equal("Hall", world["lamp"].Location.Name);
        }

        public static void APackFileIsReadThroughAnEnginesPath()
        {
            var files = new Dictionary<string, string>
            {
                ["res://a.world.json"] = "{'diorama': 1, 'packs': ['zones/b.pack.json'], 'entities': []}",
                ["res://zones/b.pack.json"] = "{'diorama_pack': 1, 'pack': 'b', 'version': '1'}",
            };
            byte[] Read(string file) => Encoding.UTF8.GetBytes(files[file].Replace('\'', '"'));
            using var world = World.Open(new WorldDef { File = "res://a.world.json", ReadFile = Read });
            Expect.That(world.Packs().Contains("b"));
        }

        public static void AnExceptionCancelsASearch(World world)
        {
            var def = new ExploreDef { Won = _ => false, Progress = (_, _) => throw new TimeoutException() };
            Expect.Throws<TimeoutException>(() => world.Explore(def));
        }

        public static void ACheckCannotWrite(World world)
        {
            world.AddRule(Stage.Before, new RuleDef
            {
                Check = (w, _) =>
                {
                    w.Tag("lamp", "sly");
                    return null;
                },
            });
            Expect.Fails(Status.Busy, () => world.Play("take", "lamp"));
        }

        sealed class UnreadableException : Exception
        {
            public override string Message => throw new InvalidOperationException();
        }
    }
}
