// Copies, rollback and servers.
#include <catch2/generators/catch_generators.hpp>

#include "heap.hpp"
#include "scenes.hpp"

using namespace retinue;
using namespace sandbox;
using namespace testing;

TEST_CASE("Rolling a squad back allocates nothing and replays bit for bit", "[squad][property]") {
    const Seed seed = GENERATE(1U, 2U);
    Config<float> config = GENERATE(Config<float>{}, Config<float>::classic());
    config.max_followers = 20;
    auto [scene, route] = tour(seed, 20, config);
    scene.cast_delay = GENERATE(std::optional<int>(), std::optional(2));
    const auto play = [&route = route](Scene& s, int from) {
        for (int ticks = from; ticks < from + 40; ++ticks) {
            s.world.leader = route.at(static_cast<float>(ticks) * tick);
            s.step(tick);
        }
    };
    for (int ticks = 0; ticks < 400; ticks += 40) {
        Scene replay = scene;
        const FlatSquad saved = scene.squad;
        // A prediction that turns out to be wrong.
        replay.squad.remove(replay.followers()[3]);
        update(replay.squad, 0.3F, {{1, 1}});
        const std::size_t allocations = heap_allocations();
        replay.squad = saved;
        REQUIRE(heap_allocations() == allocations);
        play(scene, ticks);
        play(replay, ticks);
        REQUIRE(identical(scene, replay));
    }
    CHECK(distance(scene.world.bodies[0].position, route.start().position) > 0.5F);
}

TEST_CASE("A client that is sent only the server's inputs and answers agrees with it", "[squad][property]") {
    const Config<float> config = GENERATE(Config<float>{}, Config<float>::classic());
    auto [server, route] = tour(GENERATE(1U, 2U), 8, config);
    Arena arena{.litter = GENERATE(std::uint8_t{0}, std::uint8_t{0xFF})};
    Scene client = server;
    client.squad = FlatSquad(config, arena.allocator());
    for (const Body& body : client.world.bodies) {
        client.squad.add(body.position);
    }
    std::vector<bool> answers;
    std::size_t read = 0;
    for (int ticks = 0; ticks < 500; ++ticks) {
        client.world.leader = server.world.leader = route.at(static_cast<float>(ticks) * tick);
        step(server, [&, &level = server.world.level](Vec2 from, Vec2 to, float radius) -> bool {
            return answers.emplace_back(level.can_walk(from, to, radius));
        });
        step(client, [&](Vec2, Vec2, float) -> bool { return answers.at(read++); });
        REQUIRE(identical(server, client));
    }
    CHECK(read == answers.size());
    CHECK(read > 100);
}

TEST_CASE("A squad takes on the capacities of the one assigned to it, from its own allocator", "[squad]") {
    Config<float> config;
    config.max_followers = GENERATE(2U, 50U);
    config.max_footprints = GENERATE(20U, 300U);
    Scene scene = open_scene(2, config);
    scene.follow({{10, 10}, {15, 10}});
    Arena arena;
    {
        Scene other = scene;
        other.squad = FlatSquad({}, arena.allocator());
        const std::size_t allocations = heap_allocations();
        other.squad = scene.squad;
        other.squad = *&other.squad;
        REQUIRE(heap_allocations() == allocations);
        for (Scene* each : {&scene, &other}) {
            each->follow({{15, 10}, {15, 15}});
        }
        CHECK(identical(scene, other));
    }
    CHECK(arena.bytes_held == 0);
}
