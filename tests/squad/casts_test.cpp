// The cast cap, and casts that are answered later.
#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <vector>

#include "scenes.hpp"

using namespace retinue;
using namespace sandbox;
using namespace testing;

namespace {

Verdict truth(const Scene& scene, const CastRequest<Vec2>& request) {
    return scene.world.level.can_walk(request.from, request.to, request.radius) ? Verdict::clear : Verdict::blocked;
}

std::uint32_t casts_in(Scene& scene, int ticks) {
    std::uint32_t casts = 0;
    for (; ticks > 0; --ticks) {
        casts += scene.step(tick).casts;
    }
    return casts;
}

}  // namespace

TEST_CASE("Followers arrive with answers that are late, out of order or missing", "[squad][property]") {
    const Seed seed = GENERATE(1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U);
    const float missing = GENERATE(0.0F, 0.1F);
    CAPTURE(seed, missing);
    auto [scene, route] = tour(seed, 4);
    scene.world.level.replace(Cell::wall, Cell::pit);
    Random random(seed);
    std::vector<CastRequest<Vec2>> owed;
    for (int ticks = 0; ticks < 60 * 35; ++ticks) {
        scene.world.leader = route.at(static_cast<float>(ticks) * tick);
        const UpdateReport report = step(scene);
        for (std::uint32_t i = 0; i < report.casts; ++i) {
            owed.insert(owed.begin(), *scene.squad.request(i));
        }
        std::erase_if(owed, [&, &s = scene](const CastRequest<Vec2>& request) {
            const bool due = random.chance(0.4F);
            if (due && !random.chance(missing)) {
                s.squad.answer(request.id, truth(s, request));
            }
            return due;
        });
    }
    CHECK(farthest(scene) < 4);
    CHECK(scene.squad.gathered());
    for (const Body& body : scene.world.bodies) {
        CHECK_FALSE(body.fallen);
    }
}

TEST_CASE("With no answers nobody walks on unproved ground, and all recover once answers come", "[squad]") {
    Scene scene = open_scene(0);
    scene.add({20, 20});
    std::uint32_t last_second = 0;
    for (int ticks = 0; ticks < 600; ++ticks) {
        last_second += step(scene).casts * (ticks >= 540 ? 1 : 0);
    }
    CHECK(last_second > 0);
    CHECK(scene.world.bodies[0].position == Vec2{20, 20});
    scene.rest(6);
    CHECK(farthest(scene) < 2);
}

TEST_CASE("A cast can be answered once, and not after its time is up", "[squad]") {
    Scene scene = open_scene(0);
    scene.add({20, 10});
    std::uint32_t casts = 0;
    for (int ticks = 0; ticks < 10 && casts == 0; ++ticks) {
        casts = step(scene).casts;
    }
    CHECK_FALSE(scene.squad.request(casts));
    const CastId id = scene.squad.request(0).value().id;
    if (GENERATE(true, false)) {
        CHECK(scene.squad.answer(id, Verdict::clear) == Result::ok);
    } else {
        scene.rest(2 * scene.squad.config().answer_timeout);
    }
    CHECK(scene.squad.answer(id, Verdict::blocked) == Result::expired_cast);
}

TEST_CASE("A cap raised at run time hands out every request that it reports", "[squad]") {
    Config<float> config;
    config.max_followers = 200;
    Scene scene = open_scene(200, config);
    scene.squad.set_casts_per_update(150);
    std::uint32_t most = 0;
    for (int ticks = 0; ticks < 20; ++ticks) {
        const std::uint32_t casts = step(scene).casts;
        most = std::max(most, casts);
        for (std::uint32_t i = 0; i < casts; ++i) {
            REQUIRE(scene.squad.answer(scene.squad.request(i).value().id, Verdict::clear) == Result::ok);
        }
    }
    CHECK(most > 8);
}

TEST_CASE("At one cast an update every follower gets its turn, beside one that never stops asking", "[squad]") {
    Config<float> config;
    config.casts_per_update = 1;
    Scene scene = open_scene(0, config);
    const FollowerId entombed = scene.add({30, 30});
    for (int i = 0; i < 12; ++i) {
        scene.add(Vec2{10, 10} + heading(static_cast<float>(i) / 2) * 8);
    }
    std::vector<bool> set_off(13);
    for (int ticks = 0; ticks < 120; ++ticks) {
        const auto can_walk = [&](Vec2 from, Vec2 to, float radius) {
            return distance(from, {30, 30}) > 1 && scene.world.level.can_walk(from, to, radius);
        };
        REQUIRE(step(scene, can_walk).casts <= 1);
        for (const FollowerId id : scene.followers()) {
            set_off[id.index()] = set_off[id.index()] || scene.squad.velocity(id) != Vec2{};
        }
    }
    CHECK(std::count(set_off.begin(), set_off.end(), true) == 12);
    CHECK(scene.squad.state(entombed).mode == Mode::blocked);
}

TEST_CASE("At one cast an update everyone still arrives", "[squad][property]") {
    const Seed seed = GENERATE(1U, 2U, 3U, 4U);
    CAPTURE(seed);
    Config<float> config;
    config.casts_per_update = 1;
    auto [scene, route] = tour(seed, 6, config);
    scene.follow(route);
    scene.rest(25);
    CHECK(farthest(scene) < 5);
    CHECK(scene.squad.gathered());
}

TEST_CASE("A horde that starts off the trail shares its proofs, and keeps out of the pits", "[squad][property]") {
    const Seed seed = GENERATE(1U, 2U, 3U);
    CAPTURE(seed);
    Level level(81, 81);
    Random random(seed);
    for (int pits = 0; pits < 6; ++pits) {
        level.add(
            {Vec2{40, 40} + heading(random.between(0, full_turn)) * random.between(6, 30), {2, 2}, Obstacle::pit});
    }
    Config<float> config;
    config.max_followers = 3000;
    Scene scene(level, {{40, 40}, {1, 0}}, config);
    scene.muster(config.max_followers, seed);
    const auto waits = [&](FollowerId id) { return scene.squad.state(id).mode == Mode::seeking; };
    // With a cast for each, half of them would still be waiting.
    casts_in(scene, 180);
    CHECK(std::ranges::count_if(scene.followers(), waits) < 100);
    CHECK(scene.quality().fell == 0);
}

TEST_CASE("A squad at rest makes under one cast a second", "[squad][property]") {
    const Seed seed = GENERATE(1U, 2U, 3U, 4U);
    Config<float> config;
    config.max_followers = GENERATE(1U, 4U, 30U);
    config.formation = GENERATE(Formation::cluster, Formation::wedge);
    CAPTURE(seed, config.max_followers, describe(config.formation));
    auto [scene, route] = tour(seed, config.max_followers, config);
    scene.follow(route);
    scene.rest(12);
    CHECK(casts_in(scene, 600) < 10);
}

TEST_CASE("Followers move as well after the origin has shifted by a continent", "[squad]") {
    Scene scene = open_scene(3);
    scene.rest(1);
    // The leader travels 5,000 km, and the game moves its origin along so that coordinates stay small.
    scene.squad.shift_origin({-5e6F, 0});
    scene.squad.leader_teleported();
    scene.step(tick);
    scene.follow({{10, 10}, {20, 13}});
    scene.rest(3);
    for (const FollowerId id : scene.followers()) {
        CHECK(distance(scene.squad.state(id).position, scene.body(id).position) < 0.02F);
    }
    CHECK(farthest(scene) < 3);
}
