#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <functional>
#include <glm/geometric.hpp>
#include <limits>

#include "proving_ground.hpp"

namespace {

using proving_ground::flaws;
using proving_ground::Vec3;
using retinue::Flaw;
using Walk = retinue::Walk<Vec3>;
using Callback = std::function<bool(Vec3, Vec3, float)>;

// The level is a floor at y = 0, with a wall that fills x from 5 to 6.
const retinue::Spots<Vec3> spots = {
    .open_ground = Walk{{0, 0, 0}, {3, 0, 1}},
    .wall = Walk{{2, 0, 0}, {5, 0, 0}},
    .thin_wall = Walk{{2, 0, 0}, {9, 0, 0}},
    .out_of_solid = Walk{{5.5f, 0, 0}, {9, 0, 0}},
    .other_floor = Walk{{0, 0, 0}, {3, 2.5f, 0}},
};

float room(Vec3 p) { return std::abs(p.x - 5.5f) - 0.5f; }
bool same_side(Vec3 a, Vec3 b) { return (a.x < 5.5f) == (b.x < 5.5f); }

bool right(Vec3 from, Vec3 to, float radius) {
    return std::max(std::abs(from.y), std::abs(to.y)) <= 0.6f && same_side(from, to) && room(from) > 0 &&
           room(to) >= radius * 0.99f;
}

std::string flaws_of(const Callback& can_walk) { return flaws(check_callback(spots, can_walk)); }

}  // namespace

TEST_CASE("The conformance check passes a right callback, and says what it could not try") {
    const auto report = check_callback(spots, right);
    CHECK(report.passed());
    CHECK(report.tried(Flaw::confuses_floors));
    CHECK_FALSE(report.tried(Flaw::crosses_pits));
}

TEST_CASE("The conformance check names the one mistake in each wrong callback") {
    // clang-format off
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r) && glm::distance(a, b) > r; }) == "refuses_short_casts");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r) && b.y > -0.1f; }) == "needs_exact_heights");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r) || a.x > 6; }) == "one_sided_walls");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r / 3); }) == "body_too_thin");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r * 1.1f); }) == "body_too_wide");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float) { return right(a, b, 0.3f); }) == "ignores_radius");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r * 1.02f); }) == "sticks_along_walls");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r) && right(b, a, r); }) == "sticks_leaving_walls");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r) || room(a) < 0; }) == "walks_out_of_solids");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, {b.x, 0, b.z}, r); }) == "confuses_floors");
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return right(a, b, r) || room(a) < r; }) ==
          "ignores_walls_it_touches walks_out_of_solids");
    // clang-format on
}

TEST_CASE("The conformance check puts the most basic flaw first") {
    CHECK(flaws_of([](Vec3, Vec3, float) { return false; }).starts_with("refuses_open_ground"));
    CHECK(flaws_of([](Vec3, Vec3, float) { return true; }).starts_with("walks_into_walls"));
    CHECK(flaws_of([](Vec3 a, Vec3 b, float r) { return !right(a, b, r); }).starts_with("refuses_open_ground"));
    bool last = false;
    CHECK(flaws_of([&](Vec3 a, Vec3 b, float r) {
              return std::exchange(last, right(a, b, r));
          }).starts_with("changes_its_answer"));
}

TEST_CASE("A finding holds a cast that shows the flaw again") {
    const auto wide = [](Vec3 a, Vec3 b, float r) { return right(a, b, r * 1.1f); };
    const auto finding = check_callback(spots, wide).found(Flaw::body_too_wide);
    REQUIRE(finding);
    CHECK(std::string(finding->spot) == "wall");
    CHECK(right(finding->from, finding->to, finding->radius));
    CHECK_FALSE(wide(finding->from, finding->to, finding->radius));
}

TEST_CASE("The conformance check names a bad spot, and keeps it from the callback") {
    int calls = 0;
    const auto bad_spot = [&](const retinue::Spots<Vec3>& given) {
        const auto report = check_callback(given, [&](Vec3, Vec3, float) { return ++calls > 0; });
        CHECK_FALSE(report.passed());
        return flaws(report) +
               (report.found(Flaw::bad_spot) ? std::string(" ") + report.found(Flaw::bad_spot)->spot : "");
    };
    CHECK(bad_spot({}) == "no_spots");
    CHECK(bad_spot({.radius = 0, .wall = spots.wall}) == "bad_spot radius");
    CHECK(bad_spot({.ledge = Walk{{0, 0, 0}, {0, 2, 0}}}) == "bad_spot ledge");
    CHECK(bad_spot({.pit = Walk{{0, 0, 0}, {std::numeric_limits<float>::infinity(), 0, 0}}}) == "bad_spot pit");
    CHECK(calls == 0);
}
