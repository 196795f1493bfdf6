using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Diorama;

/// <summary>An object of the native library. Once it is disposed of, using it throws.</summary>
public abstract class NativeObject : IDisposable
{
    private protected NativeObject(IntPtr address, bool owns, Func<IntPtr, Status> free) =>
        Handle = new NativeHandle(address, owns, free);

    /// <summary>Its address, for the calls of <see cref="Native.C"/>.</summary>
    public SafeHandle Handle { get; }

    internal bool IsDisposed { get; private set; }

    /// <summary>Frees it now or, if a call is using it, when that returns.</summary>
    public void Dispose()
    {
        if (IsDisposed) return;
        Finish();
        IsDisposed = true;
        Handle.Dispose();
        GC.SuppressFinalize(this);
    }

    /// <summary>The part of disposing that may throw, and so leave the object as it was.</summary>
    private protected virtual void Finish() { }

    /// <summary>It and the world were arguments or results of one call.</summary>
    internal virtual void UsedWith(World world) { }
}

internal sealed class NativeHandle : SafeHandle
{
    // What the library refused to free inside a callback.
    [ThreadStatic]
    private static Stack<NativeHandle>? s_postponed;

    private readonly Func<IntPtr, Status> _free;

    internal NativeHandle(IntPtr address, bool owns, Func<IntPtr, Status> free)
        : base(IntPtr.Zero, owns)
    {
        _free = free;
        SetHandle(address);
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    internal static void FreePostponed()
    {
        while (s_postponed?.Count > 0) s_postponed.Pop().Dispose();
    }

    protected override bool ReleaseHandle()
    {
        var status = _free(handle);
        if (status != Status.Busy || !Call.IsAnyRunning) return status == Status.Ok;
        (s_postponed ??= new()).Push(new NativeHandle(handle, owns: true, _free));
        return true;
    }
}
