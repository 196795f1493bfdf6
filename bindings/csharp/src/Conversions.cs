using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Diorama;

/// <summary>Conversions that need neither a world nor memory. None changes a value silently.</summary>
internal static unsafe class Conversions
{
    internal static readonly UTF8Encoding Utf8 = new(false, throwOnInvalidBytes: true);

    internal static byte Flag(bool flag) => flag ? (byte)1 : (byte)0;

    internal static byte Letter(char letter) =>
        letter < 128 ? (byte)letter : throw new ArgumentException($"'{letter}' is not ASCII.");

    internal static nuint Size(long size) =>
        size >= 0 ? checked((nuint)size) : throw new ArgumentException($"{size} is negative.");

    internal static long Number(nuint size) => (long)Math.Min(size, (ulong)long.MaxValue);

    internal static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8) ?? "";

    internal static string WithoutNul(string text) =>
        text.Contains('\0') ? throw new ArgumentException("A text cannot have a NUL in it.") : text;

    /// <summary>Writes the text and a NUL into <paramref name="size"/> bytes, or throws.</summary>
    internal static void Fill(byte* buffer, int size, string? text) =>
        buffer[Utf8.GetBytes(WithoutNul(text ?? ""), new Span<byte>(buffer, size - 1))] = 0;

    /// <summary>As C text. It is called where nothing may be thrown.</summary>
    internal static byte[] MessageOf(Exception error)
    {
        string message;
        try
        {
            message = error.Message;
        }
        catch (Exception)
        {
            message = error.GetType().Name;
        }
        return Encoding.UTF8.GetBytes(message + "\0");
    }
}
