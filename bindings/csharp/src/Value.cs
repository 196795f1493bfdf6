using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Linq;
using Diorama.Native;

namespace Diorama;

/// <summary>
/// An immutable copy of what a field, a variable or a report holds: the kinds of JSON, and entities.
/// As in C, reading it as another kind gives false, 0, "" or nothing, so reads can be chained.
/// </summary>
public readonly struct Value : IEquatable<Value>
{
    private static readonly ReadOnlyDictionary<string, Value> s_noMembers = new(new Dictionary<string, Value>());

    // A bool, an int, a float's bits or an entity's handle.
    private readonly long _bits;
    // A string, a list, a map or an entity's world.
    private readonly object? _object;

    private Value(Kind kind, long bits, object? content) => (Kind, _bits, _object) = (kind, bits, content);

    /// <summary>The null value, which is also the default.</summary>
    public static Value Null => default;

    /// <summary>Which kind it is.</summary>
    public Kind Kind { get; }

    /// <summary>Whether it is the null value.</summary>
    public bool IsNull => Kind == Kind.Null;

    /// <summary>The bool, or false.</summary>
    public bool AsBool => Kind == Kind.Bool && _bits != 0;

    /// <summary>The int, or 0.</summary>
    public long AsInt => Kind == Kind.Int ? _bits : 0;

    /// <summary>The float or the int, or 0.</summary>
    public double AsFloat => Kind == Kind.Float ? BitConverter.Int64BitsToDouble(_bits) : AsInt;

    /// <summary>The string, or "".</summary>
    public string AsString => _object as string ?? "";

    /// <summary>The entity, or none.</summary>
    public Entity AsEntity => Kind == Kind.Entity ? new((World?)_object, (ulong)_bits) : default;

    /// <summary>A list's items.</summary>
    public IReadOnlyList<Value> Items => _object as IReadOnlyList<Value> ?? Array.Empty<Value>();

    /// <summary>A map's entries.</summary>
    public IReadOnlyDictionary<string, Value> Members =>
        _object as IReadOnlyDictionary<string, Value> ?? s_noMembers;

    /// <summary>A list's item, or the null value.</summary>
    public Value this[int index] => index >= 0 && index < Items.Count ? Items[index] : default;

    /// <summary>A map's value for that key, or the null value.</summary>
    public Value this[string key] => Members.TryGetValue(key, out var found) ? found : default;

    /// <summary>A bool.</summary>
    public static implicit operator Value(bool flag) => new(Kind.Bool, flag ? 1 : 0, null);

    /// <summary>An int.</summary>
    public static implicit operator Value(long number) => new(Kind.Int, number, null);

    /// <summary>A float.</summary>
    public static implicit operator Value(double number) =>
        new(Kind.Float, BitConverter.DoubleToInt64Bits(number), null);

    /// <summary>A string, or the null value.</summary>
    public static implicit operator Value(string? text) => text is null ? default(Value) : new(Kind.String, 0, text);

    /// <summary>An entity, or for none the null value.</summary>
    public static implicit operator Value(Entity entity) =>
        entity.IsNone ? default(Value) : new(Kind.Entity, (long)entity.Handle, entity.Source);

    /// <summary>Whether they are the same, at every depth. An int never equals a float.</summary>
    public static bool operator ==(Value left, Value right) => left.Equals(right);

    /// <summary>Whether they differ, at any depth.</summary>
    public static bool operator !=(Value left, Value right) => !left.Equals(right);

    /// <summary>A list of those items.</summary>
    public static Value List(params Value[] items) => new(Kind.List, 0, Array.AsReadOnly(items.ToArray()));

    /// <summary>A map of those entries.</summary>
    public static Value Map(params (string Key, Value Value)[] entries)
    {
        var members = entries.ToDictionary(one => one.Key, one => one.Value);
        return new(Kind.Map, 0, new ReadOnlyDictionary<string, Value>(members));
    }

    /// <inheritdoc/>
    public bool Equals(Value other) => Kind == other.Kind && Kind switch
    {
        Kind.Float => AsFloat.Equals(other.AsFloat),
        Kind.String => AsString == other.AsString,
        Kind.List => Items.SequenceEqual(other.Items),
        Kind.Map => Members.Count == other.Members.Count
            && Members.All(one => other.Members.TryGetValue(one.Key, out var found) && found == one.Value),
        _ => _bits == other._bits,
    };

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Value other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => Kind switch
    {
        // The two zeros are equal, though their bits differ.
        Kind.Float => AsFloat == 0 ? 0 : AsFloat.GetHashCode(),
        Kind.String => AsString.GetHashCode(),
        Kind.List => Items.Aggregate(1, (hash, item) => (hash * 31) + item.GetHashCode()),
        Kind.Map => Members.Aggregate(2, (hash, one) => hash ^ (one.Key.GetHashCode() + one.Value.GetHashCode())),
        _ => _bits.GetHashCode(),
    };

    /// <summary>Like JSON, with each entity described. It is for people to read.</summary>
    public override string ToString() => ValueWriter.Json(this, entity => entity.ToString());

    internal static unsafe Value FromC(Call call, IntPtr value)
    {
        switch (C.dio_value_kind(value))
        {
            case Kind.Bool: return C.dio_value_bool(value) != 0;
            case Kind.Int: return C.dio_value_int(value);
            case Kind.Float: return C.dio_value_float(value);
            case Kind.Entity: return call.EntityOf(C.dio_value_entity(value));
            case Kind.String:
                return Conversions.Utf8.GetString(C.dio_value_string(value), (int)C.dio_value_string_size(value));
            case Kind.List: return List(ItemsOf(call, value));
            case Kind.Map: return MapOf(call, value);
            default: return default;
        }
    }

    private static Value[] ItemsOf(Call call, IntPtr value)
    {
        var items = new Value[(int)C.dio_value_count(value)];
        for (var at = 0; at < items.Length; at++) items[at] = FromC(call, C.dio_value_at(value, (nuint)at));
        return items;
    }

    private static unsafe Value MapOf(Call call, IntPtr value)
    {
        var members = new Dictionary<string, Value>();
        for (nuint at = 0; at < C.dio_value_count(value); at++)
        {
            var key = Conversions.Utf8.GetString(C.dio_value_key_at(value, at), (int)C.dio_value_key_size_at(value, at));
            members[key] = FromC(call, C.dio_value_at(value, at));
        }
        return new(Kind.Map, 0, new ReadOnlyDictionary<string, Value>(members));
    }
}
