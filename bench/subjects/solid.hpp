// A sandbox level as 3D geometry, for Bullet and Recast.
#pragma once

#include <sandbox/level.hpp>
#include <sandbox3d/level.hpp>

namespace bench {

inline sandbox3d::Vec3 on_ground(sandbox::Vec2 p) { return {p.x, 0, p.y}; }

/// In grid coordinates: a floor at y = 0, and a box too high to step onto for each obstacle.
inline sandbox3d::Level solid_of(const sandbox::Level& level) {
    // A face that lies exactly between two of Recast's voxels would fill both, and narrow every doorway.
    constexpr float inset = 0.005F;
    const sandbox::Vec2 far{static_cast<float>(level.width()) - 0.5F, static_cast<float>(level.height()) - 0.5F};
    sandbox3d::Level solid;
    solid.boxes.push_back({{-0.5F, -1, -0.5F}, on_ground(far)});
    for (const sandbox::Block& block : level.obstacles()) {
        const sandbox::Vec2 half = block.size / 2 - sandbox::Vec2{inset, inset};
        solid.boxes.push_back(
            {on_ground(block.centre - half), on_ground(block.centre + half) + sandbox3d::Vec3{0, 1.5F, 0}});
    }
    return solid;
}

}  // namespace bench
