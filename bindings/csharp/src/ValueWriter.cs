using System;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Diorama;

/// <summary>The C API makes a value only from JSON, for which .NET Standard has no writer.</summary>
internal static class ValueWriter
{
    internal static string Json(Value value, Func<Entity, string> reference) => value.Kind switch
    {
        Kind.Bool => value.AsBool ? "true" : "false",
        Kind.Int => value.AsInt.ToString(CultureInfo.InvariantCulture),
        Kind.Float => Float(value.AsFloat),
        Kind.String => Quoted(value.AsString),
        Kind.Entity => $"{{\"$entity\": {Quoted(reference(value.AsEntity))}}}",
        Kind.List => $"[{string.Join(", ", value.Items.Select(item => Json(item, reference)))}]",
        Kind.Map => "{" + string.Join(
            ", ", value.Members.Select(one => $"{Key(one.Key)}: {Json(one.Value, reference)}")) + "}",
        _ => "null",
    };

    /// <summary>Otherwise the library would complain of JSON that the caller never saw.</summary>
    internal static void RequireFinite(Value value)
    {
        if (!double.IsFinite(value.AsFloat)) throw new DioramaException(Status.InvalidValue, "a float must be finite");
        if (value.Kind == Kind.List) foreach (var item in value.Items) RequireFinite(item);
        if (value.Kind == Kind.Map) foreach (var member in value.Members.Values) RequireFinite(member);
    }

    private static string Float(double number)
    {
        var text = number.ToString("G17", CultureInfo.InvariantCulture);
        // Without a point or an exponent it would be read as an int.
        return text.All(letter => letter == '-' || char.IsDigit(letter)) ? text + ".0" : text;
    }

    // A key that looks like the JSON of an entity is only a key.
    private static string Key(string key) =>
        Quoted(key.StartsWith('$') && key.TrimStart('$') == "entity" ? "$" + key : key);

    private static string Quoted(string text)
    {
        var json = new StringBuilder("\"");
        foreach (var letter in text)
        {
            if (letter is '"' or '\\') json.Append('\\').Append(letter);
            else if (letter < ' ') json.Append(FormattableString.Invariant($"\\u{(int)letter:x4}"));
            else json.Append(letter);
        }
        return json.Append('"').ToString();
    }
}
