using System.Globalization;
using System.Numerics;

CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
Console.WriteLine("driftlab protocol=1 precision=f32 quaternions.multiply quaternions.inverse");
while (Console.ReadLine()?.Split(' ') is [var operation, .. var words])
{
    var x = Array.ConvertAll(words, float.Parse);
    var q = new Quaternion(x[0], x[1], x[2], x[3]);
    var r = operation == "quaternions.multiply" ? q * new Quaternion(x[4], x[5], x[6], x[7]) : Quaternion.Inverse(q);
    Console.WriteLine($"{r.X} {r.Y} {r.Z} {r.W}");
}
