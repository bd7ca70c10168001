// Arithmetic without branches, for loops over a few followers at once.
// GCC at -O2 vectorises only loops with a fixed count and no conditional arithmetic, and no sqrt, which may set errno.
#pragma once

#include <array>
#include <cstdint>

#include "../core/compiler.hpp"
#include "../core/math.hpp"

namespace retinue::detail {

inline constexpr std::uint32_t lanes = 4;

template <Real S>
using Lane = std::array<S, lanes>;

template <Real S>
RETINUE_INLINE S positive_part(S value) {
    return (value + std::fabs(value)) * S(0.5);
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

template <Real S>
RETINUE_INLINE S sum(const Lane<S>& lane) {
    return (lane[0] + lane[2]) + (lane[1] + lane[3]);
}

template <Real S>
RETINUE_INLINE S largest(const Lane<S>& lane) {
    return greater(greater(lane[0], lane[2]), greater(lane[1], lane[3]));
}

}  // namespace retinue::detail
