// The places in a level on which a callback is tried.
#pragma once

#include <optional>

#include "../core/vector_traits.hpp"

namespace retinue {

/// Two points on the ground, at least two radii apart when seen from above.
template <Vector V>
struct Walk {
    V from;
    V to;
};

/// Give whichever of these the level has. Unless its comment says otherwise, a body must be able to stand at both
/// ends of a way, and the thing named must be all that lies between them.
template <Vector V>
struct Spots {
    /// The squad's radius.
    ScalarOf<V> radius = ScalarOf<V>(0.3);
    /// The squad's height tolerance. It follows a radius that is given in the braces.
    ScalarOf<V> height_tolerance = radius * 2;
    Axis up = Axis::y;

    /// Level ground with nothing on it.
    std::optional<Walk<V>> open_ground = {};
    /// From level ground, square on, to a point exactly at the foot of a flat wall that runs 4 radii to each side.
    std::optional<Walk<V>> wall = {};
    /// Across the thinnest wall there is: best a single sheet of triangles, or a chain.
    std::optional<Walk<V>> thin_wall = {};
    /// From the middle of a crate or pillar, at floor height, to open ground.
    std::optional<Walk<V>> out_of_solid = {};
    /// Across a hole, to ground at the same height.
    std::optional<Walk<V>> pit = {};
    /// Through a trigger or sensor.
    std::optional<Walk<V>> trigger = {};
    /// Through a character.
    std::optional<Walk<V>> character = {};

    /// From level ground up a slope that bodies can climb, and on to level ground.
    std::optional<Walk<V>> slope = {};
    /// The same for a flight of stairs.
    std::optional<Walk<V>> stairs = {};
    /// The same for a slope that is too steep.
    std::optional<Walk<V>> steep_slope = {};
    /// From below a ledge that is higher than a step, to its top.
    std::optional<Walk<V>> ledge = {};
    /// From a lower floor to a point on an upper one, where the lower runs on underneath.
    std::optional<Walk<V>> other_floor = {};
    /// Under something at head height.
    std::optional<Walk<V>> low_beam = {};
};

}  // namespace retinue
