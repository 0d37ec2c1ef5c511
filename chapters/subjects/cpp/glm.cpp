// GLM, with its default settings. To try another release, compile this with that release's headers.
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/ext.hpp>
#include <glm/gtx/matrix_decompose.hpp>
#include <glm/gtx/matrix_interpolation.hpp>
#include <glm/gtx/matrix_transform_2d.hpp>
#include <glm/gtx/exterior_product.hpp>
#include <glm/gtx/easing.hpp>

#include "glm_types.hpp"

// Picks among the four variants of a projection. GLM has none whose Y points down.
template <class Build> Build variant(string hand, string clip, Build rh_no, Build rh_zo, Build lh_no, Build lh_zo) {
    if (clip == "Vulkan") throw lab::Unsupported();
    if (hand == "Right") return clip == "OpenGl" ? rh_no : rh_zo;
    return clip == "OpenGl" ? lh_no : lh_zo;
}
#define VARIANT(name) variant(hand, clip, name##RH_NO<float>, name##RH_ZO<float>, name##LH_NO<float>, name##LH_ZO<float>)

#define EULER(order) {#order, {eulerAngle##order<float>, extractEulerAngle##order<float>}}
struct Euler {
    mat4 (*build)(const float&, const float&, const float&);
    void (*extract)(const mat4&, float&, float&, float&);
};
const std::map<string, Euler> orders = {EULER(XYZ), EULER(XZY), EULER(YXZ), EULER(YZX), EULER(ZXY), EULER(ZYX),
                                        EULER(XYX), EULER(XZX), EULER(YXY), EULER(YZY), EULER(ZXZ), EULER(ZYZ)};

