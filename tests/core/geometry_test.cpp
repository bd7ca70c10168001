#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>
#include <retinue/core/box.hpp>
#include <retinue/core/frame.hpp>
#include <retinue/core/scatter.hpp>
#include <sandbox/random.hpp>

namespace {

using namespace retinue;
using namespace retinue::detail;
using sandbox::Random;

Flat<float> anywhere(Random& random) { return {random.between(-5, 5), random.between(-5, 5)}; }
Box<float> any_box(Random& random) { return Box<float>::spanning(anywhere(random), anywhere(random)); }

}  // namespace

TEST_CASE("Two boxes share exactly the points that both contain", "[core][property]") {
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const Box<float> a = any_box(random);
        const Box<float> b = any_box(random);
        const Flat<float> p = anywhere(random);
        REQUIRE(a.shared_with(b).contains(p) == (a.contains(p) && b.contains(p)));
        REQUIRE(a.shared_with(b).empty() == !b.contains(a.closest_to(b.low)));
    }
}

TEST_CASE("No point of a box is nearer than the closest one", "[core][property]") {
    Random random(2);
    for (int trial = 0; trial < 2000; ++trial) {
        const Box<float> box = any_box(random);
        const Flat<float> p = anywhere(random);
        REQUIRE(box.contains(box.closest_to(p)));
        REQUIRE(length2(box.closest_to(p) - p) <= length2(box.closest_to(anywhere(random)) - p));
    }
}

TEST_CASE("An inset box stays inside, however far it is inset", "[core][property]") {
    Random random(3);
    for (int trial = 0; trial < 2000; ++trial) {
        const Box<float> box = any_box(random);
        const Box<float> inner = box.inset(random.between(0, 8));
        REQUIRE(box.contains(inner.low));
        REQUIRE(box.contains(inner.high));
        REQUIRE_FALSE(inner.grown(1e-5F).empty());
    }
}

TEST_CASE("Stepping as often as a box allows ends on its side", "[core][property]") {
    Random random(4);
    for (int trial = 0; trial < 2000; ++trial) {
        const Box<float> box = any_box(random);
        const Flat<float> p = box.closest_to(anywhere(random));
        const Flat<float> step = trial % 4 == 0 ? Flat<float>{0, -0.5F} : anywhere(random);
        REQUIRE(std::abs(box.outside_by(p + step * box.steps_inside(p, step))) < 1e-4F);
    }
}

TEST_CASE("A frame that has been moved and turned is rigid and can be undone", "[core][property]") {
    Random random(5);
    Frame<float> frame;
    for (int move = 0; move < 300; ++move) {
        const Flat<float> pivot = anywhere(random);
        const Point<float> at_pivot = frame.to_local(Point<float>{pivot, 0});
        frame.rotate(pivot, direction_at(random.between(0, 1)));
        REQUIRE(distance(frame.to_world(at_pivot), {pivot, 0}) < 1e-3F);

        frame.translate({anywhere(random), random.between(-1, 1)});
        const Point<float> a{anywhere(random), 1};
        const Point<float> b{anywhere(random), -2};
        REQUIRE(distance(frame.to_local(frame.to_world(a)), a) < 1e-3F);
        REQUIRE(std::abs(distance(frame.to_world(a), frame.to_world(b)) - distance(a, b)) < 1e-3F);
    }
}

TEST_CASE("A quarter turn of a frame takes +x to +y", "[core]") {
    Frame<float> frame;
    frame.rotate({1, 0}, {0, 1});
    CHECK(frame.to_world(Point<float>{{3, 0}, 7}) == Point<float>{{1, 2}, 7});
    CHECK(frame.to_world(Flat<float>{1, 0}) == Flat<float>{0, 1});
}

TEST_CASE("Directions made without trigonometry agree with it", "[core][property]") {
    for (int step = 0; step <= 360; ++step) {
        const float turns = static_cast<float>(step) / 360;
        const sandbox::Vec2 exact = sandbox::heading(turns * sandbox::full_turn);
        REQUIRE(length(direction_at(turns) - Flat<float>{exact.x, exact.y}) < 2e-3F);
    }
}

TEST_CASE("A point is unusable if any coordinate is NaN, infinite or vast", "[core]") {
    using Limits = std::numeric_limits<float>;
    for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), 2e12F}) {
        CHECK_FALSE(usable(Point<float>{{bad, 0}, 0}));
        CHECK_FALSE(usable(Point<float>{{0, bad}, 0}));
        CHECK_FALSE(usable(Point<float>{{0, 0}, bad}));
    }
    CHECK(usable(Point<float>{{-9e11F, 0}, 0}));
}
