// Scores how followers move, whatever steers them.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "route.hpp"
#include "world.hpp"

namespace sandbox {

/// Lower is better, except for `closest_to_leader`. Shares run from 0 to 1. Means are over the time spent travelling.
struct Quality {
    int lost = 0;            ///< followers that are not `with_leader` now
    int fell = 0;            ///< followers that have fallen into a pit
    float gap = 0;           ///< mean walking distance to the leader in m, sampled each second and capped at 100
    float overlap = 0;       ///< share of followers whose centre is inside another's body, sampled each second
    float grind = 0;         ///< share of followers' time spent pushing on something
    float in_way = 0;        ///< share of the time with a follower within 1.5 radii of the leader
    float acceleration = 0;  ///< mean, in m/s^2
    float fidget = 0;        ///< mean speed in the latest second, in m/s
    float mean_casts = 0;    ///< per tick

    // Extremes, over travel and rest.
    int most_casts = 0;
    float longest_grind = 0;  ///< in seconds
    float closest_to_leader = unreachable;
};

enum class Phase : std::uint8_t { travelling, resting };

class Meter {
  public:
    /// Call after each `World::move_bodies`.
    void observe(const World& world, float dt, int casts, Phase phase = Phase::travelling);

    Quality quality(const World& world) const;

  private:
    struct Mean {
        double sum = 0;
        double weight = 0;

        void add(float value, float share = 1);
        float value() const;
    };

    struct Moment {
        double time;
        float speed;
    };

    Quality extremes_;
    Mean gap_, overlap_, grind_, in_way_, acceleration_, casts_;
    std::deque<Moment> latest_second_;
    double clock_ = 0;
    float until_sample_ = 1;
};

/// For each body, whether it has a straight walk of under 5 m to the leader, or of under 3 m to a body that is
/// with the leader.
std::vector<bool> with_leader(const World& world);

/// Sets each body's `wanted` for one tick, and returns how many casts that took.
using Steering = std::function<int(World& world, float dt)>;

/// Leads the bodies along `route` at 60 Hz, then waits for `rest` seconds.
Quality escort(World& world, const Route& route, float rest, const Steering& steer);

}  // namespace sandbox
