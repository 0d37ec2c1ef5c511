// Each known failure of System.Numerics, on the library alone. A check fails once the library is fixed.
using System.Numerics;
using System.Runtime.CompilerServices;

// `Lerp(x, x, t)` is not x, for x = 0.1 and some t among 0.01, 0.02 and so on.
// Witness: system-numerics ch02 lerp_equal_ends*
var shares = Enumerable.Range(0, 100).Select(percent => percent / 100f);
Check(shares.Any(t => Vector3.Lerp(new(0.1f), new(0.1f), t).X != 0.1f));
Check(shares.Any(t => Vector2.Lerp(new(0.1f), new(0.1f), t).X != 0.1f));

// `Invert` of 1e10 times the identity succeeds, and gives zero.
// Witness: system-numerics ch04 inverse_huge try_inverse_huge
Check(Matrix4x4.Invert(Matrix4x4.Identity * 1e10f, out var inverse) && inverse.M11 == 0);

// `Invert` of 1e-10 times the identity succeeds, and is not finite.
// Witness: system-numerics ch04 try_inverse_tiny
Check(Matrix4x4.Invert(Matrix4x4.Identity * 1e-10f, out inverse) && !float.IsFinite(inverse.M11));

// `Matrix3x2.CreateRotation(1e-5)` is the identity.
// Witness: system-numerics ch04 compose_2d*
Check(Matrix3x2.CreateRotation(1e-5f).IsIdentity);

// A turn of 1 rad with a scale of 5e-5 or -5e-5 decomposes to a rotation that keeps X on its axis, and reports success.
// Witness: system-numerics ch04 decompose decompose_mirrored
foreach (var scale in new[] { 5e-5f, -5e-5f })
{
    var matrix = Matrix4x4.CreateScale(scale) * Matrix4x4.CreateRotationZ(1);
    Check(Matrix4x4.Decompose(matrix, out _, out var rotation, out _) && Vector3.Transform(Vector3.UnitX, rotation).Y == 0);
}

// A scale of 1e21 cannot be decomposed.
// Witness: system-numerics ch04 decompose_huge
Check(!Matrix4x4.Decompose(Matrix4x4.CreateScale(1e21f), out _, out _, out _));

// The zero vector, turned by (0.12188552, -0.58975315, -0.5092037, -0.6148551), has a length of 4e-9.
// Witness: system-numerics ch06 rotate
var turn = new Quaternion(0.12188552f, -0.58975315f, -0.5092037f, -0.6148551f);
Check(Vector3.Transform(Vector3.Zero, turn).Length() > 3e-9f);

static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
{
    if (!holds) throw new InvalidOperationException($"This no longer holds: {claim}");
}
