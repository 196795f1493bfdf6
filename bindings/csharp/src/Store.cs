using System;
using System.Collections.Generic;
using Diorama.Native;

namespace Diorama;

// Freeing a store flushes its world, so the finalizer's thread must not free either of them while
// the other is in use. Each therefore keeps the other alive until the store is disposed of.
public sealed partial class Store
{
    private readonly HashSet<World> _worlds = new();

    internal override void UsedWith(World world)
    {
        if (_worlds.Contains(world)) return;
        _worlds.RemoveWhere(one => one.IsDisposed);
        _worlds.Add(world);
        world.Stores.Add(this);
    }

    private protected override void Finish()
    {
        // Closing the handle itself has freed it already.
        if (!Handle.IsClosed)
        {
            using var call = Call.Begin();
            call.Check(C.dio_store_free(Handle.DangerousGetHandle()));
            Handle.SetHandleAsInvalid();
        }
        foreach (var world in _worlds) world.Stores.Remove(this);
        _worlds.Clear();
    }

    // For the finalizer. Nobody can try again after a failure, so the next writer is let in.
    private static Status Free(IntPtr store)
    {
        if (C.dio_store_free(store) == Status.Ok) return Status.Ok;
        _ = C.dio_store_discard(store);
        return C.dio_store_free(store);
    }
}
