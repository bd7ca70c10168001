// What a body can walk over in a 3D level.
#pragma once

#include <initializer_list>
#include <utility>

#include "../core/validate.hpp"
#include "../core/vector_traits.hpp"

namespace retinue {

/// Copy these from the character controller. Lengths that are not given derive from the radius, provided that the
/// radius is given in the braces: `Walker<float>{.radius = 30.0f}`.
template <Real S>
struct Walker {
    /// The squad's radius. The ground is sampled this far apart, so a narrower crack may be stepped over.
    S radius = S(0.3);
    /// From feet to head. Too low: followers are sent under beams that stop them.
    S height = radius * 6;
    /// The highest step, up or down. Above the controller's: followers push on kerbs. Below it: stairs are blocked.
    S step_height = radius * 4 / 3;
    /// The steepest ground, as rise over run: 1 is 45 degrees.
    S max_slope = 1;
    /// How far the ground may be above or below an end of a cast. It must be at least the squad's own tolerance.
    S height_tolerance = radius * 2;
    /// The share of a cast's radius that needs ground under it on each side. At 0, followers walk on the very brink,
    /// and a cast takes a third of the rays.
    S ledge_share = S(0.5);
    /// The share of a cast's radius that may overlap a wall. Too low: a body that leans on a wall cannot walk along
    /// it. Too high: followers catch on corners.
    S skin_share = S(0.1);
    Axis up = Axis::y;
};

template <Real S>
ConfigError validate(const Walker<S>& walker) {
    using Field = std::pair<const char*, S>;
    for (const auto& [name, value] : {Field{"radius", walker.radius},
                                      {"height", walker.height},
                                      {"step_height", walker.step_height},
                                      {"max_slope", walker.max_slope},
                                      {"height_tolerance", walker.height_tolerance}}) {
        if (!(value > 0 && detail::usable(value))) {
            return {name, "must be positive and finite"};
        }
    }
    if (walker.step_height >= walker.height) {
        return {"step_height", "must be less than height"};
    }
    if (!(walker.ledge_share >= 0 && walker.ledge_share <= 1)) {
        return {"ledge_share", "must be from 0 to 1"};
    }
    if (!(walker.skin_share >= 0 && walker.skin_share <= S(0.5))) {
        return {"skin_share", "must be from 0 to 0.5"};
    }
    return {};
}

}  // namespace retinue
