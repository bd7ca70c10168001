#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <limits>
#include <retinue/casts/shortcut_search.hpp>
#include <retinue/follow/machine.hpp>
#include <retinue/trail/recorder.hpp>
#include <sandbox/generate.hpp>
#include <sandbox/route.hpp>

#include "trail/trails.hpp"

namespace {

using namespace retinue;
using namespace testing;
using sandbox::tick;
using sandbox::Vec2;

/// One follower beside a numbered trail of six footprints, with its slot far away.
struct Lone {
    explicit Lone(Vec2 start, const Config<float>& config = Config<float>::classic())
        : tuning(config), follower(spot(start), tuning) {
        leader.place(spot({20, 0}));
        senses.position = spot(start);
        senses.slot = {SlotKind::placed, spot({20, 0}), {}, 1, {}};
    }

    Course<float> decide() {
        senses.elapsed = dt;
        now += static_cast<double>(dt);
        const Course<float> course = FollowMachine<float>(ring, tuning, leader, now, dt).decide(follower, senses);
        senses.velocity = course.velocity();
        return course;
    }

    void step() { senses.position.flat = senses.position.flat + decide().velocity() * dt; }

    /// Holds the body until it takes to the footprints. Returns how many ticks that took.
    int get_stuck() {
        int ticks = 0;
        do {
            decide();
        } while (++ticks < 600 && follower.mode != Mode::footprint);
        senses.position.flat = senses.position.flat + senses.velocity * dt;
        return ticks;
    }

    /// Walks until it is back in slot mode, and returns its targets.
    Numbers walk() {
        Numbers targets;
        for (int ticks = 0; ticks < 600 && follower.mode == Mode::footprint; ++ticks) {
            if (targets.empty() || targets.back() != follower.target.number()) {
                targets.push_back(follower.target.number());
            }
            step();
        }
        return targets;
    }

    Tuning<float> tuning;
    Ring ring = numbered_trail(6);
    Leader<float> leader;
    Follower<float> follower;
    Senses<float> senses;
    double now = 10;
    float dt = tick;
};

/// Only footprints 2, 3 and 4 are within the classic range of here.
constexpr Vec2 beside_third{3, 2.5F};

}  // namespace

TEST_CASE("Stuck with footprints 2, 3 and 4 in range, a follower targets 4, 5 and 6", "[follow][classic]") {
    Lone lone(beside_third);
    lone.dt = GENERATE(tick, 0.1F, 0.5F);
    lone.get_stuck();
    CHECK(lone.walk() == Numbers{4, 5, 6});
    CHECK(lone.follower.mode == Mode::slot);
}

TEST_CASE("A follower takes a footprint's shortcut rather than its successor", "[follow][classic]") {
    Lone lone(beside_third);
    lone.ring.edit(*prints_of(lone.ring)[3]).shortcut.to = lone.ring.newest()->id;
    lone.get_stuck();
    CHECK(lone.walk() == Numbers{4, 6});
}

TEST_CASE("A follower that does not move is stuck after the set time", "[follow][classic]") {
    Config<float> config = Config<float>::classic();
    config.stuck_time = GENERATE(0.25F, 1.0F);
    CHECK(std::abs(static_cast<float>(Lone(beside_third, config).get_stuck()) * tick - config.stuck_time) < 3 * tick);
}

TEST_CASE("Unbroken contact makes a moving follower stuck", "[follow][classic]") {
    const int free_every = GENERATE(10, 1000);
    Lone lone(beside_third);
    for (int ticks = 1; ticks <= 20; ++ticks) {
        lone.senses.contact = ticks % free_every == 0 ? Contact::free : Contact::touching;
        lone.step();
    }
    CHECK(lone.follower.mode == (free_every == 10 ? Mode::slot : Mode::footprint));
}

TEST_CASE("A follower near its slot leaves the footprints", "[follow][classic]") {
    Lone lone(beside_third);
    lone.get_stuck();
    lone.senses.slot.position = spot({5.2F, -0.6F});
    CHECK(lone.walk() == Numbers{4, 5});
    CHECK(std::abs(detail::distance(lone.senses.position, lone.senses.slot.position) - lone.tuning.return_range) <
          0.2F);
}

TEST_CASE("With no footprint in range, a stuck follower takes the nearest", "[follow][classic]") {
    Lone lone({2, 9});
    lone.get_stuck();
    CHECK(lone.walk() == Numbers{2, 3, 4, 5, 6});
}

TEST_CASE("A follower whose target is overwritten takes the oldest footprint", "[follow][classic]") {
    Lone lone(beside_third);
    lone.get_stuck();
    for (int n = 7; n <= 15; ++n) {
        lone.ring.push(spot({static_cast<float>(n), 0}), n);
    }
    lone.step();
    CHECK(lone.follower.target.number() == 6);
    CHECK(lone.walk().back() == 15);
}

TEST_CASE("Past the newest footprint a follower goes to its slot, and rests there unstuck", "[follow][classic]") {
    Lone lone(beside_third);
    lone.dt = GENERATE(tick, 0.3F);
    lone.get_stuck();
    lone.walk();
    for (int ticks = 0; ticks < 300; ++ticks) {
        lone.step();
        REQUIRE(lone.senses.position.flat.x <= 20.001F);
    }
    REQUIRE(detail::distance(lone.senses.position, lone.senses.slot.position) < 1e-3F);
    lone.senses.contact = GENERATE(Contact::free, Contact::touching);
    CHECK(lone.get_stuck() == 600);
}

