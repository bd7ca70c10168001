#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <limits>
#include <retinue/trail/recorder.hpp>
#include <sandbox/random.hpp>

#include "trails.hpp"

namespace {

using namespace retinue;
using namespace testing;
using sandbox::tick;

/// A leader that starts at the origin.
struct Walk {
    explicit Walk(const Config<float>& config = {}) : tuning(config), ring(tuning.max_footprints) { go({}, 1); }

    void go(Spot velocity, int ticks) {
        for (int i = 0; i < ticks; ++i) {
            at = {at.flat + velocity.flat * dt, at.height + velocity.height * dt};
            REQUIRE(recorder.record(ring, tuning, dt, at) == Result::ok);
        }
    }

    /// Runs along +x through the air until it comes down on `floor`.
    void fly(float climb, float floor) {
        do {
            climb -= 9.8F * dt;
            go({{4, 0}, std::max(climb, (floor - at.height) / dt)}, 1);
        } while (at.height > floor + 1e-5F);
    }

    [[nodiscard]] std::vector<const Print*> starts_of(Passage passage) const {
        std::vector<const Print*> prints = prints_of(ring);
        std::erase_if(prints, [&](const Print* print) { return print->onward.passage != passage; });
        return prints;
    }

    Tuning<float> tuning;
    Ring ring;
    TrailRecorder<float> recorder;
    Spot at;
    float dt = tick;
};

constexpr Spot east{{4, 0}, 0};

}  // namespace

TEST_CASE("A leader that stands still lays no new footprints", "[trail][classic]") {
    Walk walk(GENERATE(Config<float>::classic(), Config<float>{}));
    walk.go(east, 60);
    const Numbers before = numbers_of(walk.ring);
    walk.go({}, 600);
    CHECK(before.size() > 2);
    CHECK(numbers_of(walk.ring) == before);
}

TEST_CASE("Classic recording lays a footprint every ten ticks, with its time", "[trail][classic]") {
    Walk walk(Config<float>::classic());
    walk.go(east, 120);
    CHECK(numbers_of(walk.ring) == Numbers{4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
    for (const Print* print : prints_of(walk.ring)) {
        const auto ticks = static_cast<float>(10 * (print->id.number() - 1));
        CHECK(std::abs(static_cast<float>(print->time) - (ticks + 1) * tick) < 1e-4F);
        CHECK(std::abs(print->position.flat.x - 4 * ticks * tick) < 1e-4F);
    }
}

TEST_CASE("Classic recording also waits for the least distance", "[trail][classic]") {
    Config<float> config = Config<float>::classic();
    config.footprint_spacing = 0.995F;
    Walk walk(config);
    walk.go({{1, 0}, 0}, 59);
    CHECK(walk.ring.size() == 1);
    walk.go({{1, 0}, 0}, 1);
    CHECK(walk.ring.size() == 2);
}

TEST_CASE("The trail stays close to the leader's path at any tick rate", "[trail][property]") {
    const int rate = GENERATE(20, 60, 240);
    sandbox::Random random(static_cast<sandbox::Seed>(rate));
    Walk walk;
    walk.dt = 1 / static_cast<float>(rate);
    std::vector<Spot> path;
    for (int leg = 0; leg < 60; ++leg) {
        const Spot velocity = spot(random.in_disc(5));
        for (int ticks = 1 + random.below(rate / 2); ticks > 0; --ticks) {
            walk.go(velocity, 1);
            path.push_back(walk.at);
        }
    }
    walk.recorder.mark(walk.ring, walk.tuning);
    const std::vector<const Print*> prints = prints_of(walk.ring);
    REQUIRE(prints.front()->id.number() == 1);
    for (const Spot p : path) {
        float nearest = 1e9F;
        for (std::size_t i = 1; i < prints.size(); ++i) {
            nearest = std::min(
                nearest, detail::distance(detail::closest_on(prints[i - 1]->position, prints[i]->position, p.flat), p));
        }
        REQUIRE(nearest < 1.5F * walk.tuning.slack);
    }
}

TEST_CASE("A jump leaves no footprint in the air", "[trail]") {
    Walk walk;
    walk.dt = GENERATE(1.0F / 30, tick, 1.0F / 144);
    walk.go(east, GENERATE(30, 33, 36, 39, 42, 45));
    walk.fly(5, 0);
    walk.go(east, 60);
    for (const Print* print : prints_of(walk.ring)) {
        CHECK(print->position.height < walk.tuning.radius);
    }
    CHECK(walk.starts_of(Passage::drop).empty());
}

TEST_CASE("A fall is one way, from the ledge to the landing", "[trail]") {
    Walk walk;
    walk.go(east, 30);
    walk.fly(0, -3);
    walk.go(east, 30);
    const std::vector<const Print*> ledges = walk.starts_of(Passage::drop);
    REQUIRE(ledges.size() == 1);
    // It starts on the ledge, which ends at x = 2, and within a body's width of the edge.
    CHECK(ledges[0]->position.height == 0);
    CHECK(ledges[0]->position.flat.x <= 2.01F);
    CHECK(ledges[0]->position.flat.x >= 2 - 2.3F * walk.tuning.radius);
    CHECK(std::abs(walk.ring.next(*ledges[0])->position.height + 3) < 0.01F);
}

TEST_CASE("A slope is walked, not fallen", "[trail]") {
    Walk walk;
    walk.go(east, 30);
    walk.go({{4, 0}, GENERATE(-2.0F, 2.0F)}, 180);
    CHECK(walk.starts_of(Passage::drop).empty());
    CHECK(static_cast<float>(walk.ring.size()) >= 14 / walk.tuning.footprint_spacing);
}

TEST_CASE("A link is one way between its ends, with its tag", "[trail]") {
    Walk walk;
    walk.go(east, 25);
    const Spot foot = walk.at;
    CHECK(walk.recorder.end_link() == Result::link_not_begun);
    CHECK(walk.recorder.begin_link(walk.ring, walk.tuning, LinkTag::ladder) == Result::ok);
    CHECK(walk.recorder.begin_link(walk.ring, walk.tuning, LinkTag::door) == Result::link_already_begun);
    walk.go({{}, 2}, 120);
    CHECK(walk.recorder.end_link() == Result::ok);
    walk.go({}, 1);

    const std::vector<const Print*> starts = walk.starts_of(Passage::link);
    REQUIRE(starts.size() == 1);
    CHECK(starts[0]->position == foot);
    CHECK(starts[0]->onward.tag == LinkTag::ladder);
    CHECK(walk.ring.next(*starts[0])->position == walk.at);
    CHECK_FALSE(walk.recorder.in_link());
}

TEST_CASE("The recorder refuses bad input and changes nothing", "[trail]") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Walk walk;
    const double time = walk.recorder.time();
    CHECK(walk.recorder.record(walk.ring, walk.tuning, tick, spot({nan, 0})) == Result::bad_position);
    CHECK(walk.recorder.record(walk.ring, walk.tuning, 0, east) == Result::zero_dt);
    CHECK(walk.recorder.record(walk.ring, walk.tuning, -tick, east) == Result::negative_dt);
    CHECK(walk.recorder.record(walk.ring, walk.tuning, nan, east) == Result::nan_dt);
    CHECK(walk.ring.size() == 1);
    CHECK(walk.recorder.time() == time);
}
