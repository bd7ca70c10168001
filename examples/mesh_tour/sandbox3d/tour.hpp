// A seeded tour of a level, and what became of the followers.
#pragma once

#include <functional>
#include <sandbox/random.hpp>

#include "navmesh.hpp"
#include "party.hpp"

namespace sandbox3d {

struct TourPlan {
    Walker walker;
    std::uint32_t followers = 20;
    /// For how long the leader walks.
    float seconds = 60;
};

struct TourOutcome {
    /// Followers that the squad ever reported lost, or that are not with the leader at the end.
    int lost = 0;
    /// Followers that ever dropped more than two steps' height.
    int fallen = 0;
    /// Routes that the leader gave up, because its controller could not walk what its navmesh allowed.
    int routes_given_up = 0;
    float metres_walked = 0;
    Cost cost;

    TourOutcome& operator+=(const TourOutcome& other);
};

class TourGuide {
  public:
    /// Throws what `Navmesh` does.
    TourGuide(const Level& level, const TourPlan& plan);

    /// Everyone starts on one spot. The leader walks from one random place to the next without a pause, and then
    /// waits up to half a minute for the squad to gather. `watch` is called after each tick.
    [[nodiscard]] TourOutcome tour(sandbox::Seed seed, const std::function<void(const Party&)>& watch = {}) const;

  private:
    [[nodiscard]] bool is_with_leader(const Party& party, const Follower& follower) const;

    Level level_;
    TourPlan plan_;
    Navmesh navmesh_;
    std::vector<Vec3> places_;
};

}  // namespace sandbox3d
