// The boundary between an engine's vector type and the library's own.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "math.hpp"

namespace retinue {

/// Which coordinate of a 3D vector points up.
enum class Axis : std::uint8_t { x, y, z };

namespace detail {

template <class T>
concept RealValue = Real<std::remove_cvref_t<T>>;

// clang-format off
template <class V> concept LowerFields = requires(const V& v) { { v.x } -> RealValue; { v.y } -> RealValue; };
template <class V> concept UpperFields = requires(const V& v) { { v.X } -> RealValue; { v.Y } -> RealValue; };
template <class V> concept LowerCalls = requires(const V& v) { { v.x() } -> RealValue; { v.y() } -> RealValue; };
template <class V> concept Getters = requires(const V& v) { { v.GetX() } -> RealValue; { v.GetY() } -> RealValue; };
// clang-format on

template <class V>
concept KnownSpelling = LowerFields<V> || UpperFields<V> || LowerCalls<V> || Getters<V>;

template <Axis Which, KnownSpelling V>
constexpr auto component(const V& v) {
    // clang-format off
    if constexpr (LowerFields<V>) {
        if constexpr (Which == Axis::x) { return v.x; } else if constexpr (Which == Axis::y) { return v.y; } else { return v.z; }
    } else if constexpr (UpperFields<V>) {
        if constexpr (Which == Axis::x) { return v.X; } else if constexpr (Which == Axis::y) { return v.Y; } else { return v.Z; }
    } else if constexpr (LowerCalls<V>) {
        if constexpr (Which == Axis::x) { return v.x(); } else if constexpr (Which == Axis::y) { return v.y(); } else { return v.z(); }
    } else {
        if constexpr (Which == Axis::x) { return v.GetX(); } else if constexpr (Which == Axis::y) { return v.GetY(); } else { return v.GetZ(); }
    }
    // clang-format on
}

template <KnownSpelling V>
constexpr int dimensions_of() {
    // Eigen declares z() for every size, so its own count has to be asked first.
    if constexpr (requires { V::SizeAtCompileTime; }) {
        return static_cast<int>(V::SizeAtCompileTime);
    } else {
        constexpr bool has_z = requires(const V& v) { v.z; } || requires(const V& v) { v.Z; } ||
                               requires(const V& v) { v.z(); } || requires(const V& v) { v.GetZ(); };
        return has_z ? 3 : 2;
    }
}

}  // namespace detail

/// Tells the library how to read and make a vector. Types with `.x`, `.X`, `x()` or `GetX()` need nothing.
/// For any other, specialise this with `Scalar`, `dimensions`, `x(v)`, `y(v)`, `z(v)` in 3D, and `make(x, y[, z])`.
template <class V>
struct VectorTraits {};

template <detail::KnownSpelling V>
struct VectorTraits<V> {
    using Scalar = decltype(detail::component<Axis::x>(std::declval<const V&>()));
    static constexpr int dimensions = detail::dimensions_of<V>();

    static constexpr Scalar x(const V& v) { return detail::component<Axis::x>(v); }
    static constexpr Scalar y(const V& v) { return detail::component<Axis::y>(v); }
    static constexpr Scalar z(const V& v) { return detail::component<Axis::z>(v); }

    template <std::same_as<Scalar>... Components>
    static constexpr V make(Components... components) {
        return V{components...};
    }
};

/// A 2D or 3D vector of floats or doubles that `VectorTraits` can read and make.
template <class V>
concept Vector =
    Real<typename VectorTraits<V>::Scalar> && (VectorTraits<V>::dimensions == 2 || VectorTraits<V>::dimensions == 3);

template <Vector V>
using ScalarOf = typename VectorTraits<V>::Scalar;

/// Answers "can a body of this radius walk straight from here to there?".
template <class F, class V>
concept WalkCallback = Vector<V> && requires(F& can_walk, const V& point, ScalarOf<V> radius) {
    { can_walk(point, point, radius) } -> std::convertible_to<bool>;
};

/// Splits an engine's vector into ground plane and height. The plane's axes follow `up` cyclically (y up gives z, x),
/// so that left and right are true in a right-handed world.
template <Vector V>
RETINUE_INLINE constexpr Point<ScalarOf<V>> to_point(const V& v, Axis up = Axis::y) {
    using T = VectorTraits<V>;
    if constexpr (T::dimensions == 2) {
        return {{T::x(v), T::y(v)}, 0};
    } else {
        if (up == Axis::y) {
            return {{T::z(v), T::x(v)}, T::y(v)};
        }
        if (up == Axis::z) {
            return {{T::x(v), T::y(v)}, T::z(v)};
        }
        return {{T::y(v), T::z(v)}, T::x(v)};
    }
}

/// The inverse of `to_point`.
template <Vector V>
RETINUE_INLINE constexpr V to_vector(Point<ScalarOf<V>> p, Axis up = Axis::y) {
    using T = VectorTraits<V>;
    if constexpr (T::dimensions == 2) {
        return T::make(p.flat.x, p.flat.y);
    } else {
        if (up == Axis::y) {
            return T::make(p.flat.y, p.height, p.flat.x);
        }
        if (up == Axis::z) {
            return T::make(p.flat.x, p.flat.y, p.height);
        }
        return T::make(p.height, p.flat.x, p.flat.y);
    }
}

}  // namespace retinue
