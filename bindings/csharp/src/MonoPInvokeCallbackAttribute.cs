using System;

namespace AOT;

/// <summary>
/// Has Mono and IL2CPP compile a method for C to call. They know it by name, so it has the full name
/// of Unity's own.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type) => Type = type;

    public Type Type { get; }
}
