// How GLM's types are read and written.
#pragma once

#include <glm/ext.hpp>

#include "serve.hpp"

using namespace glm;
using std::optional, std::string, std::tuple;

// Vectors, and matrices as their columns.
template <class T> struct Items {
    static T read(std::istream& in) {
        T value;
        for (int i = 0; i < T::length(); ++i) value[i] = lab::read<std::decay_t<decltype(value[i])>>(in);
        return value;
    }
    static void write(std::ostream& out, const T& value) {
        for (int i = 0; i < T::length(); ++i) lab::write(out, value[i]);
    }
};
template <length_t N> struct lab::Wire<vec<N, float>> : Items<vec<N, float>> {};
template <length_t C, length_t R> struct lab::Wire<mat<C, R, float>> : Items<mat<C, R, float>> {};
template <> struct lab::Wire<quat> {
    static quat read(std::istream& in) {
        vec4 v = lab::read<vec4>(in);
        return quat(v.w, v.x, v.y, v.z);
    }
    static void write(std::ostream& out, quat q) { lab::write(out, vec4(q.x, q.y, q.z, q.w)); }
};
template <> struct lab::Wire<dualquat> {
    static dualquat read(std::istream& in) { return std::make_from_tuple<dualquat>(lab::read<tuple<quat, quat>>(in)); }
    static void write(std::ostream& out, dualquat d) { lab::write(out, tuple(d.real, d.dual)); }
};

// A matrix of any shape goes with its counts of columns, rows and entries.
struct AnyMatrix {
    int columns, rows;
    mat4 padded;
};
template <> struct lab::Wire<AnyMatrix> {
    static AnyMatrix read(std::istream& in) {
        auto [columns, rows, count] = lab::read<tuple<int, int, int>>(in);
        mat4 padded(0);
        for (int i = 0; i < count; ++i) padded[i / rows][i % rows] = lab::read<float>(in);
        return {columns, rows, padded};
    }
    static void write(std::ostream& out, const AnyMatrix& m) {
        lab::write(out, tuple(m.columns, m.rows, m.columns * m.rows));
        for (int i = 0; i < m.columns * m.rows; ++i) lab::write(out, m.padded[i / m.rows][i % m.rows]);
    }
};
template <length_t C, length_t R> AnyMatrix any_matrix(mat<C, R, float> m) {
    mat4 padded(0);
    for (int i = 0; i < C * R; ++i) padded[i / R][i % R] = m[i / R][i % R];
    return {C, R, padded};
}

// Calls `use` with the matrix as GLM's own type for its shape.
template <length_t C = 2, length_t R = 2, class Use> AnyMatrix typed(const AnyMatrix& any, Use use) {
    if constexpr (C > 4) throw lab::Unsupported();
    else if constexpr (R > 4) return typed<C + 1, 2>(any, use);
    else if (any.columns != C || any.rows != R) return typed<C, R + 1>(any, use);
    else {
        mat<C, R, float> m;
        for (int i = 0; i < C * R; ++i) m[i / R][i % R] = any.padded[i / R][i % R];
        return use(m);
    }
}
