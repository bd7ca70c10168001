// One level, played in each kind of vector, with each up axis and in each unit.
#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cfenv>
#include <cmath>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "heap.hpp"
#include "scenes.hpp"

using namespace retinue;
using namespace sandbox;
using namespace testing;

namespace {

struct PlainDouble3 {
    double x;
    double y;
    double z;
};

/// Converts between the sandbox's metres and a game's vectors, without the library's help.
template <Vector V>
struct Space {
    using S = ScalarOf<V>;
    static constexpr bool flat = VectorTraits<V>::dimensions == 2;

    [[nodiscard]] V from(Vec2 v, S height) const {
        if constexpr (flat) {
            return {v.x * unit, v.y * unit};
        } else {
            std::array<S, 3> c{};
            c[axis(0)] = height * unit;
            c[axis(1)] = v.x * unit;
            c[axis(2)] = v.y * unit;
            return {c[0], c[1], c[2]};
        }
    }

    /// Also counts a vector that is not at `height`.
    Vec2 to(const V& v, S height) {
        if constexpr (flat) {
            return {static_cast<float>(v.x / unit), static_cast<float>(v.y / unit)};
        } else {
            const std::array<S, 3> c{v.x / unit, v.y / unit, v.z / unit};
            off_level += std::abs(c[axis(0)] - height) < S(1e-3) ? 0 : 1;
            return {static_cast<float>(c[axis(1)]), static_cast<float>(c[axis(2)])};
        }
    }

    [[nodiscard]] std::size_t axis(std::size_t after_up) const { return (static_cast<std::size_t>(up) + after_up) % 3; }

    S unit;
    Axis up;
    int off_level = 0;
};

}  // namespace

TEMPLATE_TEST_CASE("Followers arrive in any vector type, up axis and unit", "[squad]", Vec2, glm::dvec2, glm::vec3,
                   PlainDouble3) {
    using S = ScalarOf<TestType>;
    constexpr S floor = 7;
    // Metres, pixels and centimetres.
    Space<TestType> space{GENERATE(S(1), S(32), S(100)), GENERATE(Axis::x, Axis::y, Axis::z)};
    CAPTURE(space.unit, space.up);
    Config<S> config;
    config.radius = body_radius * space.unit;
    config.max_speed = follower_speed * space.unit;
    config.up = space.up;
    Squad<TestType> squad(config);

    Tour played = tour(4, 4);
    sandbox::World& world = played.scene.world;
    std::array<FollowerId, 4> ids;
    int casts = 0;
    int bad_casts = 0;
    const auto can_walk = [&](const TestType& from, const TestType& to, S radius) {
        const Vec2 start = space.to(from, floor);
        const Vec2 end = space.to(to, floor);
        ++casts;
        const bool sound = distance(start, end) > 0 && distance(start, end) < 60 && radius <= config.radius &&
                           radius >= config.radius / 2;
        bad_casts += sound ? 0 : 1;
        return world.level.can_walk(start, end, static_cast<float>(radius / space.unit));
    };

    const std::size_t allocations = heap_allocations();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ids[i] = squad.add(space.from(world.bodies[i].position, floor));
    }
    for (int ticks = 0; ticks < 60 * 20; ++ticks) {
        world.leader = played.route.at(static_cast<float>(ticks) * tick);
        squad.update(tick, space.from(world.leader.position, floor), space.from(world.leader.forward, 0), can_walk);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            Vec2& position = world.bodies[i].position;
            position = world.level.slide(position, space.to(squad.velocity(ids[i]), 0) * tick, body_radius);
            squad.set_position(ids[i], space.from(position, floor));
        }
    }
    const std::size_t later_allocations = heap_allocations() - allocations;
    CHECK(later_allocations == 0);
    CHECK(casts > 100);
    CHECK(bad_casts == 0);
    CHECK(space.off_level == 0);
    CHECK(farthest(played.scene) < 3.5F);
    CHECK(squad.gathered());
}

TEST_CASE("On a long walk along an axis, nothing decays into a subnormal number", "[squad]") {
    // Arithmetic on those is several times slower, and each result that is one raises the underflow flag.
    const Vec2 way = GENERATE(Vec2{1, 0}, Vec2{0, -1});
    FlatSquad squad;
    Pose leader{{0, 0}, {0.6F, 0.8F}};
    Vec2 position = leader.forward * -2.0F;
    const FollowerId id = squad.add(position);
    const auto walk = [&](int ticks) {
        for (; ticks > 0; --ticks) {
            leader.position = leader.position + leader.forward * (leader_speed * tick);
            squad.set_position(id, position);
            update(squad, tick, leader, [](Vec2, Vec2, float) { return true; });
            // The game keeps it exactly in line, as a grid would.
            position = leader.position + leader.forward * -2.0F;
        }
    };
    walk(60);
    leader.forward = way;
    walk(1200);
    std::feclearexcept(FE_UNDERFLOW);
    walk(600);
    CHECK(std::fetestexcept(FE_UNDERFLOW) == 0);
    CHECK(dot(squad.velocity(id), way) > 1);
}
