// The courses of a few followers, side by side, so that a loop over them vectorises.
#pragma once

#include "lanes.hpp"

namespace retinue::detail {

/// Followers whose indices run on from a multiple of `lanes`.
template <Real S>
struct Group {
    /// Its `Intent`, with the priority in the sign of `elbow_room`, and its `Gait`.
    Lane<S> way_x{}, way_y{}, pace{}, elbow_room{}, along{}, aside{};
    /// Its `Fence`.
    Lane<S> axis_x{}, axis_y{}, back_edge{}, front_edge{}, right_edge{}, left_edge{};
    Lane<S> facing_x{}, facing_y{};
};

}  // namespace retinue::detail
