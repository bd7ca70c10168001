// What the tests of `Squad` share.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <functional>
#include <limits>
#include <sandbox/generate.hpp>
#include <sandbox/route.hpp>
#include <sandbox/scene.hpp>

template <>
struct Catch::StringMaker<retinue::Result> {
    static std::string convert(retinue::Result result) { return describe(result); }
};

namespace testing {

using FlatSquad = retinue::Squad<sandbox::Vec2>;
using CanWalk = std::function<bool(sandbox::Vec2 from, sandbox::Vec2 to, float radius)>;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// `Squad::update`, compiled once. With no callback the casts are deferred.
retinue::UpdateReport update(FlatSquad& squad, float dt, sandbox::Pose leader, const CanWalk& can_walk = {});

/// `Scene::step` with a callback of the test's own.
retinue::UpdateReport step(sandbox::Scene& scene, const CanWalk& can_walk = {});

CanWalk walls_of(const sandbox::Scene& scene);

/// Followers round a leader at (10, 10), in an empty level 40 m square.
sandbox::Scene open_scene(std::size_t followers, const retinue::Config<float>& config = {});

/// A scene in a generated level, and the route that its leader is about to take.
struct Tour {
    sandbox::Scene scene;
    sandbox::Route route;
};

Tour tour(sandbox::Seed seed, std::size_t followers, const retinue::Config<float>& config = {});

/// The distance from the leader to the follower that is farthest from it.
float farthest(const sandbox::Scene& scene);

/// True if every body's position and wanted velocity have the same bits in both.
bool identical(const sandbox::Scene& a, const sandbox::Scene& b);

}  // namespace testing
