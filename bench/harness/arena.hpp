// The levels that benchmarks run on.
#pragma once

#include <sandbox/generate.hpp>
#include <sandbox/route.hpp>
#include <string>

#include "suite.hpp"

namespace bench {

struct Arena {
    sandbox::Layout layout = sandbox::Layout::rooms;
    int side = 64;
    /// In radians. Proved ground is kept in boxes along the axes, so walls that are not along them are harder.
    float rotation = 0;

    /// Such as "rooms", "rooms-rotated" or "map".
    std::string name(const Options& options) const;
    sandbox::Level build(const Options& options) const;

    /// A leader's wanderings on the built level. In the open it starts in the middle, to leave room for a crowd.
    sandbox::Route route(const Options& options, const sandbox::Level& level, sandbox::Seed seed, float seconds) const;
};

}  // namespace bench
