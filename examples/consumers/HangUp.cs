// usage: HangUp WORLD SAVE. Moves a thing by name, saves, and says where the save has it.

using System;
using Diorama;

using (var world = World.Open(args[0]))
{
    world.Move("velvet cloak", "brass hook");
    world.Save(args[1]);
}
using var saved = World.Open(args[1]);
Console.WriteLine(saved["velvet cloak"].Location.Name);
