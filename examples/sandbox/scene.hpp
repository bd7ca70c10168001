// A squad in a world: the loop that a game would write, with a meter on it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <retinue/retinue.hpp>
#include <vector>

#include "quality.hpp"

namespace sandbox {

/// Copyable: a copy goes on identically.
class Scene {
  public:
    /// Throws std::invalid_argument, with the field and the reason, if the squad refuses `config`.
    Scene(Level level, Pose leader, const retinue::Config<float>& config = {});

    World world;
    retinue::Squad<Vec2> squad;
    /// Assign a new one to leave out what has happened so far.
    Meter meter;

    /// The length of each step that `follow`, `rest` and `walk_to` take.
    float dt = tick;
    /// Empty: casts go through the callback. Otherwise they are deferred, and answered just before the update that is
    /// this many steps later, from the level as it is then.
    std::optional<int> cast_delay;
    /// Called after every step: the place to read events, check invariants or record a replay.
    std::function<void(Scene&)> after_step;

    /// Adds a follower and its body. If the squad refuses it, the handle says why and there is no body.
    retinue::FollowerId add(Vec2 position, const retinue::FollowerSettings<float>& settings = {});
    /// Adds followers at random places with a straight walk to the leader.
    void muster(std::size_t count, Seed seed = 1);
    retinue::Result remove(retinue::FollowerId id);

    /// In the same order as `world.bodies`.
    const std::vector<retinue::FollowerId>& followers() const { return followers_; }
    /// Throws std::out_of_range for a follower that is not in the scene.
    Body& body(retinue::FollowerId id) { return world.bodies[index_of(id)]; }
    const Body& body(retinue::FollowerId id) const { return world.bodies[index_of(id)]; }

    /// One tick with the leader at `world.leader`: positions in, update, velocities out, bodies moved.
    retinue::UpdateReport step(float seconds, Phase phase = Phase::travelling);

    /// Puts the leader on `route`, whatever is in its way, until the route ends.
    void follow(const Route& route);
    /// The leader stands still.
    void rest(float seconds);
    /// The leader heads straight for `goal` as a body that can be blocked. Returns how long that took, or nothing if
    /// it is not there after `patience` seconds.
    std::optional<float> walk_to(Vec2 goal, float speed = leader_speed, float patience = 30);

    float time() const { return static_cast<float>(time_); }
    Quality quality() const { return meter.quality(world); }

  private:
    struct Deferred {
        retinue::CastRequest<Vec2> request;
        int steps_left;
    };

    std::size_t index_of(retinue::FollowerId id) const;
    retinue::UpdateReport update_squad(float seconds);

    std::vector<retinue::FollowerId> followers_;
    std::vector<Deferred> deferred_;
    double time_ = 0;
};

}  // namespace sandbox
