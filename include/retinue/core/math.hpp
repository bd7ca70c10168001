// The library's own arithmetic. Only + - * / and sqrt, so that every platform gets the same bits.
#pragma once

#include <cmath>
#include <concepts>

#include "compiler.hpp"

namespace retinue {

/// The number types that a squad computes in.
template <class S>
concept Real = std::same_as<S, float> || std::same_as<S, double>;

/// A position, direction or velocity in the ground plane.
template <Real S>
struct Flat {
    S x = 0;
    S y = 0;

    friend constexpr Flat operator+(Flat a, Flat b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Flat operator-(Flat a, Flat b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Flat operator*(Flat a, S s) { return {a.x * s, a.y * s}; }
    friend constexpr bool operator==(Flat, Flat) = default;
};

/// A position in the ground plane with its height along the up axis. In 2D the height is zero.
template <Real S>
struct Point {
    Flat<S> flat;
    S height = 0;

    constexpr void shift(Point by) { *this = {flat + by.flat, height + by.height}; }
    friend constexpr bool operator==(Point, Point) = default;
};

namespace detail {

/// Larger than any length or time that a squad meets, and small enough to square.
template <Real S>
inline constexpr S endless = S(1e18);

/// The largest coordinate that is accepted, so that no product of two overflows a float.
template <Real S>
inline constexpr S coordinate_limit = S(1e12);

template <std::totally_ordered T>
constexpr T lesser(T a, T b) {
    return a < b ? a : b;
}

template <std::totally_ordered T>
constexpr T greater(T a, T b) {
    return a > b ? a : b;
}

template <std::totally_ordered T>
constexpr T clamped(T value, T low, T high) {
    return lesser(greater(value, low), high);
}

template <Real S>
constexpr S squared(S value) {
    return value * value;
}

/// The square root. GCC follows each `std::sqrt` with a call that sets errno, which costs registers and code.
template <Real S>
S root(S value) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2_MATH__)
    using Register [[gnu::vector_size(16)]] = S;
    if constexpr (std::same_as<S, float>) {
        return __builtin_ia32_sqrtss(Register{value, value, value, value})[0];
    } else {
        return __builtin_ia32_sqrtsd(Register{value, value})[0];
    }
#else
    return std::sqrt(value);
#endif
}

/// False for NaN, for infinities and past `coordinate_limit`.
template <Real S>
bool usable(S value) {
    return std::fabs(value) <= coordinate_limit<S>;
}

template <Real S>
RETINUE_INLINE bool usable(Point<S> p) {
    return usable(std::fabs(p.flat.x) + std::fabs(p.flat.y) + std::fabs(p.height));
}

template <Real S>
constexpr S dot(Flat<S> a, Flat<S> b) {
    return a.x * b.x + a.y * b.y;
}

/// `a`, with any component far below 1e-9 made zero. One that decays would otherwise end as a subnormal number and stay
/// there, which slows all arithmetic on it several times over.
template <Real S>
RETINUE_INLINE Flat<S> flushed(Flat<S> a) {
    constexpr S trace = S(1e-9);
    return {a.x + trace - trace, a.y + trace - trace};
}

/// Positive when `b` points to the left of `a`.
template <Real S>
constexpr S cross(Flat<S> a, Flat<S> b) {
    return a.x * b.y - a.y * b.x;
}

/// `a` measured along the unit vector `axis` and to the left of it.
template <Real S>
constexpr Flat<S> in_axes(Flat<S> axis, Flat<S> a) {
    return {dot(axis, a), cross(axis, a)};
}

/// The inverse of `in_axes`.
template <Real S>
constexpr Flat<S> from_axes(Flat<S> axis, Flat<S> a) {
    return {a.x * axis.x - a.y * axis.y, a.x * axis.y + a.y * axis.x};
}

template <Real S>
constexpr Flat<S> right_of(Flat<S> a) {
    return {a.y, -a.x};
}

template <Real S>
constexpr S length2(Flat<S> a) {
    return dot(a, a);
}

template <Real S>
S length(Flat<S> a) {
    return root(dot(a, a));
}

template <Real S>
constexpr S distance2(Point<S> a, Point<S> b) {
    return length2(a.flat - b.flat) + squared(a.height - b.height);
}

template <Real S>
S distance(Point<S> a, Point<S> b) {
    return root(distance2(a, b));
}

/// `a` at unit length, or `fallback` if it has no direction.
template <Real S>
Flat<S> unit_or(Flat<S> a, Flat<S> fallback) {
    const S size2 = dot(a, a);
    return size2 > S(1e-30) ? a * (1 / root(size2)) : fallback;
}

template <Real S>
Flat<S> limited(Flat<S> a, S most) {
    const S size2 = dot(a, a);
    return size2 > most * most ? a * (most / root(size2)) : a;
}

template <Real S>
constexpr Point<S> between(Point<S> a, Point<S> b, S share) {
    return {a.flat + (b.flat - a.flat) * share, a.height + (b.height - a.height) * share};
}

/// How far along the segment from `a` to `b`, from 0 to 1, it comes closest to `p`.
template <Real S>
constexpr S share_along(Flat<S> a, Flat<S> b, Flat<S> p) {
    const S size2 = length2(b - a);
    return size2 > 0 ? clamped(dot(p - a, b - a) / size2, S(0), S(1)) : S(0);
}

/// The point of the segment from `a` to `b` that is closest to `p` in the ground plane.
template <Real S>
constexpr Point<S> closest_on(Point<S> a, Point<S> b, Flat<S> p) {
    return between(a, b, share_along(a.flat, b.flat, p));
}

}  // namespace detail
}  // namespace retinue
