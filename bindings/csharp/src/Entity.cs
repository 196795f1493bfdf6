using System;

namespace Diorama;

/// <summary>
/// A room, a thing or an actor, and the world in which it is read. It equals the same entity in any
/// fork. Reading one that is none, or has been removed, throws.
/// </summary>
public readonly struct Entity : IEquatable<Entity>
{
    internal World? Source { get; }

    /// <summary>The entity with that handle, as it is in that world.</summary>
    public Entity(World? world, ulong handle) => (Source, Handle) = (world, handle);

    /// <summary>No entity; as a place, nowhere.</summary>
    public static Entity None => default;

    /// <summary>Its <c>dio_entity</c>. It is not saved: an ID or a key is.</summary>
    public ulong Handle { get; }

    /// <summary>The world that gave it.</summary>
    public World World => Source ?? throw new DioramaException(Status.NotFound, "there is no entity");

    /// <summary>Whether it is <see cref="None"/>.</summary>
    public bool IsNone => Handle == 0;

    /// <summary>False if it is none, or has been removed.</summary>
    public bool Exists => Source is not null && Source.Exists(this);

    /// <summary>What files call it, such as "i01".</summary>
    public string Id => Checked.Id(this);

    /// <summary>The author's name for it, or "".</summary>
    public string Key => Checked.Key(this);

    /// <summary>The player's name for it.</summary>
    public string Name => Checked.Name(this);

    /// <summary>What holds it, or none.</summary>
    public Entity Location => Checked.Location(this);

    // The C API's plain questions would answer "" or none.
    private World Checked
    {
        get
        {
            World.CheckEntity(this);
            return World;
        }
    }

    /// <summary>Whether they are the same entity.</summary>
    public static bool operator ==(Entity left, Entity right) => left.Equals(right);

    /// <summary>Whether they are different entities.</summary>
    public static bool operator !=(Entity left, Entity right) => !left.Equals(right);

    /// <summary>What it holds directly, in order.</summary>
    public Entity[] Contents() => World.Contents(this);

    /// <summary>Moves it, under no rule of any story.</summary>
    public void MoveTo(EntityRef place) => World.Move(this, place);

    /// <summary>Whether it has the trait.</summary>
    public bool Has(string trait) => Checked.Has(this, trait);

    /// <summary>A field, or a path such as "exits/north/to". With neither, all fields.</summary>
    public Value Get(string trait, string path = "") => World.GetValue(this, trait, path);

    /// <summary>Writes a field or a path, if the trait's schema allows the value.</summary>
    public void Set(string trait, string path, Value value) => World.SetValue(this, trait, path, value);

    /// <inheritdoc/>
    public bool Equals(Entity other) => Handle == other.Handle;

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Entity other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => Handle.GetHashCode();

    /// <summary>As messages have it: "brass lamp (i01)".</summary>
    public override string ToString() =>
        IsNone ? "none" : Source is { IsDisposed: false } && Exists ? Source.Describe(this) : "gone";
}

/// <summary>An argument that is an <see cref="Entity"/>, or its key, ID or name, or null for none.</summary>
public readonly struct EntityRef
{
    private EntityRef(ulong handle, string? reference) => (Handle, Reference) = (handle, reference);

    internal ulong Handle { get; }

    internal string? Reference { get; }

    /// <summary>That entity.</summary>
    public static implicit operator EntityRef(Entity entity) => new(entity.Handle, null);

    /// <summary>The entity that <see cref="World.Find"/> gives when the call is made.</summary>
    public static implicit operator EntityRef(string? reference) => new(0, reference);
}
