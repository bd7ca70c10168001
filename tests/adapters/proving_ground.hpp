// A 3D level with one of each spot that the conformance check knows, and ways to read its report.
#pragma once

#include <retinue/conformance.hpp>
#include <sandbox3d/level.hpp>
#include <string>

namespace proving_ground {

using sandbox3d::Box;
using sandbox3d::Vec3;

/// The names of the flaws that were found, with a space between.
template <retinue::Vector V>
std::string flaws(const retinue::Conformance<V>& report) {
    std::string names;
    report.for_each([&](const retinue::Finding<V>& finding) {
        const std::string text = describe(finding.flaw);
        names += (names.empty() ? "" : " ") + text.substr(0, text.find(':'));
    });
    return names;
}

/// Comparing with this, unlike `empty()`, prints the names when a test fails.
inline const std::string no_flaws;

inline const Box trigger = {{4, 0, 20}, {6, 2, 22}};
inline const Box character = {{4.7f, 0, 24.7f}, {5.3f, 1.8f, 25.3f}};

/// Each spot is a lane that runs along x, four metres from the last.
inline sandbox3d::Level level() {
    sandbox3d::Level level;
    level.boxes = {
        {{0, -1, -1}, {14, 0, 15}},  // the floor, in four parts round the pit
        {{0, -1, 19}, {14, 0, 52}},
        {{0, -1, 15}, {4.5f, 0, 19}},
        {{5.5f, -1, 15}, {14, 0, 19}},
        {{5, 0, 3}, {6, 3, 7}},                   // wall
        {{4.3f, 0, 12.3f}, {5.7f, 1.5f, 13.7f}},  // crate
        {{8, 0, 27.5f}, {11, 2, 34.5f}},          // landing of the slope and the stairs
        {{5, 0, 35.5f}, {11, 2, 38.5f}},          // landing of the steep slope
        {{5, 0, 39.5f}, {11, 0.55f, 42.5f}},      // ledge
        {{5, 2.3f, 43.5f}, {11, 2.5f, 46.5f}},    // upper floor
        {{5, 1.4f, 47.5f}, {5.2f, 1.6f, 50.5f}},  // beam
    };
    level.mesh = {{{{5, 0, 7.5f}, {5, 0, 10.5f}, {5, 3, 10.5f}}}, {{{5, 0, 7.5f}, {5, 3, 10.5f}, {5, 3, 7.5f}}}};
    level.ramps = {{{{4, 0, 27.5f}, {8, 2, 30.5f}}}, {{{3.7f, 0, 35.5f}, {5, 2, 38.5f}}}};
    level.add_stairs({{5, 0, 31.5f}, {8, 2, 34.5f}}, 10);
    return level;
}

/// `place` maps a point of the level to the caller's world.
template <std::invocable<Vec3> Place>
auto spots(Place place, float radius = 0.3f, retinue::Axis up = retinue::Axis::y) {
    using V = std::invoke_result_t<Place, Vec3>;
    const auto way = [&](Vec3 from, Vec3 to) { return retinue::Walk<V>{place(from), place(to)}; };
    const auto lane = [&](float z, float end_height) { return way({1.5f, 0, z}, {9.5f, end_height, z}); };
    return retinue::Spots<V>{
        .radius = radius,
        .up = up,
        .open_ground = lane(1, 0),
        .wall = way({2, 0, 5}, {5, 0, 5}),
        .thin_wall = lane(9, 0),
        .out_of_solid = way({5.1f, 0, 13}, {9, 0, 13}),
        .pit = lane(17, 0),
        .trigger = lane(21, 0),
        .character = lane(25, 0),
        .slope = lane(29, 2),
        .stairs = lane(33, 2),
        .steep_slope = lane(37, 2),
        .ledge = lane(41, 0.55f),
        .other_floor = lane(45, 2.5f),
        .low_beam = lane(49, 0),
    };
}

inline retinue::Spots<Vec3> spots() {
    return spots([](Vec3 p) { return p; });
}

}  // namespace proving_ground
