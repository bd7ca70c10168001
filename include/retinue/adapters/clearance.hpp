// The one rule that tells touching an obstacle from being stopped by it.
#pragma once

#include "../core/math.hpp"

namespace retinue::detail {

/// The share of its radius by which a body may overlap a wall and still only touch it. Engines rest bodies slightly
/// inside what they lean on, and rounding does the same.
template <Real S>
inline constexpr S touch_share = S(0.02);

/// Whether an obstacle stops a body that needs `reach` of room. `least` is the obstacle's least distance from the
/// path of the body's centre; `at_start` and `at_end` give its distance from each end, and are seldom called.
/// A body that starts overlapping the obstacle may leave, unless its centre is inside.
template <Real S, std::invocable AtStart, std::invocable AtEnd>
bool stops_body(S reach, S least, AtStart at_start, AtEnd at_end) {
    if (least >= reach) {
        return false;
    }
    const S noise = reach * touch_share<S>;
    if (!(least > noise)) {
        return true;
    }
    const S start = at_start();
    const bool never_deeper = start < reach && least >= start - noise;
    return !(never_deeper && at_end() >= lesser(reach, start + noise));
}

}  // namespace retinue::detail
