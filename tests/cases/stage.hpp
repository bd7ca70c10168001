// A scene that is laid out in a level's own cells, whatever the variant, and that remembers what the squad reported.
#pragma once

#include <catch2/catch_message.hpp>
#include <catch2/catch_test_macros.hpp>
#include <sandbox/scene.hpp>
#include <string>

#include "variants.hpp"

namespace cases {

using retinue::EventKind;
using retinue::FollowerId;
using retinue::Formation;
using retinue::Mode;
using retinue::Result;
using sandbox::Body;
using sandbox::Level;
using sandbox::Path;
using sandbox::Route;
using sandbox::Vec2;
using Config = retinue::Config<float>;

struct Heard : retinue::Event<Vec2> {
    float time;
};

/// Near the leader is in sight of it or of its group. A long formation may also reach round a corner.
enum class Nearness : std::uint8_t { in_sight, short_walk };

/// Members of its own take cell coordinates. Those of `Scene` take the world's, which `at` gives.
class Stage : public sandbox::Scene {
  public:
    /// The leader starts at `start`, facing along `forward`.
    Stage(const Variant& variant, const Level& level, Vec2 start, const Config& config = {}, Vec2 forward = {1, 0});
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    Vec2 at(Vec2 cell) const;
    Vec2 along(Vec2 way) const { return at(way) - at({}); }
    Vec2 cell_of(Vec2 position) const;
    Vec2 where(FollowerId id) const { return cell_of(body(id).position); }
    Mode mode(FollowerId id) const { return squad.state(id).mode; }
    float gap(FollowerId id) const { return distance(body(id).position, world.leader.position); }
    float walked(FollowerId id) const { return walked_.at(id.index()); }

    FollowerId spawn(Vec2 cell, const retinue::FollowerSettings<float>& settings = {});
    sandbox::BlockId put(sandbox::Block block);
    /// Spawns a row of followers that leads away from the leader, one at each `step`.
    void line_up(int count, Vec2 step = {-0.9F, 0});
    /// Gives the squad one slot, on the side of the leader that +y is on when it faces +x.
    void set_slot(float back, float aside);

    /// From where the leader is, through each waypoint.
    Route route(const Path& waypoints, float speed = sandbox::leader_speed) const;
    void lead(const Path& waypoints, float speed = sandbox::leader_speed) { follow(route(waypoints, speed)); }
    /// Holds a follower for the next `seconds`.
    void hold(FollowerId id, float seconds);
    /// Rests until `done`, and returns how long that took: infinity if it is not so after `patience` seconds.
    float wait_until(const std::function<bool()>& done, float patience);

    /// The events of one kind so far, for everyone or for one follower.
    std::vector<Heard> heard(EventKind kind, std::optional<FollowerId> id = {}) const;
    void forget_events() { heard_.clear(); }

    /// Rests for `seconds`, watches for two more, and says who has not arrived and why. To arrive is to rest near the
    /// leader, on its side of any wall, without changing mode.
    std::string stragglers_after(float seconds, Nearness nearness = Nearness::in_sight);
    /// Where each follower is, in cells from the leader.
    std::vector<Vec2> shape() const;
    /// The least distance between two followers.
    float tightest() const;

    /// Called after every step.
    std::function<void()> watch;

  private:
    void take_note();

    Variant variant_;
    Catch::ScopedMessage caption_;
    std::vector<Heard> heard_;
    std::vector<float> walked_;
    std::vector<std::pair<FollowerId, float>> releases_;
};

/// What `stragglers_after` says when everyone has arrived.
inline const std::string nobody;

inline Config in_formation(Formation formation, std::uint32_t capacity = Config{}.max_followers) {
    Config config;
    config.formation = formation;
    config.max_followers = capacity;
    return config;
}

}  // namespace cases
