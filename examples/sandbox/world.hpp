// The game's side of things: a level, a leader, and bodies that try to move as something else tells them to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "level.hpp"
#include "random.hpp"

namespace sandbox {

struct Body {
    Vec2 position;
    float radius = body_radius;
    float max_speed = follower_speed;

    /// The velocity that steering asks for.
    Vec2 wanted{};
    /// The share of `wanted` that the engine applies.
    float obedience = 1;
    /// The engine ignores `wanted`, and tells the steering nothing.
    bool held = false;

    // What the last move did. A shove is left out of these.
    Vec2 velocity{};
    Vec2 acceleration{};
    /// A wall or another body changed its step.
    bool touching = false;
    /// For how long it has been trying to walk and getting less than half of the way.
    float seconds_grinding = 0;
    /// Its centre has been over a pit. It moves no more.
    bool fallen = false;

    /// Knocks the body by `offset` over `seconds`, on top of its own walking. Walls stop it and pits do not.
    void shove(Vec2 offset, float seconds = 0.3F) {
        shove_left = offset;
        shove_seconds = seconds;
    }

    Vec2 shove_left{};
    float shove_seconds = 0;
};

/// Whether bodies, the leader's included, pass through each other.
enum class Bodies : std::uint8_t { ghostly, solid };

struct World {
    Level level;
    Pose leader{};
    std::vector<Body> bodies{};
    Bodies contact = Bodies::ghostly;

    /// Moves every body by its `wanted` velocity. Throws std::domain_error if one is not finite.
    void move_bodies(float dt);

    /// Moves the leader as a player's controller would: it faces along `step`, and what is in the way stops it.
    void move_leader(Vec2 step);
};

/// Start positions for `count` followers around the leader, each with a straight walk to it.
std::vector<Vec2> muster(const Level& level, Vec2 leader, std::size_t count, Seed seed);

}  // namespace sandbox
