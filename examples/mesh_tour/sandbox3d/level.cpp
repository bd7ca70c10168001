#include "level.hpp"

#include <cmath>
#include <cstddef>

namespace sandbox3d {
namespace {

/// Bits 0, 1 and 2 of a corner's index choose the high x, y and z.
std::array<Vec3, 8> corners_of(const Box& box) {
    std::array<Vec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = {((i & 1U) != 0 ? box.high : box.low).x, ((i & 2U) != 0 ? box.high : box.low).y,
                      ((i & 4U) != 0 ? box.high : box.low).z};
    }
    return corners;
}

void add_faces(const std::array<Vec3, 8>& corners, std::vector<Triangle>& mesh) {
    using Face = std::array<std::size_t, 4>;
    for (const Face& face : {Face{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
        for (std::size_t i = 1; i < 3; ++i) {
            const Triangle t = {corners[face[0]], corners[face[i]], corners[face[i + 1]]};
            if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) {
                mesh.push_back(t);
            }
        }
    }
}

}  // namespace

std::array<Vec3, 8> Ramp::corners() const {
    std::array<Vec3, 8> corners = corners_of(bounds);
    corners[2].y = corners[6].y = bounds.low.y;
    return corners;
}

void Level::add_stairs(const Box& bounds, int steps) {
    const Vec3 step = (bounds.high - bounds.low) / static_cast<float>(steps);
    for (int i = 0; i < steps; ++i) {
        const auto before = static_cast<float>(i);
        boxes.push_back({{bounds.low.x + step.x * before, bounds.low.y + step.y * before, bounds.low.z},
                         {bounds.high.x, bounds.low.y + step.y * (before + 1), bounds.high.z}});
    }
}

Level Level::as_mesh() const {
    Level level{.mesh = mesh};
    for (const Box& box : boxes) {
        add_faces(corners_of(box), level.mesh);
    }
    for (const Ramp& ramp : ramps) {
        add_faces(ramp.corners(), level.mesh);
    }
    return level;
}

float flat_distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

}  // namespace sandbox3d
