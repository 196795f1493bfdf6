using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Diorama.Native;

namespace Diorama;

/// <summary>
/// The delegates that one call gave the library, until it is done with them. C is given only static
/// methods, and as <c>user</c> a handle to this.
/// </summary>
internal sealed class Callbacks
{
    private static readonly dio_release_fn s_release = Release;
    private static readonly IntPtr s_releaseInC = Marshal.GetFunctionPointerForDelegate(s_release);

    private readonly Dictionary<string, Delegate> _byName = new();

    internal Callbacks() => User = GCHandle.ToIntPtr(GCHandle.Alloc(this));

    internal IntPtr User { get; }

    internal static T Find<T>(IntPtr user, string name) where T : Delegate =>
        (T)((Callbacks)GCHandle.FromIntPtr(user).Target)._byName[name];

    internal void Add(string name, Delegate function) => _byName[name] = function;

    /// <summary>From now on, only the library keeps this alive.</summary>
    internal void LetGo() => _ = C.dio_on_release(s_releaseInC, User);

    [AOT.MonoPInvokeCallback(typeof(dio_release_fn))]
    private static void Release(IntPtr user) => GCHandle.FromIntPtr(user).Free();
}
