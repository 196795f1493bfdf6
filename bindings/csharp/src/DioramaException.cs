using System;
using Diorama.Native;

namespace Diorama;

/// <summary>A call failed, and changed nothing; or else a delegate threw this.</summary>
public sealed class DioramaException : Exception
{
    /// <summary>A failure of the host's own, as for a callback to throw.</summary>
    public DioramaException(Status status, string message, int line = 0, int column = 0)
        : base(message)
    {
        Status = status;
        Line = line;
        Column = column;
    }

    /// <summary>What kind of failure it was.</summary>
    public Status Status { get; }

    /// <summary>Where in a file or in JSON, from 1. Zero means that there is no such place.</summary>
    public int Line { get; }

    /// <inheritdoc cref="Line"/>
    public int Column { get; }

    internal static unsafe DioramaException Latest(Status status) => new(
        status, Conversions.Text(C.dio_error_message()), (int)C.dio_error_line(), (int)C.dio_error_column());
}
