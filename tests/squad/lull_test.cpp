// A party behind a steady leader skips most of its work in most updates. None of that may show.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <glm/vec3.hpp>
#include <retinue/retinue.hpp>

namespace {

using retinue::Result;

constexpr float tick = 1.0F / 144;

retinue::Config<float> in_file() {
    retinue::Config<float> config;
    config.formation = retinue::Formation::file;
    return config;
}

/// A pet behind a leader that has walked along x for long enough to be at any point of a lull.
struct Stroll {
    Stroll() {
        const int ticks = GENERATE(range(300, 308));
        for (int n = 0; n < ticks; ++n) {
            step();
        }
    }

    void step(glm::vec3 velocity = {4, 0, 0}) {
        leader += velocity * tick;
        body += squad.velocity(pet) * tick;
        squad.set_position(pet, body);
        squad.update(tick, leader, {1, 0, 0}, [&](const glm::vec3&, const glm::vec3&, float) { return open; });
    }

    [[nodiscard]] glm::vec3 newest_footprint() const {
        return retinue::to_vector<glm::vec3>(squad.trail().newest()->position);
    }

    /// The answer to every cast.
    bool open = true;
    glm::vec3 leader{0, 0, 0};
    glm::vec3 body{-2, 0, 0};
    retinue::Squad<glm::vec3> squad{in_file()};
    retinue::FollowerId pet = squad.add(body);
};

}  // namespace

TEST_CASE("A link starts where the leader was at the last update", "[squad]") {
    Stroll stroll;
    REQUIRE(stroll.squad.begin_link(retinue::LinkTag::ladder) == Result::ok);
    CHECK(stroll.newest_footprint() == stroll.leader);
}

TEST_CASE("A jump leaves a footprint where it took off", "[squad]") {
    Stroll stroll;
    const glm::vec3 take_off = stroll.leader;
    for (int n = 0; n <= 72; ++n) {
        stroll.step({4, 2.5F - 10 * tick * static_cast<float>(n), 0});
    }
    stroll.leader.y = 0;
    stroll.step();
    stroll.step();
    const auto& trail = stroll.squad.trail();
    CHECK(retinue::to_vector<glm::vec3>(trail.older(*trail.newest())->position) == take_off);
}

TEST_CASE("A slot moves on with its leader in every update", "[squad]") {
    Stroll stroll;
    const float before = stroll.squad.state(stroll.pet).slot_position.x;
    stroll.step();
    CHECK(stroll.squad.state(stroll.pet).slot_position.x - before > 3 * tick);
}

TEST_CASE("An order tells in the next update", "[squad]") {
    Stroll stroll;
    const float before = stroll.squad.velocity(stroll.pet).x;
    REQUIRE(stroll.squad.wait(stroll.pet) == Result::ok);
    stroll.step();
    CHECK(stroll.squad.velocity(stroll.pet).x < before * 0.95F);
}

TEST_CASE("A follower that is put down far from its ground stops after one more update", "[squad]") {
    Stroll stroll;
    stroll.body.z += 20;
    stroll.open = false;
    stroll.step();
    stroll.step();
    CHECK(stroll.squad.velocity(stroll.pet) == glm::vec3(0));
}

TEST_CASE("A teleport is noticed in the update that brings it", "[squad]") {
    Stroll stroll;
    if (GENERATE(false, true)) {
        stroll.squad.leader_teleported();
    } else {
        stroll.leader.z += 50;
    }
    stroll.step();
    CHECK(stroll.squad.state(stroll.pet).mode == retinue::Mode::lost);
}
