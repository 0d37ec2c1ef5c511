// ch07 on System.Numerics: how evenly do nlerp and slerp turn through half a circle?

using System.Numerics;
using System.Text.Json;
using System.Text.Json.Serialization;

int samples = int.Parse(Param("SAMPLES", "101"));
Quaternion halfTurn = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI);

Dictionary<string, object> metrics = new()
{
    ["samples"] = samples,
    ["nlerp_step_std_rad"] = StepDeviation(Nlerp),
    ["slerp_step_std_rad"] = StepDeviation(Param("ROTATION", "slerp") == "slerp" ? Quaternion.Slerp : Nlerp),
    ["smoothstep_midpoint"] = Param("EASING", "smoothstep") == "smoothstep" ? Smoothstep(0.5) : EaseIn(0.5),
};

// Without this option a NaN would throw, where it should fail its gate.
JsonSerializerOptions options = new() { NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals };
Console.WriteLine(JsonSerializer.Serialize(metrics, options));

double StepDeviation(Func<Quaternion, Quaternion, float, Quaternion> interpolate)
{
    double[] angles = Enumerable.Range(0, samples)
        .Select(i => interpolate(Quaternion.Identity, halfTurn, i / (float)(samples - 1)))
        .Select(q => 2 * Math.Acos(Math.Clamp(Math.Abs((double)q.W), 0, 1)))
        .ToArray();
    double[] steps = angles.Zip(angles.Skip(1), (before, after) => after - before).ToArray();
    double mean = steps.Average();
    return Math.Sqrt(steps.Average(step => (step - mean) * (step - mean)));
}

static Quaternion Nlerp(Quaternion a, Quaternion b, float t) => Quaternion.Normalize(Quaternion.Lerp(a, b, t));

static double Smoothstep(double t) => t * t * (3 - 2 * t);

static double EaseIn(double t) => t * t;

static string Param(string name, string fallback) => Environment.GetEnvironmentVariable($"LAB_PARAM_{name}") ?? fallback;
