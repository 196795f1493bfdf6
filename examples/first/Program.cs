// A whole game in one file. Run it beside orchard.world.json.

using System;
using System.Linq;
using Diorama;

static class Program
{
    public static void Main()
    {
        using var world = World.Open("orchard.world.json");
        Narrate(world.Start());
        Look(world);
        while (true)
        {
            Console.Write("\n> ");
            var words = (Console.ReadLine() ?? "quit").Split(' ', StringSplitOptions.RemoveEmptyEntries);
            if (words.Length == 0) continue;
            if (words[0] == "quit") return;
            try
            {
                Obey(world, words);
            }
            catch (DioramaException error)
            {
                Console.WriteLine(error.Message);
            }
        }
    }

    static void Obey(World world, string[] words)
    {
        switch (words[0])
        {
            case "look":
                Look(world);
                break;
            case "undo":
                world.Undo();
                Look(world);
                break;
            case "save":
                world.SaveProgress("orchard.save");
                Console.WriteLine("Saved.");
                break;
            case "restore":
                world.Restore(new RestoreDef { File = "orchard.save" });
                Look(world);
                break;
            default:
                Play(world, words);
                break;
        }
    }

    // `words` is "go north", "take key" or "unlock gate with key".
    static void Play(World world, string[] words)
    {
        var verb = words[0];
        var direction = verb == "go" && words.Length > 1 ? words[1] : "";
        var thing = verb != "go" && words.Length > 1 ? FindNoun(world, words[1]) : Entity.None;
        var other = verb != "go" && words.Length > 3 ? FindNoun(world, words[3]) : Entity.None;

        world.Checkpoint();
        Turn turn;
        try
        {
            turn = world.Play(verb, thing, other, direction);
        }
        catch (DioramaException)
        {
            world.Undo(); // Drops the checkpoint, since nothing happened.
            throw;
        }

        Narrate(turn);
        if (!turn.Allowed)
        {
            if (!turn.Said.Any()) Console.WriteLine($"You can't: {turn.Reason}.");
            world.Undo();
        }
        else if (turn.Ending != null) Console.WriteLine(turn.Ending.Won ? "You have won!" : "You have lost.");
        else if (verb == "go") Look(world);
        else if (!turn.Said.Any()) Console.WriteLine("Done.");
    }

    static Entity FindNoun(World world, string word)
    {
        var things = world.ResolveNoun(world.Player, word);
        if (things.Length == 0) throw new DioramaException(Status.NotFound, "You see no such thing.");
        if (things.Length > 1) throw new DioramaException(Status.Ambiguous, "Which one do you mean?");
        return things[0];
    }

    static void Look(World world)
    {
        Console.WriteLine(world.RoomOf(world.Player).Name);
        foreach (var thing in world.Scope(world.Player))
        {
            Console.WriteLine($"  {thing.Name}{(world.Encloses(world.Player, thing) ? " (carried)" : "")}");
        }
    }

    static void Narrate(Turn turn)
    {
        foreach (var text in turn.Said) Console.WriteLine(text);
    }
}
