// The sandbox's vector: a plain struct, as a game would have. Lengths are in metres.
#pragma once

#include <cmath>

namespace sandbox {

struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
    friend constexpr Vec2 operator/(Vec2 a, float scale) { return {a.x / scale, a.y / scale}; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// Where the leader is, and the unit vector that it faces along.
struct Pose {
    Vec2 position;
    Vec2 forward{1, 0};
};

inline constexpr float full_turn = 6.28318531F;

// The sizes and speeds that everything here assumes unless told otherwise.
inline constexpr float body_radius = 0.3F;
inline constexpr float leader_speed = 4;
inline constexpr float follower_speed = 5;
inline constexpr float tick = 1.0F / 60;

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 lerp(Vec2 a, Vec2 b, float share) { return a + (b - a) * share; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }
inline Vec2 heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// `a` turned by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x}; }

/// `a` at unit length, or `fallback` if it is zero.
inline Vec2 direction(Vec2 a, Vec2 fallback = {}) {
    const float size = length(a);
    return size > 0 ? a / size : fallback;
}

/// `a`, shortened to `most` if it is longer.
inline Vec2 capped(Vec2 a, float most) { return length(a) > most ? direction(a) * most : a; }

}  // namespace sandbox
