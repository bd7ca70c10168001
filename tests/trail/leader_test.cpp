#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <limits>
#include <retinue/trail/leader.hpp>

namespace {

using namespace retinue;

void walk(Leader<float>& leader, Flat<float> velocity, int ticks, float dt) {
    for (; ticks > 0; --ticks) {
        leader.move({leader.position.flat + velocity * dt, 0}, dt, Tuning<float>(Config<float>{}));
    }
}

}  // namespace

TEST_CASE("The leader's speed and heading settle on its motion at any tick rate", "[trail]") {
    const int rate = GENERATE(10, 60, 500);
    Leader<float> leader;
    walk(leader, {0, -4}, 2 * rate, 1 / static_cast<float>(rate));
    CHECK(std::abs(leader.speed - 4) < 0.01F);
    CHECK(detail::length(leader.heading - Flat<float>{0, -1}) < 0.02F);
    walk(leader, {}, rate, 1 / static_cast<float>(rate));
    CHECK_FALSE(leader.moving());
    CHECK(leader.heading.y < -0.9F);
}

TEST_CASE("A bad position or dt does not spoil the leader's later motion", "[trail]") {
    static constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Leader<float> leader;
    walk(leader, {nan, 0}, 1, 0.02F);
    leader.move({}, GENERATE(nan, -0.06F, std::numeric_limits<float>::infinity()), Tuning<float>(Config<float>{}));
    walk(leader, {4, 0}, 100, 0.02F);
    CHECK(std::abs(leader.speed - 4) < 0.01F);
}
