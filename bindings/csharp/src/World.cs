using System;
using System.Collections.Generic;

namespace Diorama;

/// <remarks>One thread at a time may use it.</remarks>
public sealed partial class World
{
    internal HashSet<Store> Stores { get; } = new();

    /// <summary>The entity with that key, else ID, else name.</summary>
    public Entity this[string reference] => Find(reference);

    /// <summary>Opens a file that is a source, a save or a legacy save.</summary>
    public static World Open(string file) => Open(new WorldDef { File = Required(file) });

    /// <summary>Opens the content of such a file, such as a Unity TextAsset's bytes.</summary>
    public static World Open(byte[] content) => Open(new WorldDef { Source = Required(content) });

    /// <summary>Becomes what <see cref="SaveMemory"/> saved. Find its entities again afterwards.</summary>
    public void Load(byte[] save) => Load(new WorldDef { Source = Required(save) });

    /// <summary>
    /// Restores what <see cref="SaveProgressMemory"/> saved, from this edition of the story or any
    /// other. It gives the report that <see cref="RestoreDef.Report"/> describes.
    /// </summary>
    public Value Restore(byte[] progress)
    {
        Value report = default;
        Restore(new RestoreDef { Source = Required(progress), Report = given => report = given });
        return report;
    }

    /// <summary>Runs the rules for the start of play, unless that has been done.</summary>
    /// <param name="luck">The chances that come up. With null, the world's generator decides.</param>
    public Turn Start(IEnumerable<string>? luck = null) => new(BeginStory(Lines(luck)));

    /// <summary>Plays one turn as the player. Call <see cref="Checkpoint"/> first to allow undo.</summary>
    /// <param name="verb">Such as "take" or "go".</param>
    /// <param name="thing">What the verb acts on.</param>
    /// <param name="other">The second noun, such as the key for "unlock".</param>
    /// <param name="word">A direction, a topic, or one of the verb's words.</param>
    /// <param name="luck">The chances that come up. With null, the world's generator decides.</param>
    public Turn Play(
        string verb,
        EntityRef thing = default,
        EntityRef other = default,
        string word = "",
        IEnumerable<string>? luck = null) =>
        new(PlayTurn(new StoryAction(verb, Player, Resolve(thing), Resolve(other), word), Lines(luck)));

    /// <summary>Lets one turn pass, with no action.</summary>
    /// <param name="luck">The chances that come up. With null, the world's generator decides.</param>
    public Turn Wait(IEnumerable<string>? luck = null) => new(PlayTurn(null, Lines(luck)));

    private Entity Resolve(EntityRef entity) =>
        entity.Reference is null ? new(this, entity.Handle) : Find(entity.Reference);

    private static string? Lines(IEnumerable<string>? names) => names is null ? null : string.Join("\n", names);

    // In a def, null would mean an empty world.
    private static T Required<T>(T? given) where T : class =>
        given ?? throw new ArgumentNullException(nameof(given), "A file or its content is needed.");
}
