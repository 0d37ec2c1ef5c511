// System.Numerics, of the .NET runtime that runs this.
//
// Its matrices multiply row vectors. So the lab's columns are its rows, and its products go from left to right.
using System.Numerics;
using static System.Numerics.Matrix4x4;
using static Lab;

const string Settings = "precision=f32 angles.euler_orders=YXZ coordinates.up_takes_any_length=true "
    + "vectors.round_ties=ToEven quaternions.algebra_takes_any_length=true";

Serve(Settings, Fields, new()
{
    // `CreateWorld` points -Z along its `forward`.
    ["coordinates.face_towards"] = () =>
    {
        var (eye, target, up) = (V3(), V3(), V3());
        return CreateWorld(eye, eye - target, up);
    },
    ["coordinates.look_at"] = () =>
        Word() == "Right" ? CreateLookAt(V3(), V3(), V3()) : CreateLookAtLeftHanded(V3(), V3(), V3()),
    ["coordinates.perspective"] = Perspective,
    ["coordinates.perspective_infinite"] = Perspective,
    ["coordinates.frustum"] = () => Volume(CreatePerspectiveOffCenter, CreatePerspectiveOffCenterLeftHanded),
    ["coordinates.orthographic"] = () => Volume(CreateOrthographicOffCenter, CreateOrthographicOffCenterLeftHanded),

    ["vectors.dot"] = () => Vector3.Dot(V3(), V3()),
    ["vectors.cross"] = () => Vector3.Cross(V3(), V3()),
    ["vectors.normalize"] = () => Vector3.Normalize(V3()),
    ["vectors.reflect"] = () => Vector3.Reflect(V3(), V3()),
    ["vectors.lerp"] = () => Vector3.Lerp(V3(), V3(), Number()),
    ["vectors.dot_2d"] = () => Vector2.Dot(V2(), V2()),
    ["vectors.cross_2d"] = () => Vector2.Cross(V2(), V2()),
    ["vectors.normalize_2d"] = () => Vector2.Normalize(V2()),
    ["vectors.reflect_2d"] = () => Vector2.Reflect(V2(), V2()),
    ["vectors.lerp_2d"] = () => Vector2.Lerp(V2(), V2(), Number()),
    ["vectors.length"] = () => V3().Length(),
    ["vectors.length_2d"] = () => V2().Length(),
    ["vectors.length_4d"] = () => V4().Length(),
    ["vectors.distance"] = () => Vector3.Distance(V3(), V3()),
    ["vectors.distance_2d"] = () => Vector2.Distance(V2(), V2()),
    ["vectors.distance_4d"] = () => Vector4.Distance(V4(), V4()),
    ["vectors.dot_4d"] = () => Vector4.Dot(V4(), V4()),
    ["vectors.normalize_4d"] = () => Vector4.Normalize(V4()),
    ["vectors.lerp_4d"] = () => Vector4.Lerp(V4(), V4(), Number()),
    ["vectors.round"] = () => Vector3.Round(V3()),
    ["vectors.round_2d"] = () => Vector2.Round(V2()),
    ["vectors.round_4d"] = () => Vector4.Round(V4()),

    ["intersections.distance_to_plane"] = () => With(V3(), point => Plane.DotCoordinate(ReadPlane(), point)),

    ["transforms.transpose_4x4"] = () => Transpose(M4()),
    ["transforms.multiply_4x4"] = () => With(M4(), left => M4() * left),
    ["transforms.determinant_4x4"] = () => M4().GetDeterminant(),
    ["transforms.inverse_4x4"] = () => Inverse(M4()),
    ["transforms.try_inverse_4x4"] = () => Inverse(M4()),
    ["transforms.compose"] = () => CreateScale(V3()) * CreateFromQuaternion(Q()) * CreateTranslation(V3()),
    ["transforms.decompose"] = () => Decompose(M4(), out var s, out var r, out var t) ? (s, r, t) : null,
    ["transforms.affine_multiply"] = () => With(M4(), left => M4() * left),
    ["transforms.affine_inverse"] = () => Inverse(M4()),
    ["transforms.transform_point"] = () => With(M4(), m => Vector3.Transform(V3(), m)),
    // Despite its name, `TransformNormal` moves a direction.
    ["transforms.transform_vector"] = () => With(M4(), m => Vector3.TransformNormal(V3(), m)),
    ["transforms.compose_2d"] = () =>
        Matrix3x2.CreateScale(V2()) * Matrix3x2.CreateRotation(Number()) * Matrix3x2.CreateTranslation(V2()),
    ["transforms.affine_multiply_2d"] = () => With(Affine2(), left => Affine2() * left),
    ["transforms.affine_inverse_2d"] = () => Matrix3x2.Invert(Affine2(), out var inverse) ? inverse : null,
    ["transforms.transform_point_2d"] = () => With(Affine2(), m => Vector2.Transform(V2(), m)),
    ["transforms.reflection"] = () => CreateReflection(ReadPlane()),
    ["transforms.rotate_point"] = () => Vector3.Transform(V3(), TurnAbout(V3())),
    ["transforms.rotate_point_2d"] = () =>
        Vector2.Transform(V2(), With(V2(), pivot => Matrix3x2.CreateRotation(Number(), pivot))),

    ["angles.from_euler"] = () => With(Word(), _ => Quaternion.CreateFromYawPitchRoll(Number(), Number(), Number())),
    ["angles.matrix_from_euler"] = () => With(Word(), _ => Upper(CreateFromYawPitchRoll(Number(), Number(), Number()))),

    ["quaternions.multiply"] = () => Q() * Q(),
    ["quaternions.multiply@Concatenate"] = () => With(Q(), second => Quaternion.Concatenate(Q(), second)),
    ["quaternions.inverse"] = () => Quaternion.Inverse(Q()),
    ["quaternions.normalize"] = () => Quaternion.Normalize(Q()),
    ["quaternions.length"] = () => Q().Length(),
    ["quaternions.rotate"] = () => With(Q(), q => Vector3.Transform(V3(), q)),
    ["quaternions.from_axis_angle"] = () => Quaternion.CreateFromAxisAngle(V3(), Number()),
    ["quaternions.matrix_from_axis_angle"] = () => Upper(CreateFromAxisAngle(V3(), Number())),
    ["quaternions.to_matrix"] = () => Upper(CreateFromQuaternion(Q())),
    ["quaternions.from_matrix"] = () =>
        Quaternion.CreateFromRotationMatrix(Create(new Vector4(V3(), 0), new(V3(), 0), new(V3(), 0), Vector4.UnitW)),

    ["interpolation.slerp"] = () => Quaternion.Slerp(Q(), Q(), Number()),
    ["interpolation.nlerp"] = () => Quaternion.Lerp(Q(), Q(), Number()),
    ["interpolation.lerp"] = () => float.Lerp(Number(), Number(), Number()),
});

