#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <glm/vec2.hpp>
#include <limits>
#include <retinue/adapters/tile_grid.hpp>
#include <sandbox/random.hpp>
#include <string>
#include <vector>

#include "proving_ground.hpp"

namespace {

using Rows = std::vector<std::string>;
using glm::vec2;

const Rows rooms = {
    "........",  //
    ".....#..",  //
    ".....#..",  //
    ".....#..",  //
    ".#......",  //
    "..#.....",  //
};

template <retinue::Real S = float>
auto walk_on(const Rows& rows, retinue::TileGrid<S> grid = {}) {
    grid.columns = static_cast<int>(rows[0].size());
    grid.rows = static_cast<int>(rows.size());
    return retinue::TileWalk(grid, [&rows](int column, int row) {
        return rows.at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column)) == '.';
    });
}

/// The distance to the nearest closed tile or the border, by looking at every tile.
float room_at(const Rows& rows, vec2 p) {
    const auto size = static_cast<float>(rows.size());
    float room = std::min({p.x, p.y, size - p.x, size - p.y});
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows.size(); ++x) {
            if (rows[y][x] == '#') {
                const vec2 low(x, y);
                room = std::min(
                    room, std::hypot(p.x - std::clamp(p.x, low.x, low.x + 1), p.y - std::clamp(p.y, low.y, low.y + 1)));
            }
        }
    }
    return room;
}

}  // namespace

TEST_CASE("The tile adapter conforms in metres, in pixels and in 3D") {
    const auto flaws = [](auto can_walk, auto at, auto radius, retinue::Axis up) {
        using Walk = retinue::Walk<decltype(at(0, 0))>;
        return proving_ground::flaws(
            check_callback(retinue::Spots<decltype(at(0, 0))>{.radius = radius,
                                                              .up = up,
                                                              .open_ground = Walk{at(0.5f, 0.5f), at(7.5f, 0.5f)},
                                                              .wall = Walk{at(2, 2.5f), at(5, 2.5f)},
                                                              .thin_wall = Walk{at(1.5f, 5.5f), at(2.5f, 4.5f)},
                                                              .out_of_solid = Walk{at(5.5f, 2.5f), at(7, 2.5f)}},
                           can_walk));
    };
    using retinue::Axis;
    CHECK(flaws(walk_on(rooms), [](float x, float y) { return vec2(x, y); }, 0.3f, Axis::y).empty());
    CHECK(flaws(
              walk_on<double>(rooms, {.tile_size = 16, .corner = {-8, 100}}),
              [](float x, float y) { return glm::dvec2(x * 16 - 8, y * 16 + 100); }, 5.0, Axis::y)
              .empty());
    CHECK(flaws(walk_on(rooms), [](float x, float y) { return glm::vec3(x, 7, y); }, 0.3f, Axis::y).empty());
    CHECK(
        flaws(
            walk_on<float>(rooms, {.up = Axis::z}), [](float x, float y) { return glm::vec3(x, y, 7); }, 0.3f, Axis::z)
            .empty());
    CHECK(
        flaws(
            walk_on<float>(rooms, {.up = Axis::x}), [](float x, float y) { return glm::vec3(7, x, y); }, 0.3f, Axis::x)
            .empty());
}

TEST_CASE("The tile adapter agrees with a dense sampling of random grids") {
    sandbox::Random random(1);
    int clear = 0;
    int blocked = 0;
    for (int grid = 0; grid < 30; ++grid) {
        Rows rows(10, std::string(10, '.'));
        for (std::string& row : rows) {
            std::generate(row.begin(), row.end(), [&] { return random.chance(0.07f) ? '#' : '.'; });
        }
        const auto can_walk = walk_on(rows);
        for (int cast = 0; cast < 60; ++cast) {
            const vec2 from{random.between(0, 10), random.between(0, 10)};
            const vec2 to{cast % 5 == 0 ? from.x : random.between(-1, 11),
                          cast % 5 == 1 ? from.y : random.between(-1, 11)};
            const float radius = random.between(0.05f, 1.2f);
            if (room_at(rows, from) < radius) {
                continue;
            }
            float room = 10;
            for (int i = 0; i <= 400; ++i) {
                room = std::min(room, room_at(rows, from + (to - from) * (static_cast<float>(i) / 400)));
            }
            // Samples are at most 4 cm apart, and an overlap of 2% only touches.
            if (room < radius * 0.979f || room > radius + 0.02f) {
                CAPTURE(grid, cast);
                REQUIRE(can_walk(from, to, radius) == (room > radius));
                ++(room > radius ? clear : blocked);
            }
        }
    }
    CHECK(clear > 100);
    CHECK(blocked > 100);
}

TEST_CASE("A line on tiles passes close to a wall, but not between tiles that share a corner") {
    CHECK(walk_on(rooms)(vec2(4.99f, 0.5f), vec2(4.99f, 5.5f), 0.0f));
    CHECK_FALSE(walk_on(rooms)(vec2(1.5f, 5.5f), vec2(2.5f, 4.5f), 0.0f));
}

TEST_CASE("A body too wide for a corridor of tiles cannot walk along it, even from inside") {
    const Rows corridor = {"######", "......", "######"};
    CHECK(walk_on(corridor)(vec2(1, 1.5f), vec2(5, 1.5f), 0.5f));
    CHECK_FALSE(walk_on(corridor)(vec2(1, 1.5f), vec2(5, 1.5f), 0.6f));
    CHECK_FALSE(walk_on(corridor)(vec2(2.4f, 1.5f), vec2(2.5f, 1.5f), 0.6f));
}

TEST_CASE("The tile adapter names a bad grid, and refuses what is not finite") {
    const auto can_walk = walk_on<float>(rooms, {.tile_size = 0});
    CHECK(std::string(can_walk.config_error().field) == "tile_size");
    CHECK_FALSE(can_walk(vec2(1, 1), vec2(2, 1), 0.3f));
    CHECK(std::string(validate(retinue::TileGrid<float>{.columns = 3}).field) == "rows");
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30f}) {
        CHECK_FALSE(walk_on(rooms)(vec2(1, 1), vec2(bad, 1), 0.3f));
        CHECK_FALSE(walk_on(rooms)(vec2(1, 1), vec2(2, 1), bad));
    }
}

TEST_CASE("The manual's tile adapter works") {
    const auto tile = [](int column, int row) {
        return rooms[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    };
    // clang-format off
    #include <snippets/tiles.inc>
    // clang-format on
    CHECK(can_walk(vec2(8, 8), vec2(120, 8), 5.0f));
    CHECK_FALSE(can_walk(vec2(8, 40), vec2(120, 40), 5.0f));
}
