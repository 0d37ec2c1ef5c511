// Each known failure of GLM, on the library alone. An assertion fails once the library is fixed.
#define GLM_ENABLE_EXPERIMENTAL
#include <cassert>
#include <cmath>
#include <glm/ext.hpp>
#include <glm/gtx/easing.hpp>
#include <glm/gtx/matrix_decompose.hpp>
#include <glm/gtx/matrix_interpolation.hpp>

using namespace glm;

const vec3 O(0), X(1, 0, 0), Y(0, 1, 0), Z(0, 0, 1);

// How far apart two rotations take the axes.
float gap(quat a, quat b) { return max(distance(a * X, b * X), distance(a * Y, b * Y)); }

float matrix_angle(mat4 m) {
    vec3 axis;
    float angle;
    axisAngle(m, axis, angle);
    return angle;
}

void both_releases() {
    // With `up` 1e-3 rad from the line of sight, `quatLookAt` gives a quaternion of length under 0.9.
    // Witness: glm glm-0.9.9.8 ch01 look_rotation_*
    assert(length(quatLookAtRH(-Z, vec3(0, 1e-3f, -1))) < 0.9f && length(quatLookAtLH(Z, vec3(0, 1e-3f, 1))) < 0.9f);

    // `mix(0.1, 0.1, 0.1)` is not 0.1.
    // Witness: glm glm-0.9.9.8 ch02 lerp_equal_ends*
    // Witness: glm glm-0.9.9.8 ch07 lerp_equal_ends
    assert(mix(0.1f, 0.1f, 0.1f) != 0.1f);
    assert(mix(vec3(0.1f), vec3(0.1f), 0.1f).x != 0.1f && mix(vec2(0.1f), vec2(0.1f), 0.1f).x != 0.1f);

    // X to (1, 1e-4) is 0 rad.
    // Witness: glm glm-0.9.9.8 ch02 angle_precision*
    assert(angle(X, vec3(1, 1e-4f, 0)) == 0 && angle(vec2(1, 0), vec2(1, 1e-4f)) == 0);

    // Half way from X to X is NaN, from X to -X it is zero, and towards (-1, 1e-4, 0) its length is over 1,000.
    // Witness: glm glm-0.9.9.8 ch02 slerp_*
    assert(std::isnan(slerp(X, X, 0.5f).x) && slerp(X, -X, 0.5f) == O);
    assert(length(slerp(X, vec3(-1, 1e-4f, 0), 0.5f)) > 1000);

    // A ray along +X from (-10000, 1.5, 0) hits the unit sphere.
    // Witness: glm glm-0.9.9.8 ch03 ray_sphere_distant
    float t = 0;
    assert(intersectRaySphere(vec3(-10000, 1.5f, 0), X, O, 1.0f, t));

    // A ray from the centre of a sphere of radius 1e-7 misses it.
    // Witness: glm glm-0.9.9.8 ch03 ray_sphere_small
    assert(!intersectRaySphere(O, X, O, 1e-14f, t));

    // A ray that leaves a triangle behind hits it, at t = -1.
    // Witness: glm glm-0.9.9.8 ch03 ray_triangle_distant ray_triangle_axes ray_triangle_*_special
    vec2 weights;
    assert(intersectRayTriangle(vec3(0.25f, 0.25f, 1), Z, O, X, Y, weights, t) && t == -1);

    // The closest point of the segment from X to X is NaN.
    // Witness: glm glm-0.9.9.8 ch03 closest_segment_special closest_on_segment_*_special
    assert(std::isnan(closestPointOnLine(Y, X, X).x));

    // The inverse of 1e10 times the identity is zero.
    // Witness: glm glm-0.9.9.8 ch04 inverse_huge
    assert(inverse(mat4(1e10f))[0][0] == 0);

    // A scale of 0.004 cannot be decomposed, and neither can one of -0.004.
    // Witness: glm glm-0.9.9.8 ch04 decompose decompose_mirrored
    vec3 factors, translation, skew;
    quat turn;
    vec4 perspective;
    for (float factor : {0.004f, -0.004f}) {
        assert(!decompose(scale(vec3(factor)), factors, turn, translation, skew, perspective));
    }

    // A scale of 1e21 decomposes to an infinite one.
    // Witness: glm glm-0.9.9.8 ch04 decompose_huge
    assert(decompose(scale(vec3(1e21f)), factors, turn, translation, skew, perspective) && std::isinf(factors.x));

    // `wrapAngle(-1e-8)` is 2π, which its documented range leaves out.
    // Witness: glm glm-0.9.9.8 ch05 wrap_positive_range
    assert(wrapAngle(-1e-8f) == two_pi<float>());

    // `eulerAngles` of (0.3992625, -0.58360034, 0.39926258, 0.58360046) is a rotation over 0.2 rad away.
    // Witness: glm ch05 to_euler_pole_precision
    const quat beside_pole(0.58360046f, 0.3992625f, -0.58360034f, 0.39926258f);
    assert(gap(quat(eulerAngles(beside_pole)), beside_pole) > 0.2f);

    // For -q of the angles (0.1, -π/2, 0), the first angle is -6.18.
    // Witness: glm glm-0.9.9.8 ch05 to_euler_range
    assert(eulerAngles(-quat(vec3(0.1f, -half_pi<float>(), 0))).x < -6);

    // A turn of 5e-4 rad has an axis of length 0.72.
    // Witness: glm glm-0.9.9.8 ch06 to_axis_angle_small
    assert(length(axis(angleAxis(5e-4f, Y))) < 0.73f);

    // `rotation(n, -n)` for n = (0.20690502, -0.9746042, -0.085655905) leaves n where it is.
    // Witness: glm glm-0.9.9.8 ch06 arc_opposite arc_rounded_opposite arc_near_special
    const vec3 n(0.20690502f, -0.9746042f, -0.085655905f);
    assert(rotation(n, -n) * n == n);

    // From (-0.11520449, 0.8265765, -0.5509077) to (0.1146499, -0.826645, 0.55092055), `rotation` has length 1.14.
    // Witness: glm glm-0.9.9.8 ch06 arc_nearly_opposite
    const vec3 from(-0.11520449f, 0.8265765f, -0.5509077f), to(0.1146499f, -0.826645f, 0.55092055f);
    assert(length(rotation(from, to)) > 1.14f);

    // `exp` of X has the same value as `exp` of X + 1, and `exp` of zero is zero, not 1.
    // Witness: glm glm-0.9.9.8 ch06 exp exp_real exp_*_special
    assert(exp(quat(0, X)) == exp(quat(1, X)) && length(exp(quat(0, O))) == 0);

    // `pow(-q, 1)`, for a turn of 0.5 rad, is the opposite turn.
    // Witness: glm glm-0.9.9.8 ch06 power_negated
    assert(gap(pow(-angleAxis(0.5f, Z), 1.0f), angleAxis(-0.5f, Z)) < 1e-5f);

    // The dual quaternion 1 + ε, normalised, keeps a dual part that is not at right angles to its real part.
    // Witness: glm glm-0.9.9.8 ch06 dual_normalize_drifted
    assert(normalize(dualquat(quat(1, O), quat(1, O))).dual.w == 1);

    // `exponentialEaseInOut(0)` is 2^-11, not 0.
    // Witness: glm glm-0.9.9.8 ch07 ease_expo_ends
    assert(exponentialEaseInOut(0.0f) == 0x1p-11f);
}

