using System.Collections;
using System.Globalization;
using System.Runtime.CompilerServices;

/// <summary>The line protocol. Copy this file beside your adapter.</summary>
static class Lab
{
    static Queue<string> words = new();

    /// <summary>Takes the next argument of the request that is being answered.</summary>
    public static string Word() => words.Dequeue();

    public static float Number() => float.Parse(Word());

    /// <summary>Greets the lab, and answers it until its input ends.</summary>
    /// <param name="settings">The precision and any promises.</param>
    /// <param name="fields">Takes one of your types apart, into an array or a tuple.</param>
    /// <param name="operations">A result of null is a miss or a refusal.</param>
    public static void Serve(string settings, Func<object, object> fields, Dictionary<string, Func<object?>> operations)
    {
        string Text(object? result) => result switch
        {
            null => "none",
            bool yes => yes ? "1" : "0",
            string or float or double or int => $"{result}",
            IEnumerable items => string.Join(' ', items.Cast<object>().Select(Text)),
            ITuple tuple => Text(Enumerable.Range(0, tuple.Length).Select(index => tuple[index])),
            _ => Text(fields(result)),
        };

        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Console.WriteLine($"driftlab protocol=1 {settings} {string.Join(' ', operations.Keys)}");
        while (Console.ReadLine() is { } line)
        {
            words = new(line.Split(' '));
            try
            {
                Console.WriteLine(Text(operations[Word()]()));
            }
            catch (Exception error)
            {
                Console.WriteLine($"error {error.Message.ReplaceLineEndings(" ")}");
            }
        }
    }
}