static Vector2 V2() => new(Number(), Number());
static Vector3 V3() => new(V2(), Number());
static Vector4 V4() => new(V3(), Number());
static Quaternion Q() => new(V3(), Number());
static Matrix4x4 M4() => Create(V4(), V4(), V4(), V4());
static Matrix3x2 Affine2() => Matrix3x2.Create(V3().AsVector2(), V3().AsVector2(), V3().AsVector2());

static Plane ReadPlane()
{
    var (point, normal) = (V3(), V3());
    return new(normal, -Vector3.Dot(normal, point));
}

static Matrix4x4 TurnAbout(Vector3 pivot) => Word() switch
{
    "X" => CreateRotationX(Number(), pivot),
    "Y" => CreateRotationY(Number(), pivot),
    _ => CreateRotationZ(Number(), pivot),
};

// Reads an argument before those that the call needs first.
static R With<T, R>(T first, Func<T, R> call) => call(first);
static object Upper(Matrix4x4 m) => (m.X.AsVector3(), m.Y.AsVector3(), m.Z.AsVector3());
static object? Inverse(Matrix4x4 m) => Invert(m, out var inverse) ? inverse : null;

static object Perspective() => (Word(), Word()) switch
{
    ("Right", "DirectX") => CreatePerspectiveFieldOfView(Number(), Number(), Number(), Number()),
    ("Left", "DirectX") => CreatePerspectiveFieldOfViewLeftHanded(Number(), Number(), Number(), Number()),
    _ => "unsupported",
};

static object Volume(Projection right, Projection left) => (Word() == "Right" ? right : left, Word()) switch
{
    (var build, "DirectX") => build(Number(), Number(), Number(), Number(), Number(), Number()),
    _ => "unsupported",
};

static object Fields(object value) => value switch
{
    Vector2 v => (v.X, v.Y),
    Vector3 v => (v.X, v.Y, v.Z),
    Vector4 v => (v.X, v.Y, v.Z, v.W),
    Quaternion q => (q.X, q.Y, q.Z, q.W),
    Matrix3x2 m => (m.X, 0, m.Y, 0, m.Z, 1),
    Matrix4x4 m => (m.X, m.Y, m.Z, m.W),
    _ => throw new ArgumentException($"{value.GetType()} has no words"),
};

delegate Matrix4x4 Projection(float left, float right, float bottom, float top, float near, float far);
