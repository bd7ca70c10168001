// One benchmark: followers escort a leader along seeded routes, in the sandbox's physics, which is not timed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "arena.hpp"
#include "subject.hpp"

namespace bench {

enum class Watch : std::uint8_t {
    travel,   ///< Time the leader's route.
    quality,  ///< Also score the motion, in counters named after the fields of `sandbox::Quality`.
    march,    ///< Time the route's last five seconds, and count the share of followers `moving` at its end.
    rest,     ///< Time ten seconds, once the leader has stood at the route's end for twenty.
};

struct Trial {
    Arena arena{};
    std::size_t followers = 100;
    /// The length of each route.
    float seconds = 30;
    sandbox::Seed routes = 2;
    int replays = 7;
    Watch watch = Watch::travel;
};

/// A trial with fewer and shorter runs the more followers there are, so that none takes long.
Trial sized_for(std::size_t followers, const Arena& arena = {});

/// Four followers, on a route long enough to lay this many footprints and more.
Trial filling_a_trail(std::uint32_t footprints);

/// Does the untimed set-up for a level that outlives the result, such as baking a navmesh.
using Preparer = std::function<Maker(const sandbox::Level&)>;

/// Registers the benchmark "`name`/arena/followers", unless there is one of that name.
void add_trial(const Options& options, const std::string& name, Trial trial, const Preparer& prepare);

/// The world at the start of a route.
sandbox::World starting_world(const sandbox::Level& level, const sandbox::Route& route, std::size_t followers);

}  // namespace bench
