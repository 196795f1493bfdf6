using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Diorama.Native;

namespace Diorama;

/// <summary>
/// One call of the C API, or one callback from it, and all that it holds while it runs. Each thread
/// has a stack of these, which are used again so that a call makes no garbage of its own.
/// </summary>
internal sealed partial class Call : IDisposable
{
    // The innermost that is running on this thread, or else an idle one at the stack's bottom.
    [ThreadStatic]
    private static Call? s_current;

    private readonly Call? _outer;
    private readonly List<NativeObject> _objects = new();
    private readonly List<(Action<IntPtr> Free, IntPtr Address)> _temporaries = new();
    private readonly List<Exception> _deferred = new();
    private Call? _inner;
    private bool _failedByCallback;
    private Callbacks? _callbacks;
    private World? _world;
    private World? _lent;
    private Action<Value>? _receiveReport;
    private IntPtr _report;
    // What a callback of this call last gave, which the library copies once that has returned.
    private IntPtr _gift;

    private Call(Call? outer) => _outer = outer;

    private static Call Current => s_current ??= new Call(null);

    internal static bool IsAnyRunning => s_current?._outer is not null;

    internal static Call Begin()
    {
        var outer = Current;
        return s_current = outer._inner ??= new Call(outer);
    }

    /// <summary>Throws unless the status is Ok.</summary>
    internal void Check(Status status)
    {
        if (status == Status.Ok) return;
        if (!_failedByCallback) _deferred.Add(DioramaException.Latest(status));
        ThrowDeferred();
    }

    /// <summary>Ends a call that worked, though one of its callbacks may have thrown.</summary>
    internal void End()
    {
        if (_receiveReport is not null) _receiveReport(TakeValue(Marshal.ReadIntPtr(_report)));
        ThrowDeferred();
    }

    public void Dispose()
    {
        foreach (var (free, address) in _temporaries) free(address);
        Marshal.FreeHGlobal(_gift);
        _callbacks?.LetGo();
        _lent?.Dispose();
        foreach (var one in _objects)
        {
            if (_world is not null) one.UsedWith(_world);
            one.Handle.DangerousRelease();
        }
        _temporaries.Clear();
        _objects.Clear();
        _deferred.Clear();
        (_failedByCallback, _gift) = (false, IntPtr.Zero);
        (_callbacks, _world, _lent, _receiveReport) = (null, null, null, null);
        s_current = _outer;
        if (!IsAnyRunning) NativeHandle.FreePostponed();
    }

    /// <summary>
    /// Takes what a callback threw, which must not unwind through C. The call that ran the callback
    /// throws it again.
    /// </summary>
    internal static void Defer(Exception error)
    {
        if (IsAnyRunning) Current._deferred.Add(error);
    }

    /// <summary>Defers it, and gives the status with which its callback fails.</summary>
    internal static unsafe Status FailWith(Exception error)
    {
        Defer(error);
        Current._failedByCallback = true;
        var status = (error as DioramaException)?.Status ?? Status.Cancelled;
        fixed (byte* message = Conversions.MessageOf(error))
        {
            return C.dio_fail(status == Status.Ok ? Status.Cancelled : status, message);
        }
    }

    private void ThrowDeferred()
    {
        if (_deferred.Count > 1) throw new AggregateException(_deferred);
        if (_deferred.Count == 1) ExceptionDispatchInfo.Capture(_deferred[0]).Throw();
    }

    /// <summary>Keeps it from being freed until the call ends.</summary>
    internal IntPtr Address(NativeObject? given)
    {
        if (given is null) return IntPtr.Zero;
        if (given.IsDisposed) throw new ObjectDisposedException(given.GetType().Name);
        var added = false;
        given.Handle.DangerousAddRef(ref added);
        _objects.Add(given);
        // Of two worlds, the call's entities are those of the second.
        _world = given as World ?? _world;
        return given.Handle.DangerousGetHandle();
    }

    internal T Adopt<T>(T made) where T : NativeObject
    {
        Address(made);
        return made;
    }

    internal unsafe World? Fork(IntPtr borrowed)
    {
        if (borrowed == IntPtr.Zero) return null;
        IntPtr fork;
        Check(C.dio_fork(borrowed, &fork));
        return Adopt(new World(fork));
    }

    /// <summary>The caller's own world, or else one that ends with this callback.</summary>
    internal World Lend(IntPtr address)
    {
        for (var call = _outer; call is not null; call = call._outer)
        {
            if (call._world?.Handle.DangerousGetHandle() == address) return _world = call._world;
        }
        return _world = _lent = new World(address, owns: false);
    }

    internal IntPtr User => (_callbacks ??= new Callbacks()).User;

    internal IntPtr Callback(string name, Delegate? function, IntPtr trampoline)
    {
        if (function is null) return IntPtr.Zero;
        (_callbacks ??= new Callbacks()).Add(name, function);
        return trampoline;
    }

    /// <summary>The world of the call's entities. A document's is forked only if needed.</summary>
    private World? Home => _world ??= (_objects.Find(one => one is Document) as Document)?.ForkWorld();

    internal ulong HandleOf(EntityRef entity) =>
        entity.Reference is null ? entity.Handle : RequiredHome.Find(entity.Reference).Handle;

    internal Entity EntityOf(ulong handle) => new(handle == 0 ? _world : Home, handle);

    private World RequiredHome =>
        Home ?? throw new ArgumentException("This call has no world, so it can take no entity.");
}
