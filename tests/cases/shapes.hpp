// Comparing where followers stand, whoever stands where.
#pragma once

#include <algorithm>

#include "stage.hpp"

namespace cases {

/// The farthest that a point of `places` is from the nearest point of `others`.
inline float farthest_from(const std::vector<Vec2>& places, const std::vector<Vec2>& others) {
    float most = 0;
    for (const Vec2 place : places) {
        float least = sandbox::unreachable;
        for (const Vec2 other : others) {
            least = std::min(least, distance(place, other));
        }
        most = std::max(most, least);
    }
    return most;
}

/// Zero if the two shapes have the same points, in any order.
inline float mismatch(const std::vector<Vec2>& a, const std::vector<Vec2>& b) {
    return std::max(farthest_from(a, b), farthest_from(b, a));
}

/// The extent of a shape along y.
inline float width(const std::vector<Vec2>& shape) {
    const auto [low, high] = std::minmax_element(shape.begin(), shape.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; });
    return high->y - low->y;
}

/// How far `point` is from the lines that join `path`.
inline float stray(Vec2 point, const Path& path) {
    float least = sandbox::unreachable;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Vec2 way = path[i] - path[i - 1];
        const float share = std::clamp(dot(point - path[i - 1], way) / dot(way, way), 0.0F, 1.0F);
        least = std::min(least, distance(point, path[i - 1] + way * share));
    }
    return least;
}

}  // namespace cases
