#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <sandbox/generate.hpp>
#include <sandbox/quality.hpp>

using namespace sandbox;
using Catch::Approx;

namespace {

int head_for_leader(World& world, float /*dt*/) {
    for (Body& body : world.bodies) {
        body.wanted = (world.leader.position - body.position) * 20;
    }
    return 3;
}

void run_bodies(World& world, int ticks) {
    for (int count = 0; count < ticks; ++count) {
        world.move_bodies(tick);
    }
}

}  // namespace

TEST_CASE("The shortest path round a wall is two tangents, two arcs and the wall's end", "[sandbox]") {
    Level level(".#./.#./.#./...");
    level.set_rotation(GENERATE(0.0F, 0.7F));
    const Vec2 to_corner{0.5F, 2.5F};
    const float tangent = std::sqrt(dot(to_corner, to_corner) - body_radius * body_radius);
    const float arc = body_radius * (std::atan2(to_corner.y, to_corner.x) + std::atan2(body_radius, tangent));
    const Path path = shortest_path(level, {0, 0}, level.to_world({2, 0}));
    CHECK(length(path) == Approx(2 * (tangent + arc) + 1).epsilon(0.005));
    level.paint(1, 3, Cell::thin_along_y);
    CHECK(shortest_path(level, {0, 0}, level.to_world({2, 0})).empty());
}

TEST_CASE("A route keeps its speed and its pauses", "[sandbox]") {
    const Route route = Route({{0, 0}, {4, 0}, {4, 2}}, 2).pause(1).walk_to({0, 2}, 4);
    CHECK(route.duration() == 5);
    CHECK(route.at(1).position == Vec2{2, 0});
    CHECK(route.at(3.5F).position == Vec2{4, 2});
    CHECK(route.at(3.5F).forward == Vec2{0, 1});
    CHECK(route.at(9).position == Vec2{0, 2});
}

TEST_CASE("The roaming leader gets about without touching a wall", "[sandbox]") {
    const Layout layout = GENERATE(Layout::maze, Layout::rooms, Layout::pillars, Layout::open);
    const Seed seed = GENERATE(1U, 2U, 3U);
    Random random(seed);
    Level level = generate(layout, 33, seed);
    level.set_rotation(static_cast<float>(seed - 1));
    const Route route = roam(level, random_spot(level, random), seed);
    CHECK(route.duration() == Approx(30).margin(0.05));
    float walked = 0;
    for (int count = 0; count < 1800; ++count) {
        const Vec2 from = route.at(static_cast<float>(count) * tick).position;
        const Vec2 to = route.at(static_cast<float>(count + 1) * tick).position;
        REQUIRE((level.can_stand(to, body_radius) && distance(from, to) < 1.01F * leader_speed * tick));
        walked += distance(from, to);
    }
    CHECK(walked > 20 * leader_speed);
}

TEST_CASE("A leader and its followers fit in a level of one cell", "[sandbox]") {
    const Level level(".");
    CHECK(level.can_stand(roam(level, {0, 0}, 1, {.seconds = 3}).end().position, body_radius));
    for (const Vec2 place : muster(level, {0, 0}, 200, 1)) {
        REQUIRE(level.can_stand(place, body_radius));
    }
}

TEST_CASE("Sandbox bodies can be held, half obeyed, shoved and dropped", "[sandbox]") {
    World world{Level("......../......../......../..O.....")};
    world.bodies = {{.position = {0, 0}, .wanted = {4, 0}, .held = true},
                    {.position = {0, 1}, .wanted = {40, 0}, .obedience = 0.5F},
                    {.position = {0, 2}},
                    {.position = {0, 3}, .wanted = {4, 0}}};
    world.bodies[2].shove({3, 0});
    run_bodies(world, 60);
    CHECK(world.bodies[0].position.x == 0);
    CHECK(world.bodies[1].position.x == Approx(follower_speed / 2));
    CHECK(world.bodies[2].position.x == Approx(3));
    CHECK(world.bodies[3].position.x == Approx(1.5).margin(0.1));
    CHECK(Meter().quality(world).fell == 1);
}

TEST_CASE("Solid sandbox bodies block a corridor", "[sandbox]") {
    World world{.level = Level("......"), .bodies = {{.position = {2, 0}}}};
    world.contact = GENERATE(Bodies::solid, Bodies::ghostly);
    for (int count = 0; count < 60; ++count) {
        world.move_leader({leader_speed * tick, 0});
    }
    CHECK(world.leader.position.x == Approx(world.contact == Bodies::solid ? 2 - 2 * body_radius : 4).margin(0.01));
}

TEST_CASE("The meter sees followers that are stuck, stacked or in the way", "[sandbox]") {
    World world{.level = Level(".#./.#./..."), .bodies = {{.position = {0.2F, 0}}, {.position = {0.2F, 0}}}};
    world.bodies.push_back({.position = {2, 0}});
    world.bodies.push_back({.position = {2, 2}, .held = true});
    const Quality quality = escort(world, Route(Pose{{2, 0}}).pause(3), 1, head_for_leader);
    CHECK(quality.lost == 2);
    CHECK(quality.overlap == 0.5F);
    CHECK(quality.grind == Approx(0.5));
    CHECK(quality.longest_grind == Approx(4).margin(0.05));
    CHECK(quality.in_way == 1);
    CHECK(quality.gap == Approx((2 * 5.2 + 2) / 4).margin(0.3));
    CHECK(quality.fidget < 0.001F);
    CHECK(quality.mean_casts == 3);
    CHECK(quality.most_casts == 3);
}

TEST_CASE("The meter measures acceleration and fidgeting", "[sandbox]") {
    World world{.level = Level("..."), .bodies = {{.position = {1, 0}}}};
    const Quality quality = escort(world, Route(Pose{}).pause(2), 0, [](World& shaken, float /*dt*/) {
        shaken.bodies[0].wanted.x = shaken.bodies[0].wanted.x > 0 ? -1 : 1;
        return 0;
    });
    CHECK(quality.acceleration == Approx(2 / tick).epsilon(0.01));
    CHECK(quality.fidget == Approx(1));
}
