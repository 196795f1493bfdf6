using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Diorama.Native;

namespace Diorama;

// The conversions that need memory until the call ends.
internal sealed unsafe partial class Call
{
    /// <summary>How many items the first array for a list has room for.</summary>
    internal const int FirstCapacity = 64;

    private static readonly Action<IntPtr> s_freeOurs = Marshal.FreeHGlobal;
    private static readonly Action<IntPtr> s_freeBytes = C.dio_free;
    private static readonly Action<IntPtr> s_freeValue = C.dio_value_free;
    private static readonly Action<IntPtr> s_freeActions = C.dio_actions_free;

    internal void* Allocate(nuint count, int itemSize)
    {
        var memory = Marshal.AllocHGlobal(checked((nint)(count * (nuint)itemSize) + 1));
        _temporaries.Add((s_freeOurs, memory));
        return (void*)memory;
    }

    internal T* Place<T>(T value) where T : unmanaged
    {
        var place = (T*)Allocate(1, sizeof(T));
        *place = value;
        return place;
    }

    internal byte* Text(string? text)
    {
        if (text is null) return null;
        var size = Conversions.Utf8.GetByteCount(text) + 1;
        var utf8 = (byte*)Allocate((nuint)size, 1);
        Conversions.Fill(utf8, size, text);
        return utf8;
    }

    internal IntPtr Bytes(ReadOnlySpan<byte> bytes)
    {
        var copy = Allocate((nuint)bytes.Length, 1);
        bytes.CopyTo(new Span<byte>(copy, bytes.Length));
        return (IntPtr)copy;
    }

    internal byte** Items(IReadOnlyList<string>? texts) => (byte**)Items(texts, one => (IntPtr)Text(one));

    internal IntPtr* Items(IReadOnlyList<Pack>? packs) => Items(packs, Address);

    internal ulong* Items(IReadOnlyList<Entity>? entities) => Items(entities, one => one.Handle);

    private TOut* Items<TIn, TOut>(IReadOnlyList<TIn>? items, Func<TIn, TOut> convert)
        where TOut : unmanaged
    {
        if (items is null) return null;
        var count = items.Count;
        var array = (TOut*)Allocate((nuint)count, sizeof(TOut));
        for (var at = 0; at < count; at++) array[at] = convert(items[at]);
        return array;
    }

    internal IntPtr Pass(Value value)
    {
        ValueWriter.RequireFinite(value);
        var json = ValueWriter.Json(value, entity => new Entity(RequiredHome, entity.Handle).Id);
        IntPtr made;
        Check(C.dio_value_from_json(Address(_world), Text(json), &made));
        _temporaries.Add((s_freeValue, made));
        return made;
    }

    /// <summary>The output for a def's report, which <see cref="End"/> delivers.</summary>
    internal IntPtr* Report(Action<Value>? receive)
    {
        if (receive is null) return null;
        (_report, _receiveReport) = ((IntPtr)Place(IntPtr.Zero), receive);
        return (IntPtr*)_report;
    }

    /// <summary>A callback's output, which has to outlive the callback.</summary>
    internal IntPtr Give(byte[] bytes)
    {
        var gift = Marshal.AllocHGlobal(bytes.Length + 1);
        Marshal.Copy(bytes, 0, gift, bytes.Length);
        Marshal.WriteByte(gift, bytes.Length, 0);
        Marshal.FreeHGlobal(_outer!._gift);
        return _outer._gift = gift;
    }

    internal byte* Give(string text) => (byte*)Give(Conversions.Utf8.GetBytes(Conversions.WithoutNul(text)));

    internal string TakeText(byte* text)
    {
        _temporaries.Add((s_freeBytes, (IntPtr)text));
        return Conversions.Text(text);
    }

    internal byte[] TakeBytes(byte* bytes, nuint size)
    {
        _temporaries.Add((s_freeBytes, (IntPtr)bytes));
        return new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
    }

    internal Value TakeValue(IntPtr value)
    {
        _temporaries.Add((s_freeValue, value));
        return Value.FromC(this, value);
    }

    internal StoryAction[] TakeActions(IntPtr actions)
    {
        _temporaries.Add((s_freeActions, actions));
        var list = new StoryAction[(int)C.dio_actions_count(actions)];
        for (var at = 0; at < list.Length; at++)
        {
            list[at] = StoryAction.FromC(this, *C.dio_actions_at(actions, (nuint)at));
        }
        return list;
    }
}
