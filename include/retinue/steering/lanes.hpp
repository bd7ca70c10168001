// Arithmetic for loops over a few followers at once. GCC at -O2 vectorises only loops with a fixed count, no
// conditional arithmetic, and no sqrt, which may set errno.
#pragma once

#include <array>

#include <cstdint>

#include "../core/compiler.hpp"
#include "../core/math.hpp"

namespace retinue::detail {

inline constexpr std::uint32_t lanes = 4;

template <Real S>
using Lane = std::array<S, lanes>;
using IndexLane = std::array<std::uint32_t, lanes>;

template <Real S>
constexpr Lane<S> spread(S value) {
    return {value, value, value, value};
}

/// A zero that the compiler cannot see through, made from any positive value. Given `greater(x, 0)` with a literal, GCC
/// simplifies what follows for one of the two outcomes, which leaves a branch in the loop.
template <Real S>
RETINUE_INLINE S opaque_zero(S finite) {
    return finite * 0;
}

/// 1 for a positive value and 0 for a negative one.
template <Real S>
RETINUE_INLINE S if_positive(S value) {
    return S(0.5) + std::copysign(S(0.5), value);
}

/// The length of (x, y), or up to 8% more.
template <Real S>
RETINUE_INLINE S rough_length(S x, S y) {
    const S a = std::fabs(x);
    const S b = std::fabs(y);
    return (a + b) * S(0.70711) + std::fabs(a - b) * S(0.29290);
}

}  // namespace retinue::detail
