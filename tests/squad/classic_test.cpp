// The classic method through `Squad`. The tests of the three parts hold its step-by-step examples.
#include <array>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <set>

#include "scenes.hpp"
#include "trail/trails.hpp"

using namespace retinue;
using namespace sandbox;
using namespace testing;

namespace {

/// The leader walks round the end of a wall, which its followers have to find their way round too.
Scene round_a_wall(const Config<float>& config) {
    Level level(14, 9);
    level.add({{3, 4}, {8, 0.2F}});
    Scene scene(level, {{5, 3}}, config);
    scene.add({4, 3});
    scene.body(scene.followers()[0]).held = true;
    scene.follow({{5, 3}, {7.6F, 3.3F}, {7.6F, 4.7F}, {5, 5.5F}, {5, 6.5F}});
    return scene;
}

}  // namespace

TEST_CASE("Classic: on open ground every follower ends on its own slot", "[squad][classic]") {
    Config<float> config = Config<float>::classic();
    config.formation = GENERATE(Formation::cluster, Formation::wedge, Formation::ring);
    Scene scene = open_scene(6, config);
    scene.follow({{10, 10}, {20, 10}, {20, 20}});
    scene.rest(3);
    std::set<SlotIndex> slots;
    for (const FollowerId id : scene.followers()) {
        const FollowerState<Vec2> state = scene.squad.state(id);
        CHECK(state.mode == Mode::slot);
        CHECK(distance(scene.body(id).position, state.slot_position) < 0.01F);
        CHECK(scene.squad.velocity(id) == Vec2{});
        CHECK(slots.insert(state.slot).second);
    }
    CHECK(farthest(scene) < 4);
    CHECK(scene.squad.gathered());
}

TEST_CASE("Classic: a slot is a fixed offset from the leader's position and facing", "[squad][classic]") {
    Scene scene = open_scene(1, Config<float>::classic());
    scene.squad.set_formation(std::array{Offset<float>{.back = 2, .side = 1}});
    scene.rest(2);
    CHECK(distance(scene.world.bodies[0].position, {8, 9}) < 0.01F);
    scene.world.leader.forward = {0, 5};
    scene.rest(2);
    CHECK(distance(scene.world.bodies[0].position, {11, 8}) < 0.01F);
}

TEST_CASE("Classic: under every variant a follower behind a wall gets round by the footprints", "[squad][classic]") {
    using Variant = void (*)(Config<float>&);
    const std::array<Variant, 9> variants{
        [](Config<float>&) {},
        [](Config<float>& c) { c.shortcut_radius = c.radius; },
        [](Config<float>& c) { c.shortcut_radius = 0.4F, c.way_curve = 1; },
        [](Config<float>& c) { c.shortcut_radius = 0.4F, c.target_offset = 1; },
        [](Config<float>& c) { c.shortcuts = Shortcuts::newest_first; },
        [](Config<float>& c) { c.shortcuts = Shortcuts::off; },
        [](Config<float>& c) { c.casts_per_source = 3; },
        [](Config<float>& c) { c.search_interval = 4 * tick; },
        [](Config<float>& c) { c.formation = Formation::none; },
    };
    const std::size_t variant = GENERATE(0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U);
    CAPTURE(variant);
    Config<float> config = Config<float>::classic();
    config.max_footprints = 16;
    config.join_range = 1;
    variants[variant](config);
    Scene scene = round_a_wall(config);
    scene.world.bodies[0].held = false;
    bool took_footprints = false;
    scene.after_step = [&](Scene& s) { took_footprints |= s.squad.state(s.followers()[0]).mode == Mode::footprint; };
    scene.rest(6);
    CHECK(took_footprints);
    CHECK(scene.world.bodies[0].position.y > 4);
    CHECK(farthest(scene) < 1.5F);
}

TEST_CASE("Classic: with no slots, followers keep to the footprints", "[squad][classic]") {
    Config<float> config = Config<float>::classic();
    config.formation = Formation::none;
    Scene scene(Level(40, 40), {{10, 10}}, config);
    const FollowerId id = scene.add({9, 10});
    scene.after_step = [&](Scene&) {
        const FollowerState<Vec2> state = scene.squad.state(id);
        REQUIRE(state.mode == Mode::footprint);
        REQUIRE(state.target == vec(scene.squad.trail().find(state.footprint)->position.flat));
    };
    scene.follow({{10, 10}, {20, 10}, {20, 20}});
    scene.rest(2);
    CHECK(farthest(scene) < 1.5F);
}

TEST_CASE("Classic: reported contact sends a moving follower to the footprints", "[squad][classic]") {
    const Contact contact = GENERATE(Contact::free, Contact::touching);
    Scene scene(Level(40, 40), {{10, 10}}, Config<float>::classic());
    const FollowerId id = scene.add({30, 10});
    CHECK(scene.squad.set_contact(id, contact) == Result::ok);
    for (int ticks = 0; ticks < 20; ++ticks) {
        step(scene, walls_of(scene));
    }
    CHECK(scene.squad.state(id).mode == (contact == Contact::free ? Mode::slot : Mode::footprint));
}

TEST_CASE("Classic: a budget that changes every tick is kept, used and reported", "[squad][classic][property]") {
    auto [scene, route] = tour(1, 4, Config<float>::classic());
    Random random(1);
    int ticks_at_cap = 0;
    for (int ticks = 0; ticks < 600; ++ticks) {
        const auto budget = static_cast<std::uint32_t>(random.below(4));
        REQUIRE(scene.squad.set_casts_per_update(budget) == Result::ok);
        scene.world.leader = route.at(static_cast<float>(ticks) * tick);
        std::uint32_t calls = 0;
        const UpdateReport report = step(scene, [&](Vec2, Vec2, float radius) { return ++calls > 1 && radius == 0; });
        REQUIRE(report.casts == calls);
        REQUIRE(calls <= budget);
        ticks_at_cap += calls == 3 ? 1 : 0;
    }
    CHECK(ticks_at_cap > 10);
}

TEST_CASE("Classic: ten footprints are tested in 36 casts, and then the search is silent", "[squad][classic]") {
    Scene scene = open_scene(2, Config<float>::classic());
    scene.squad.set_casts_per_update(0);
    scene.follow({{10, 10}, {22, 10}});
    scene.rest(3);
    scene.squad.set_casts_per_update(2);
    for (int ticks = 0; ticks < 100; ++ticks) {
        REQUIRE(scene.step(tick).casts == (ticks < 18 ? 2 : 0));
    }
    CHECK(route_from(scene.squad.trail(), scene.squad.trail().oldest()).size() == 2);
}

TEST_CASE("Classic: the ring holds the newest ten, whatever was kept before", "[squad][classic]") {
    Scene scene = open_scene(1, Config<float>::classic());
    scene.follow({{10, 10}, {14, 10}});
    REQUIRE(scene.squad.give_path(scene.followers()[0], std::array{Vec2{10, 11}, Vec2{11, 10}}) == Result::ok);
    scene.follow({{14, 10}, {34, 10}});
    const Numbers numbers = numbers_of(scene.squad.trail());
    CHECK(numbers.back() - numbers.front() == 9);
    CHECK(scene.squad.give_path(scene.followers()[0], std::array{Vec2{30, 11}, Vec2{33, 10}}) == Result::ok);
}