TEST_CASE("Offset targets and curved ways use the room that a shortcut's cast swept, and no more",
          "[follow][classic]") {
    Config<float> config = Config<float>::classic();
    config.shortcut_radius = GENERATE(0.0F, 0.8F);
    config.target_offset = GENERATE(0.0F, 1.0F);
    config.way_curve = GENERATE(0.0F, 1.0F);
    const float lean = GENERATE(-1.0F, 1.0F);
    const float room = std::max(0.0F, *config.shortcut_radius - config.radius);
    CAPTURE(room, config.target_offset, config.way_curve, lean);

    Lone lone({-1.5F, 0}, config);
    lone.senses.lean = lean;
    lone.ring.edit(*lone.ring.oldest()).shortcut.to = lone.ring.newest()->id;
    lone.get_stuck();
    float midway = 0;
    float at_end = 0;
    for (int ticks = 0; ticks < 300 && lone.follower.mode == Mode::footprint; ++ticks) {
        at_end = -lone.senses.position.flat.y * lean;
        midway = lone.senses.position.flat.x < 3.5F ? at_end : midway;
        REQUIRE(std::abs(at_end) <= room + 1e-3F);
        lone.step();
    }
    CHECK(lone.follower.mode == Mode::slot);
    CHECK(std::abs(midway - room * std::max(config.way_curve, config.target_offset / 2)) < 0.06F);
    CHECK(std::abs(at_end - room * config.target_offset) < 0.11F);
}

TEST_CASE("With no trail or a bad position, a follower stands still", "[follow]") {
    Lone lone(beside_third, GENERATE(Config<float>::classic(), Config<float>{}));
    if (GENERATE(true, false)) {
        lone.ring.clear();
    } else {
        lone.senses.position.height = std::numeric_limits<float>::quiet_NaN();
    }
    CHECK(lone.decide().velocity() == Flat<float>{});
}

TEST_CASE("A follower that needs proof stands until a cast shows its way, and is lost without one", "[follow]") {
    Lone lone(beside_third, {});
    const bool clear = GENERATE(true, false);
    CHECK(lone.decide().velocity() == Flat<float>{});
    CHECK(lone.follower.mode == Mode::seeking);
    for (int ticks = 0; ticks < 400; ++ticks) {
        FollowMachine<float>(lone.ring, lone.tuning, lone.leader, lone.now, tick)
            .serve(lone.follower, lone.senses.position, 1, [&](Spot, Spot, float) { return clear; });
        lone.step();
    }
    CHECK((lone.follower.mode == Mode::lost) == !clear);
    CHECK(distance(vec(lone.senses.position.flat), clear ? Vec2{6, 0} : beside_third) < 0.2F);
}

TEST_CASE("The three parts, with no squad, bring a follower through random levels", "[follow][property]") {
    const sandbox::Seed seed = GENERATE(1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U);
    CAPTURE(seed);
    const sandbox::Level level = generate(sandbox::layouts[seed % 4], 25, seed);
    sandbox::Random random(seed);
    const sandbox::Route route = roam(level, random_spot(level, random), seed, {.seconds = 12});
    const auto can_walk = [&](Spot from, Spot to, float radius) {
        return level.can_walk(vec(from.flat), vec(to.flat), radius);
    };
    Lone lone(route.start().position, {});
    lone.ring = Ring(lone.tuning.max_footprints);
    lone.leader.place(lone.senses.position);
    lone.senses.slot = {SlotKind::floating, {}, {}, 1, {}};
    TrailRecorder<float> recorder;
    ShortcutSearch<float> search(lone.ring);
    for (int ticks = 0; ticks < 60 * 30; ++ticks) {
        lone.leader.move(spot(route.at(static_cast<float>(ticks) * tick).position), tick, lone.tuning);
        recorder.record(lone.ring, lone.tuning, tick, lone.leader.position);
        lone.now = recorder.time();
        lone.ring.release_all();
        keep_route(lone.ring, lone.follower);
        const std::uint32_t served = FollowMachine<float>(lone.ring, lone.tuning, lone.leader, lone.now, tick)
                                         .serve(lone.follower, lone.senses.position, 2, can_walk);
        REQUIRE(served <= 2);
        search.run(lone.ring, lone.tuning, tick, 4 - served, can_walk);
        // It is held for the first eight seconds.
        const Vec2 step = vec(lone.decide().velocity()) * (ticks < 480 ? 0 : tick);
        lone.senses.position = spot(level.slide(vec(lone.senses.position.flat), step, lone.follower.radius));
    }
    CHECK(detail::distance(lone.senses.position, lone.leader.position) < 2);
    CHECK(lone.follower.mode == Mode::slot);
}

TEST_CASE("One of a crowd takes a shortcut rather than wide ground that leads the other way", "[follow]") {
    Lone lone({1, 0}, {});
    lone.ring = numbered_trail(3);
    const Print& leaders = lone.ring.push(spot({-3, 3}), 4);
    for (const Print* print : prints_of(lone.ring)) {
        lone.ring.edit(*print).ground = Box<float>::around(print->position.flat, 0.7F);
    }
    lone.ring.edit(*lone.ring.oldest()).shortcut = {leaders.id, 5};
    detail::reprice(lone.ring, lone.tuning, detail::Extent::whole_ring);
    lone.leader.place(leaders.position);
    lone.follower.target = lone.ring.oldest()->id;
    lone.senses.slot = {SlotKind::floating, {}, {}, 1, {}};
    lone.senses.berth = 1.5F;
    lone.senses.company = GENERATE(Company::alone, Company::crowded);
    CHECK(lone.decide().direction.x < 0);
}
