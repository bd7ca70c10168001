// Where a follower should be.
#pragma once

#include <cstdint>

#include "../trail/footprint.hpp"

namespace retinue {

enum class SlotKind : std::uint8_t {
    floating,  ///< Anywhere at `distance` from the leader, measured along the way there.
    placed,    ///< At `position`.
};

template <Real S>
struct Slot {
    SlotKind kind = SlotKind::floating;
    Point<S> position{};
    Flat<S> velocity{};
    /// How far from the leader the follower stays while it cannot get to `position`.
    S distance = 0;
    /// The footprint on whose ground `position` lies, if known.
    FootprintId on{};
    /// Where it would be if all ground were proved, and how far that is from `position`.
    Flat<S> ideal{};
    S shortfall = 0;
};

}  // namespace retinue
