using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Diorama.Tests
{
    static class WorldTests
    {
        public static void AMoveByNameSurvivesASave(World world)
        {
            world.Rename("lamp", "lanterne à huile 🕯");
            world["lamp"].MoveTo("CHEST");
            world.Save("灯台.save");
            using var fromFile = World.Open("灯台.save");
            using var fromBytes = World.Open(world.SaveMemory());
            Expect.Equal("chest", fromFile["lanterne à huile 🕯"].Location.Name);
            Expect.Equal(world.Hash, fromBytes.Hash);
        }

        public static void ALoadEndsTheOldHandles(World world)
        {
            var (lamp, save) = (world["lamp"], world.SaveMemory());
            lamp.MoveTo(null);
            Expect.That(lamp.Location.IsNone);
            world.Load(save);
            Expect.Equal("Hall", world["lamp"].Location.Name);
            Expect.Fails(Status.NotFound, () => _ = lamp.Name);
            Expect.Equal("gone", lamp.ToString());
        }

        public static void ProgressIsRestoredOntoAnotherEdition(World world)
        {
            world.Play("take", "lamp");
            world.Move("idol", "chest");
            var source = File.ReadAllText(Runner.Manor).Replace("brass lamp", "tin lamp");
            using var patched = World.Open(Encoding.UTF8.GetBytes(source));
            var report = patched.Restore(world.SaveProgressMemory());
            Expect.Equal("1", report["edition"].AsString);
            Expect.Equal(patched.Player, patched["tin lamp"].Location);
            Expect.Fails(Status.BadSave, () => patched.Restore(Array.Empty<byte>()));
        }

        public static void ATurnSaysWhatHappened(World world)
        {
            world.DefineRules(@"{'verbs': {'rub': {'thing': 'reached', 'say': 'It gleams.'}},
                'rules': [{'id': 'genie', 'after': 'rub', 'then': [{'end': 'won'}]}]}".Replace('\'', '"'));
            var refused = world.Play("go", word: "north");
            Expect.Equal((false, "shut", world["oak door"]), (refused.Allowed, refused.Reason, refused.Subject));
            Expect.That(world.Wait().TookTime);

            world.Checkpoint();
            var turn = world.Play("rub", "lamp");
            Expect.Items(turn.Said, "It gleams.");
            Expect.Items(turn.Fired, "genie");
            Expect.Equal(true, turn.Ending?.Won);
            world.Undo();
            Expect.That(world.Play("take", "lamp").Allowed);
        }

        public static void AListMayBeLongerThanTheFirstGuess(World world)
        {
            var pebble = new EntityDef { Name = "pebble", Parent = "box" };
            var made = Enumerable.Range(0, 200).Select(_ => world.CreateFrom(pebble)).ToArray();
            Expect.Items(world["box"].Contents(), made);
        }

        public static void AValueComesBackTheSame(World world)
        {
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "−");
            CultureInfo.CurrentCulture = culture;
            Value Back(Value value)
            {
                world["idol"].Set("notes", "v", value);
                return world["idol"].Get("notes", "v");
            }

            Expect.Equal(long.MinValue, Back(long.MinValue).AsInt);
            Expect.Equal(Kind.Float, Back(3.0).Kind);
            foreach (var number in new[] { 0.1 + 0.2, -1e-300, 1e22 }) Expect.Equal(number, Back(number).AsFloat);
            Expect.Equal("a\0\"b\\\n 🕯", Back("a\0\"b\\\n 🕯").AsString);
            var keys = Value.Map(("a\0b", 1), ("a\0c", 2), ("", 3));
            Expect.Equal(keys, Back(keys));
            Expect.Equal("lamp", Back(Value.Map(("$entity", "lamp")))["$entity"].AsString);
            var nested = Back(Value.Map(("é", Value.List(true, Value.Null, world["lamp"]))))["é"];
            Expect.Items(nested.Items.Select(item => item.Kind), Kind.Bool, Kind.Null, Kind.Entity);
            Expect.Equal("brass lamp", nested[2].AsEntity.Name);
            Expect.That(nested[3]["none"].IsNull);
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        }

        public static void ValuesAreComparedByContent(World world)
        {
            var list = Value.List(1, "two", 0.0, world["lamp"]);
            world.SetVariableValue("v", Value.Map(("z", list), ("a", true)));
            using var fork = world.Fork();
            var (read, made) = (fork.Variable("v"), Value.Map(("z", list), ("a", true)));
            Expect.That(read == made && read.GetHashCode() == made.GetHashCode());
            Expect.That(read["z"][0] == 1 && read["z"][1] == "two" && read["z"][3] == world["lamp"]);
            Expect.That(read["z"][0] != 1.0 && read["z"][0] != true && read["z"] != Value.List(1));
            Expect.That(Value.Map(("a", Value.Null)) != Value.Map(("b", Value.Null)));
            Expect.That(read["none"] == null && read != null);
        }

        public static void ABadArgumentIsRefused(World world)
        {
            var before = world.Hash;
            Expect.Throws<ArgumentException>(() => world.Rename("lamp", "cut\0short"));
            Expect.Throws<ArgumentException>(() => world.Rename("lamp", "\ud800"));
            Expect.Throws<ArgumentException>(() => world.LimitHistory(-1, 0));
            Expect.Throws<ArgumentException>(() => world.DefineType("vehicle", 'é'));
            Expect.Throws<ArgumentNullException>(() => World.Open((byte[])null!));
            foreach (var bad in new[] { double.NaN, Value.Map(("a", Value.List(double.PositiveInfinity))) })
            {
                var error = Expect.Throws<DioramaException>(() => world.SetVariableValue("v", bad));
                Expect.Equal((Status.InvalidValue, "a float must be finite"), (error.Status, error.Message));
            }
            Expect.Fails(Status.BadRequest, () => world.Rename("lamp", null!));
            Expect.Fails(Status.BadRequest, () => world.Install(null!));
            Expect.Fails(Status.BadRequest, () => world.Transact(null!));
            Expect.Fails(Status.Ambiguous, () => world.Move("coin", "box"));
            Expect.Fails(Status.InvalidValue, () => world["idol"].Set("cursed", "power", "much"));
            Expect.Fails(Status.NotFound, () => _ = Entity.None.Name);
            Expect.Equal(before, world.Hash);
        }

        public static void AnErrorHasItsPlace()
        {
            var source = Encoding.UTF8.GetBytes("{\"diorama\": 1,\n  oops}");
            var error = Expect.Throws<DioramaException>(() => World.Open(source));
            Expect.Equal((Status.BadSave, 2, 3), (error.Status, error.Line, error.Column));
        }

        public static void ADefKeepsTheDefaultsThatItDoesNotSet(World usual)
        {
            Value report = default;
            var limits = new Limits { Entities = 18 };
            var def = new WorldDef { File = Runner.Manor, Limits = limits, Report = one => report = one };
            using var world = World.Open(def);
            Expect.Equal("source", report["format"].AsString);
            Expect.Equal(usual.Limits().Nesting, world.Limits().Nesting);
            Expect.Fails(Status.Limit, () => world.Create("one too many"));
        }

        public static void RecordsCrossBothWays(World world)
        {
            var take = world.PossibleActions(world.Player)
                .First(one => one.Verb == "take" && one.Thing == world["lamp"]);
            Expect.Equal("take(you, lamp)", world.FormatAction(take));
            Expect.That(world.Perform(take).Allowed);
            Expect.Equal("shut", world.Perform(new StoryAction("go", world.Player, word: "north")).Reason);
            Expect.Equal(world["oak door"], world.WayFrom("Hall", "north").Door);
            Expect.Equal(world["Hall"], world.Survey(world.Player).Place);
            Expect.Equal(world["map"], world.MatchNounAmong(world["chest"].Contents(), "map").Single().Thing);
        }

        public static void TheFeedAdvancesItsCursor(World world)
        {
            var cursor = world.OpenFeed();
            world.Move("lamp", "box");
            Expect.Equal(world["box"], world.ReadFeed(ref cursor).Items.Single()["to"].AsEntity);
            Expect.Equal(0, world.ReadFeed(ref cursor).Items.Count);
        }

        public static void ADiffHasTheEntitiesOfTheLaterWorld(World world)
        {
            using var later = world.Fork();
            later.Rename("lamp", "lantern");
            Expect.Equal("lantern", world.Diff(later)[0]["entity"].AsEntity.Name);
        }

        public static void ADocumentsEntitiesOutliveItsEdits()
        {
            using var document = Document.Open(new WorldDef { File = Runner.Manor });
            var node = document.Find("lamp");
            var lamp = document.EntityAt(node);
            Expect.Equal(node, document.Node(lamp));
            document.Rename(node, "lantern");
            using var world = document.ForkWorld();
            Expect.Equal(("brass lamp", "lantern"), (lamp.Name, world?["lamp"].Name));
        }

        public static void AParcelGoesThroughAnInbox(World world)
        {
            using var other = world.NewLike();
            using Zone here = Zone.New("here"), there = Zone.New("there");
            using var inbox = Inbox.New();
            Expect.Equal(null, inbox.Take());
            inbox.Post(here.Send(world, "chest", "there"));
            Expect.Equal("map", there.Receive(other, inbox.Take()).Contents().Single().Name);
        }

        public static void AreasActOnTheirWorld()
        {
            using var world = TestCalls.Build("Cell: room\n  Ann: actor\n  gem");
            world.Test.ExpectDone("take(Ann, gem)");
            Expect.Fails(Status.Expectation, () => world.Test.ExpectLocation("gem", "Cell"));
        }

        public static void AResolvedFieldMakesNoGarbage(World world)
        {
            var (lamp, lit) = (world["lamp"], world.ResolveField("light", "lit"));
            long Garbage()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                for (var count = 0; count < 1000; count++) world.WriteBool(lamp, lit, !world.ReadBool(lamp, lit));
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            Garbage();
            Expect.Equal(0, Garbage());
        }
    }
}
