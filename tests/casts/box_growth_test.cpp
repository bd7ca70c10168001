// What a box of proved ground may cover, and what it costs.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <retinue/casts/box_growth.hpp>
#include <sandbox/level.hpp>
#include <sandbox/random.hpp>

namespace {

using retinue::Box;
using retinue::Verdict;
using retinue::detail::Terrain;
using Growth = retinue::detail::BoxGrowth<float>;

constexpr float radius = sandbox::body_radius;
constexpr retinue::Flat<float> start{10, 10};
constexpr float reach = 4;

struct Grown {
    Box<float> box;
    int casts = 0;
};

Grown grow(const sandbox::Level& level, retinue::detail::Side first_side, float line_step, Terrain terrain) {
    const retinue::Tuning<float> tuning{retinue::Config<float>{}};
    Growth growth({.proved = retinue::detail::edges_of(Box<float>::around(start)),
                   .goal = retinue::detail::edges_of(Box<float>::around(start, reach)),
                   .first_step = 2,
                   .first_side = first_side,
                   .line_step = line_step},
                  tuning, terrain);
    int casts = 0;
    for (; casts < 1000 && (growth.stepping() || growth.begin_step()); ++casts) {
        retinue::Cast<float> cast;
        growth.next_leg(cast);
        const sandbox::Vec2 from{cast.from.flat.x, cast.from.flat.y};
        REQUIRE(level.can_stand(from, radius));
        growth.receive(level.can_walk(from, {cast.to.flat.x, cast.to.flat.y}, radius) ? Verdict::clear
                                                                                      : Verdict::blocked);
    }
    return {growth.box(), casts};
}

}  // namespace

TEST_CASE("On open ground a box reaches its goal in little over one cast for each step", "[ground]") {
    const Grown grown = grow(sandbox::Level(21, 21), GENERATE(0U, 1U, 2U, 3U), GENERATE(0.48F, reach), Terrain::flat);
    for (const float side : retinue::detail::edges_of(Box<float>{grown.box.low - start, grown.box.high - start})) {
        CHECK(std::abs(side - reach) < radius);
    }
    // Four sides of eight steps.
    CHECK(grown.casts <= 46);
}

TEST_CASE("A box keeps clear of every obstacle, however thin", "[ground][property]") {
    sandbox::Random random(GENERATE(range<sandbox::Seed>(1, 300)));
    sandbox::Level level(21, 21);
    const Terrain terrain = GENERATE(Terrain::flat, Terrain::with_heights);
    constexpr float size = 0.002F;
    std::vector<sandbox::Vec2> posts;
    for (int n = 1 + random.below(12); n > 0; --n) {
        const sandbox::Vec2 offset = random.in_disc(reach + 1);
        if (length(offset) > 2 * radius) {
            posts.push_back({start.x + offset.x, start.y + offset.y});
            level.add({posts.back(), {size, size}});
        }
    }
    const auto first_side = static_cast<retinue::detail::Side>(random.below(4));
    const Grown grown = grow(level, first_side, random.between(0.5F, reach), terrain);
    CHECK(grown.casts < 1000);
    CHECK(grown.box.contains(start));
    for (const sandbox::Vec2 post : posts) {
        const retinue::Flat<float> at{post.x, post.y};
        CHECK(retinue::detail::length(grown.box.closest_to(at) - at) > 0.58F * radius);
    }
}