#define EASING(family, name) \
    {family "In", name##EaseIn<float>}, {family "Out", name##EaseOut<float>}, {family "InOut", name##EaseInOut<float>}
const std::map<string, float (*)(const float&)> easings = {
    EASING("Quad", quadratic), EASING("Cubic", cubic), EASING("Quart", quartic), EASING("Quint", quintic),
    EASING("Sine", sine), EASING("Circ", circular), EASING("Expo", exponential), EASING("Elastic", elastic),
    EASING("Back", back), EASING("Bounce", bounce)};

AnyMatrix product(AnyMatrix a, AnyMatrix b) {
    return typed(a, [&](auto left) {
        using Left = decltype(left);
        return typed(b, [&](auto right) -> AnyMatrix {
            if constexpr (Left::length() != decltype(right)::col_type::length()) throw lab::Unsupported();
            else return any_matrix(left * right);
        });
    });
}

optional<float> hit(bool hits, float t) { return hits ? optional(t) : std::nullopt; }
vec3 backwards(vec3 v) { return vec3(v.z, v.y, v.x); }

int main() {
    // A quaternion's Euler angles have one order. Unlike `slerp`, `shortMix` does not promise to extrapolate.
    // `fastMix` is documented as a normalised linear blend, with no word of the short way.
    // `smoothstep` is documented as undefined for equal edges.
    const string settings =
        "precision=f32 angles.euler_orders@quat=ZYX interpolation.slerp_extrapolates@shortMix=false "
        "interpolation.nlerp_takes_short_way=false vectors.round_ties@roundEven=ToEven "
        "interpolation.equal_edges=false coordinates.up_takes_any_length=true quaternions.algebra_takes_any_length=true";
    lab::serve(settings, {
        {"coordinates.look_at", [](string hand, vec3 eye, vec3 target, vec3 up) {
            return hand == "Right" ? lookAtRH(eye, target, up) : lookAtLH(eye, target, up);
        }},
        {"coordinates.look_rotation", [](string hand, vec3 eye, vec3 target, vec3 up) {
            vec3 ahead = normalize(target - eye);
            return transpose(mat3_cast(hand == "Right" ? quatLookAtRH(ahead, up) : quatLookAtLH(ahead, up)));
        }},
        {"coordinates.perspective", [](string hand, string clip, vec4 lens) {
            return VARIANT(perspective)(lens[0], lens[1], lens[2], lens[3]);
        }},
        {"coordinates.perspective_infinite", [](string hand, string clip, vec4 lens) {
#if GLM_VERSION >= 1000
            return VARIANT(infinitePerspective)(lens[0], lens[1], lens[2]);
#else
            if (clip != "OpenGl") throw lab::Unsupported();
            return (hand == "Right" ? infinitePerspectiveRH<float> : infinitePerspectiveLH<float>)(lens[0], lens[1], lens[2]);
#endif
        }},
        {"coordinates.frustum", [](string hand, string clip, vec4 window, vec2 depth) {
            return VARIANT(frustum)(window[0], window[1], window[2], window[3], depth[0], depth[1]);
        }},
        {"coordinates.orthographic", [](string hand, string clip, vec4 window, vec2 depth) {
            return VARIANT(ortho)(window[0], window[1], window[2], window[3], depth[0], depth[1]);
        }},
        // The ZO function takes depth as it is in NDC. `project` cannot refuse a point behind the camera, as `to_screen` must.
        {"coordinates.from_screen", [](mat4 view, mat4 projection, string, bool y_down, vec2, vec2 size, vec3 pixel) {
            return unProjectZO(pixel, view, projection, y_down ? vec4(0, 0, size) : vec4(0, size.y, size.x, -size.y));
        }},

        {"vectors.dot", [](vec3 a, vec3 b) { return dot(a, b); }},
        {"vectors.cross", [](vec3 a, vec3 b) { return cross(a, b); }},
        {"vectors.normalize", [](vec3 v) { return normalize(v); }},
        // The angles are documented to need unit vectors.
        {"vectors.angle", [](vec3 a, vec3 b) { return angle(normalize(a), normalize(b)); }},
        {"vectors.project", [](vec3 v, vec3 onto) { return proj(v, onto); }},
        {"vectors.reject", [](vec3 v, vec3 from) { return perp(v, from); }},
        {"vectors.reflect", [](vec3 v, vec3 normal) { return reflect(v, normal); }},
        {"vectors.refract", [](vec3 v, vec3 normal, float eta) { return refract(v, normal, eta); }},
        {"vectors.lerp", [](vec3 a, vec3 b, float t) { return mix(a, b, t); }},
        {"vectors.slerp", [](vec3 a, vec3 b, float t) { return slerp(a, b, t); }},
        {"vectors.dot_2d", [](vec2 a, vec2 b) { return dot(a, b); }},
        {"vectors.cross_2d", [](vec2 a, vec2 b) { return cross(a, b); }},
        {"vectors.normalize_2d", [](vec2 v) { return normalize(v); }},
        {"vectors.angle_2d", [](vec2 a, vec2 b) { return angle(normalize(a), normalize(b)); }},
        {"vectors.signed_angle_2d", [](vec2 a, vec2 b) { return orientedAngle(normalize(a), normalize(b)); }},
        {"vectors.project_2d", [](vec2 v, vec2 onto) { return proj(v, onto); }},
        {"vectors.reject_2d", [](vec2 v, vec2 from) { return perp(v, from); }},
        {"vectors.reflect_2d", [](vec2 v, vec2 normal) { return reflect(v, normal); }},
        {"vectors.refract_2d", [](vec2 v, vec2 normal, float eta) { return refract(v, normal, eta); }},
        {"vectors.lerp_2d", [](vec2 a, vec2 b, float t) { return mix(a, b, t); }},
        {"vectors.length", [](vec3 v) { return length(v); }},
        {"vectors.length_2d", [](vec2 v) { return length(v); }},
        {"vectors.length_4d", [](vec4 v) { return length(v); }},
        {"vectors.distance", [](vec3 a, vec3 b) { return distance(a, b); }},
        {"vectors.distance_2d", [](vec2 a, vec2 b) { return distance(a, b); }},
        {"vectors.distance_4d", [](vec4 a, vec4 b) { return distance(a, b); }},
        {"vectors.manhattan_length", [](vec3 v) { return l1Norm(v); }},
        {"vectors.max_norm", [](vec3 v) { return lMaxNorm(v); }},
        {"vectors.p_norm", [](vec3 v, unsigned p) { return lxNorm(v, p); }},
        {"vectors.dot_4d", [](vec4 a, vec4 b) { return dot(a, b); }},
        {"vectors.normalize_4d", [](vec4 v) { return normalize(v); }},
        {"vectors.lerp_4d", [](vec4 a, vec4 b, float t) { return mix(a, b, t); }},
        {"vectors.round", [](vec3 v) { return round(v); }},
        {"vectors.round@roundEven", [](vec3 v) { return roundEven(v); }},
        {"vectors.round_2d", [](vec2 v) { return round(v); }},
        {"vectors.round_4d", [](vec4 v) { return round(v); }},
        {"vectors.approx_equal", [](vec3 a, vec3 b) { return all(equal(a, b, 1e-5f)); }},
        {"vectors.approx_equal_2d", [](vec2 a, vec2 b) { return all(equal(a, b, 1e-5f)); }},
        {"vectors.approx_equal_4d", [](vec4 a, vec4 b) { return all(equal(a, b, 1e-5f)); }},
        {"vectors.signed_angle", [](vec3 from, vec3 to, vec3 axis) { return orientedAngle(from, to, axis); }},

        {"intersections.ray_plane", [](vec3 origin, vec3 direction, vec3 point, vec3 normal) {
            float distance = 0;
            bool hits = intersectRayPlane(origin, normalize(direction), point, normal, distance);
            return hit(hits, distance / length(direction));
        }},
        {"intersections.ray_sphere", [](vec3 origin, vec3 direction, vec3 centre, float radius) {
            float distance = 0;
            bool hits = intersectRaySphere(origin, normalize(direction), centre, radius * radius, distance);
            return hit(hits, distance / length(direction));
        }},
        {"intersections.ray_triangle", [](vec3 origin, vec3 direction, vec3 a, vec3 b, vec3 c) {
            float t = 0;
            vec2 weights;
            bool hits = intersectRayTriangle(origin, direction, a, b, c, weights, t);
            return hit(hits, t);
        }},
        {"intersections.closest_on_segment", [](vec3 p, vec3 a, vec3 b) { return closestPointOnLine(p, a, b); }},

        {"transforms.transpose_2x2", [](mat2 m) { return transpose(m); }},
        {"transforms.transpose_3x3", [](mat3 m) { return transpose(m); }},
        {"transforms.transpose_4x4", [](mat4 m) { return transpose(m); }},
        {"transforms.multiply_2x2", [](mat2 a, mat2 b) { return a * b; }},
        {"transforms.multiply_3x3", [](mat3 a, mat3 b) { return a * b; }},
        {"transforms.multiply_4x4", [](mat4 a, mat4 b) { return a * b; }},
        {"transforms.determinant_2x2", [](mat2 m) { return determinant(m); }},
        {"transforms.determinant_3x3", [](mat3 m) { return determinant(m); }},
        {"transforms.determinant_4x4", [](mat4 m) { return determinant(m); }},
        {"transforms.inverse_2x2", [](mat2 m) { return inverse(m); }},
        {"transforms.inverse_3x3", [](mat3 m) { return inverse(m); }},
        {"transforms.inverse_4x4", [](mat4 m) { return inverse(m); }},
        {"transforms.number_over_matrix", [](float x, mat4 m) { return x / m; }},
        {"transforms.compose", [](vec3 s, quat r, vec3 t) { return translate(t) * mat4_cast(r) * scale(s); }},
        {"transforms.decompose", [](mat4 m) -> optional<tuple<vec3, quat, vec3>> {
            vec3 scale, translation, skew;
            quat rotation;
            vec4 perspective;
            if (!decompose(m, scale, rotation, translation, skew, perspective)) return std::nullopt;
            return tuple(scale, rotation, translation);
        }},
        {"transforms.affine_multiply", [](mat4 a, mat4 b) { return a * b; }},
        {"transforms.affine_inverse", [](mat4 m) { return affineInverse(m); }},
        {"transforms.transform_point", [](mat4 m, vec3 p) { return vec3(m * vec4(p, 1)); }},
        {"transforms.transform_vector", [](mat4 m, vec3 v) { return vec3(m * vec4(v, 0)); }},
        {"transforms.transform_normal", [](mat4 m, vec3 n) { return normalize(inverseTranspose(mat3(m)) * n); }},
        {"transforms.compose_2d", [](vec2 s, float a, vec2 t) { return scale(rotate(translate(mat3(1), t), a), s); }},
        {"transforms.affine_multiply_2d", [](mat3 a, mat3 b) { return a * b; }},
        {"transforms.affine_inverse_2d", [](mat3 m) { return affineInverse(m); }},
        {"transforms.transform_point_2d", [](mat3 m, vec2 p) { return vec2(m * vec3(p, 1)); }},
        {"transforms.multiply_any", [](AnyMatrix a, AnyMatrix b) { return product(a, b); }},
        {"transforms.transpose_any", [](AnyMatrix any) {
            return typed(any, [](auto m) { return any_matrix(transpose(m)); });
        }},
        {"transforms.adjugate", [](AnyMatrix m) {
            if (m.rows == 2) return any_matrix(adjugate(mat2(m.padded)));
            return m.rows == 3 ? any_matrix(adjugate(mat3(m.padded))) : any_matrix(adjugate(m.padded));
        }},
        {"transforms.translated", [](mat4 m, vec3 t) { return translate(m, t); }},
        {"transforms.scaled", [](mat4 m, vec3 s) { return scale(m, s); }},
        {"transforms.rotated", [](mat4 m, vec3 axis, float angle) { return rotate(m, angle, axis); }},
        {"transforms.translated_2d", [](mat3 m, vec2 t) { return translate(m, t); }},
        {"transforms.scaled_2d", [](mat3 m, vec2 s) { return scale(m, s); }},
        {"transforms.rotated_2d", [](mat3 m, float angle) { return rotate(m, angle); }},

        {"angles.wrap_positive", [](float x) { return wrapAngle(x); }},
        {"angles.from_euler@quat", [](string, vec3 angles) { return quat(backwards(angles)); }},
        {"angles.to_euler@quat", [](string, quat q) { return backwards(eulerAngles(q)); }},
        {"angles.matrix_from_euler", [](string order, vec3 a) { return mat3(orders.at(order).build(a.x, a.y, a.z)); }},
        {"angles.matrix_to_euler", [](string order, mat3 m) {
            vec3 angles;
            orders.at(order).extract(mat4(m), angles.x, angles.y, angles.z);
            return angles;
        }},

        {"quaternions.multiply", [](quat a, quat b) { return a * b; }},
        {"quaternions.inverse", [](quat q) { return inverse(q); }},
        {"quaternions.normalize", [](quat q) { return normalize(q); }},
        {"quaternions.rotate", [](quat q, vec3 v) { return q * v; }},
        {"quaternions.from_axis_angle", [](vec3 axis, float angle) { return angleAxis(angle, axis); }},
        {"quaternions.to_axis_angle", [](quat q) { return tuple(axis(q), angle(q)); }},
        {"quaternions.to_axis_angle@matrix", [](quat q) {
            tuple<vec3, float> result;
            axisAngle(mat4_cast(q), std::get<0>(result), std::get<1>(result));
            return result;
        }},
        {"quaternions.matrix_from_axis_angle", [](vec3 axis, float angle) { return mat3(rotate(angle, axis)); }},
        {"quaternions.to_matrix", [](quat q) { return mat3_cast(q); }},
        {"quaternions.from_matrix", [](mat3 m) { return quat_cast(m); }},
        {"quaternions.arc", [](vec3 from, vec3 to) { return rotation(from, to); }},
        {"quaternions.arc@constructor", [](vec3 from, vec3 to) { return quat(from, to); }},
        {"quaternions.length", [](quat q) { return length(q); }},
        {"quaternions.exp", [](quat q) { return exp(q); }},
        {"quaternions.log", [](quat q) { return log(q); }},
        {"quaternions.power", [](quat q, float t) { return pow(q, t); }},
        {"quaternions.dual_from_parts", [](quat q, vec3 t) { return dualquat(q, t); }},
        // A dual quaternion's matrix is stored by rows.
        {"quaternions.dual_from_matrix", [](mat4 m) { return dualquat_cast(mat3x4(transpose(m))); }},
        {"quaternions.dual_to_matrix", [](dualquat d) { return transpose(mat4(mat3x4_cast(d))); }},
        {"quaternions.dual_transform_point", [](dualquat d, vec3 p) { return d * p; }},
        {"quaternions.dual_multiply", [](dualquat a, dualquat b) { return a * b; }},
        {"quaternions.dual_inverse", [](dualquat d) { return inverse(d); }},
        {"quaternions.dual_normalize", [](dualquat d) { return normalize(d); }},
        {"quaternions.dual_lerp", [](dualquat a, dualquat b, float t) { return lerp(a, b, t); }},

        {"interpolation.slerp", [](quat a, quat b, float t) { return slerp(a, b, t); }},
        {"interpolation.slerp@shortMix", [](quat a, quat b, float t) { return shortMix(a, b, t); }},
        {"interpolation.nlerp", [](quat a, quat b, float t) { return fastMix(a, b, t); }},
        {"interpolation.lerp", [](float a, float b, float t) { return mix(a, b, t); }},
        {"interpolation.smoothstep", [](float t) { return smoothstep(0.0f, 1.0f, t); }},
        {"interpolation.smoothstep_between", [](float low, float high, float x) { return smoothstep(low, high, x); }},
        {"interpolation.ease", [](string family, string form, float t) { return easings.at(family + form)(t); }},

        {"bezier.hermite", [](vec2 p0, vec2 m0, vec2 p1, vec2 m1, float t) { return hermite(p0, m0, p1, m1, t); }},
        {"bezier.hermite_3d", [](vec3 p0, vec3 m0, vec3 p1, vec3 m1, float t) { return hermite(p0, m0, p1, m1, t); }},
        {"bezier.catmull_rom", [](vec2 a, vec2 b, vec2 c, vec2 d, float t) { return catmullRom(a, b, c, d, t); }},
        {"bezier.catmull_rom_3d", [](vec3 a, vec3 b, vec3 c, vec3 d, float t) { return catmullRom(a, b, c, d, t); }},
    });
}
