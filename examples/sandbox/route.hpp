// Where the leader is at each moment. A route can be sampled at any tick rate.
#pragma once

#include <initializer_list>
#include <vector>

#include "paths.hpp"
#include "random.hpp"

namespace sandbox {

class Route {
  public:
    explicit Route(Pose start) : keys_{{0, start}} {}

    /// Straight from each waypoint to the next. Throws std::invalid_argument if there is none.
    explicit Route(const Path& waypoints, float speed = leader_speed);
    Route(std::initializer_list<Vec2> waypoints, float speed = leader_speed) : Route(Path(waypoints), speed) {}

    /// Throws std::invalid_argument unless `speed` is above zero.
    Route& walk_to(Vec2 position, float speed = leader_speed);
    Route& pause(float seconds);

    float duration() const { return keys_.back().time; }
    Pose start() const { return keys_.front().pose; }
    Pose end() const { return keys_.back().pose; }

    /// The leader stays at the end once the route is over.
    Pose at(float time) const;

  private:
    struct Key {
        float time;
        Pose pose;
    };

    std::vector<Key> keys_;
};

struct Roaming {
    float seconds = 30;
    float speed = leader_speed;
    /// The longest walk to one goal, in metres.
    float range = 25;
};

/// Wanders from `start` as a player would: sways, rounds its turns, changes its mind, doubles back and pauses.
/// It never touches a wall or a pit.
Route roam(const Level& level, Vec2 start, Seed seed, const Roaming& roaming = {});

}  // namespace sandbox
