// The driver uses the core library alone: System.Text.Json may be the target, and must not have run.
using System.Collections;
using System.Globalization;
using System.IO;

namespace Jitlake;

static class Json
{
    // Takes strings, whole numbers, and lists and dictionaries of these.
    public static void Write(TextWriter json, object value)
    {
        switch (value)
        {
            case string text:
                json.Write('"');
                foreach (char letter in text)
                {
                    json.Write(letter is < ' ' or > '~' or '"' or '\\' ? "\\u" + ((int)letter).ToString("X4") : letter.ToString());
                }
                json.Write('"');
                break;
            case DictionaryEntry member:
                Write(json, member.Key);
                json.Write(':');
                Write(json, member.Value);
                break;
            case IDictionary members:
                Write(json, '{', members.GetEnumerator(), '}');
                break;
            case IList items:
                Write(json, '[', items.GetEnumerator(), ']');
                break;
            default:
                json.Write(System.Convert.ToString(value, CultureInfo.InvariantCulture));
                break;
        }
    }

    static void Write(TextWriter json, char opening, IEnumerator items, char closing)
    {
        json.Write(opening);
        for (string separator = ""; items.MoveNext(); separator = ",")
        {
            json.Write(separator);
            Write(json, items.Current);
        }
        json.Write(closing);
    }
}