void this_release() {
#if GLM_VERSION >= 1000
    // The matrix of a turn of 2e-4 rad has the angle 0, and that of π - 2e-4 has π.
    // Witness: glm ch06 to_axis_angle_*@matrix
    assert(matrix_angle(rotate(2e-4f, Z)) == 0 && matrix_angle(rotate(pi<float>() - 2e-4f, Z)) == pi<float>());
#else
    // `frustumLH(0, 8, 0, 4, 1, 9)` puts (4, 2, 1) at x = 2, not 0.
    // Witness: glm-0.9.9.8 ch01 frustum_off_centre_lh_* frustum_*_special
    for (auto frustum : {frustumLH_NO<float>, frustumLH_ZO<float>}) {
        assert((frustum(0, 8, 0, 4, 1, 9) * vec4(4, 2, 1, 1)).x == 2);
    }

    // A ray straight at a triangle with sides of 1e-4 misses it, as does one whose direction is 1e-10 long.
    // Witness: glm-0.9.9.8 ch03 ray_triangle_small ray_triangle_special
    vec2 weights;
    float t = 0;
    assert(!intersectRayTriangle(vec3(2e-5f, 2e-5f, 1), -Z, O, 1e-4f * X, 1e-4f * Y, weights, t));
    assert(!intersectRayTriangle(vec3(0.25f, 0.25f, 1), -1e-10f * Z, O, X, Y, weights, t));

    // A shear times its `adjugate` is not the identity, though its determinant is 1.
    // Witness: glm-0.9.9.8 ch04 adjugate_*
    const mat2 shear(1, 0, 1, 1);
    assert(shear * adjugate(shear) != mat2(1) && mat4(shear) * adjugate(mat4(shear)) != mat4(1));

    // The angles (0, -π/2, 1.3) come back as a rotation half a turn away.
    // Witness: glm-0.9.9.8 ch05 euler_round_trip to_euler_at_pole to_euler_pole_*
    const quat at_pole(vec3(0, -half_pi<float>(), 1.3f));
    assert(gap(quat(eulerAngles(at_pole)), at_pole) > 1.9f);

    // The axis and angle of -q, for a turn of 0.5 rad, are those of the opposite turn.
    // Witness: glm-0.9.9.8 ch06 to_axis_angle
    const quat negated = -angleAxis(0.5f, Z);
    assert(gap(angleAxis(angle(negated), axis(negated)), angleAxis(-0.5f, Z)) < 1e-5f);

    // `axisAngle` gives π/4 for the matrices of turns of 0.05, 2 and 3.13 rad.
    // Witness: glm-0.9.9.8 ch06 to_axis_angle*@matrix
    for (float angle : {0.05f, 2.0f, 3.13f}) assert(matrix_angle(rotate(angle, Z)) == quarter_pi<float>());

    // `bounceEaseInOut(0)` is 0.5.
    // Witness: glm-0.9.9.8 ch07 ease_bounce_* ease_at_special
    assert(bounceEaseInOut(0.0f) == 0.5f);
#endif
}

int main() {
    both_releases();
    this_release();
}
