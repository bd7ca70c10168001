// The geometry of a 3D level, in metres with y up.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <vector>

namespace sandbox3d {

using Vec3 = glm::vec3;

/// Anticlockwise when seen from outside.
using Triangle = std::array<Vec3, 3>;

struct Box {
    Vec3 low;
    Vec3 high;
};

/// A wedge that fills half of its bounds, and rises towards +x.
struct Ramp {
    Box bounds;

    [[nodiscard]] std::array<Vec3, 8> corners() const;
};

struct Level {
    std::vector<Box> boxes = {};
    std::vector<Ramp> ramps = {};
    std::vector<Triangle> mesh = {};

    /// Adds a flight that fills `bounds` and rises towards +x.
    void add_stairs(const Box& bounds, int steps);

    /// The same level with its boxes and ramps turned into triangles.
    [[nodiscard]] Level as_mesh() const;
};

/// The distance between two points when seen from above.
float flat_distance(Vec3 a, Vec3 b);

}  // namespace sandbox3d
