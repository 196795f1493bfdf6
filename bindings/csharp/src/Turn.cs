using System.Collections.Generic;
using System.Linq;

namespace Diorama;

/// <summary>What happened in <see cref="World.Play"/> or <see cref="World.Start"/>.</summary>
public sealed class Turn
{
    /// <summary>From what <see cref="World.PlayTurn"/> or <see cref="World.BeginStory"/> gives.</summary>
    public Turn(Value turn)
    {
        Allowed = turn["allowed"].AsBool;
        Reason = turn["reason"].AsString;
        Subject = turn["subject"].AsEntity;
        Other = turn["other"].AsEntity;
        Failed = turn["failed"].AsString;
        TookTime = turn["took_time"].AsBool;
        Events = turn["events"].Items.Select(one => new TurnEvent(one)).ToArray();
        Ending = turn["ending"].IsNull ? null : new Ending(turn["ending"]);
        Failures = turn["failures"].Items;
    }

    /// <summary>False if the action was refused.</summary>
    public bool Allowed { get; }

    /// <summary>The code of a refusal, such as "locked", or else "".</summary>
    public string Reason { get; }

    /// <summary>What a refusal is about, or none.</summary>
    public Entity Subject { get; }

    /// <summary>A second entity that a refusal is about, or none.</summary>
    public Entity Other { get; }

    /// <summary>The code of a rule's <c>fail</c>, if the action was allowed but did not succeed; or "".</summary>
    public string Failed { get; }

    /// <summary>Whether the rules for each turn ran, and the clock ticked.</summary>
    public bool TookTime { get; }

    /// <summary>What happened, in order.</summary>
    public IReadOnlyList<TurnEvent> Events { get; }

    /// <summary>Null unless the story has ended.</summary>
    public Ending? Ending { get; }

    /// <summary>Timers and systems that failed, and were taken back.</summary>
    public IReadOnlyList<Value> Failures { get; }

    /// <summary>What rules said, in order.</summary>
    public IEnumerable<string> Said => Events.Where(one => one.Kind == "say").Select(one => one.Text);

    /// <summary>The names of the rules that fired, in order.</summary>
    public IEnumerable<string> Fired => Events.Where(one => one.Kind == "rule").Select(one => one.Rule);
}

/// <summary>A rule fired or said something, or a chance came up.</summary>
public sealed class TurnEvent
{
    private readonly Value _members;

    internal TurnEvent(Value members) => _members = members;

    /// <summary>"rule", "say" or "chance".</summary>
    public string Kind => _members["kind"].AsString;

    /// <summary>The part of the turn, such as "before" or "each_turn".</summary>
    public string Stage => _members["stage"].AsString;

    /// <summary>The name of the rule that was running.</summary>
    public string Rule => _members["rule"].AsString;

    /// <summary>What was said, or the chance's name.</summary>
    public string Text => _members["text"].AsString;

    /// <summary>What the text is about.</summary>
    public IEnumerable<Entity> Entities => _members["entities"].Items.Select(one => one.AsEntity);
}

/// <summary>How a story ended.</summary>
public sealed class Ending
{
    internal Ending(Value members) => (Won, Name) = (members["won"].AsBool, members["name"].AsString);

    /// <summary>Whether the player won.</summary>
    public bool Won { get; }

    /// <summary>The author's name for this ending, or "".</summary>
    public string Name { get; }
}
