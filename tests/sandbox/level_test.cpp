// The sandbox is the yardstick for every other test, so its geometry is checked against brute force.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sandbox/generate.hpp>
#include <sandbox/map_file.hpp>
#include <sandbox/paths.hpp>
#include <sstream>

using namespace sandbox;
using Catch::Matchers::ContainsSubstring;

namespace {

Level cluttered_level(Random& random) {
    Level level(12, 12);
    for (int count = 0; count < 14; ++count) {
        const int x = random.below(12);
        const int y = random.below(12);
        level.paint(x, y, random.one_of<Cell>({Cell::wall, Cell::pit, Cell::thin_along_x, Cell::thin_along_y}));
    }
    level.add({Vec2{5.5F, 5.5F} + random.in_disc(4), {0.7F, 1.9F}});
    level.set_rotation(random.chance(0.5F) ? 0 : random.between(0, full_turn));
    return level;
}

/// The least distance from a point in grid coordinates to an obstacle or to the edge of a 12 by 12 level.
float clearance_at(const std::vector<Block>& obstacles, Vec2 p) {
    float least = std::min({p.x + 0.5F, p.y + 0.5F, 11.5F - p.x, 11.5F - p.y});
    for (const Block& block : obstacles) {
        least = std::min(least, length({std::max(std::abs(p.x - block.centre.x) - block.size.x / 2, 0.0F),
                                        std::max(std::abs(p.y - block.centre.y) - block.size.y / 2, 0.0F)}));
    }
    return least;
}

Level map_from(const std::string& text) {
    std::istringstream stream(text);
    return read_map(stream, "test.map");
}

}  // namespace

TEST_CASE("A sandbox sweep agrees with sampling its segment", "[sandbox]") {
    Random random(1);
    int clear = 0;
    int blocked = 0;
    for (int round = 0; round < 40; ++round) {
        const Level level = cluttered_level(random);
        const std::vector<Block> obstacles = level.obstacles();
        for (int cast = 0; cast < 100; ++cast) {
            const float radius = random.between(0.1F, 0.7F);
            const Vec2 from = Vec2{5.5F, 5.5F} + random.in_disc(6);
            const Vec2 way = random.in_disc(5);
            const Vec2 to = from + random.one_of<Vec2>({way, way, {way.x, 0}, {0, way.y}});
            float least = unreachable;
            for (int sample = 0; sample <= 250; ++sample) {
                least = std::min(least, clearance_at(obstacles, lerp(from, to, static_cast<float>(sample) / 250)));
            }
            if (clearance_at(obstacles, from) > radius && std::abs(least - radius) > 0.005F) {
                CAPTURE(round, cast);
                REQUIRE(level.can_walk(level.to_world(from), level.to_world(to), radius) == (least > radius));
                ++(least > radius ? clear : blocked);
            }
        }
    }
    CHECK(std::min(clear, blocked) > 500);
}

TEST_CASE("A sandbox body may leave or skirt what it touches, but not enter it", "[sandbox]") {
    const Level level("...../...../##OO#");
    CHECK(level.can_walk({0, 1.2F}, {4, 1.2F}, 0.3F));
    CHECK(level.can_walk({2, 1.4F}, {2, 0}, 0.3F));
    CHECK_FALSE(level.can_walk({2, 1.4F}, {2, 1.45F}, 0.3F));
    CHECK_FALSE(level.can_walk({2, 2}, {2, 0}, 0.3F));
    CHECK_FALSE(level.can_walk({0, 0}, {1e9F, 0}, 0.3F));
}

TEST_CASE("The sandbox controller never enters or crosses a wall", "[sandbox]") {
    Random random(2);
    for (int round = 0; round < 30; ++round) {
        Level level = cluttered_level(random);
        level.replace(Cell::pit, Cell::wall);
        Vec2 at = random_spot(level, random);
        while (!level.can_stand(at, body_radius)) {
            at = random_spot(level, random);
        }
        Vec2 step;
        for (int count = 0; count < 600; ++count) {
            step = count % 30 == 0 ? random.in_disc(0.3F) : step;
            const Vec2 next = level.slide(at, step, body_radius);
            CAPTURE(round, count);
            REQUIRE((level.can_stand(next, body_radius) && level.can_walk(at, next, 0.1F)));
            at = next;
        }
    }
}

TEST_CASE("The sandbox controller slides past seams and stops at narrow gaps", "[sandbox]") {
    Level level("......../......../........");
    CHECK(distance(level.slide({0, 0}, {6, -2}, 0.3F), {6, -0.2F}) < 0.01F);
    level.add({{4, 0}, {1, 1.1F}});
    const BlockId door = level.add({{4, 2}, {1, 1.1F}});
    CHECK(level.slide({2, 1}, {5, 0}, 0.3F).x > 6.9F);
    CHECK(level.slide({2, 1}, {5, 0}, 0.6F).x < 3.5F);
    level.remove(door);
    CHECK(level.slide({2, 1.5F}, {4, 0}, 0.6F).x > 5.9F);
}

TEST_CASE("Bad sandbox rows are refused by name", "[sandbox]") {
    CHECK_THROWS_WITH(Level("../..."), ContainsSubstring("not as long"));
    CHECK_THROWS_WITH(Level(".x"), ContainsSubstring("unknown letter 'x'"));
    CHECK_THROWS_WITH(Level(""), ContainsSubstring("sides"));
}

TEST_CASE("Generated levels are connected and depend on the seed alone", "[sandbox]") {
    const Layout layout = GENERATE(Layout::maze, Layout::rooms, Layout::pillars);
    const Level level = generate(layout, 25, 3);
    const Level same = generate(layout, 25, 3);
    const Level other = generate(layout, 25, 4);
    Random random(1);
    WalksTo walks(level, random_spot(level, random));
    int differences = 0;
    for (int y = 0; y < 25; ++y) {
        for (int x = 0; x < 25; ++x) {
            REQUIRE(level.cell(x, y) == same.cell(x, y));
            differences += level.cell(x, y) != other.cell(x, y) ? 1 : 0;
            const Path path = walks.path_from({static_cast<float>(x), static_cast<float>(y)});
            REQUIRE(path.empty() == (level.cell(x, y) == Cell::wall));
        }
    }
    CHECK(differences > 0);
}

TEST_CASE("A map file reads the same however it was saved", "[sandbox]") {
    const Level level = map_from(GENERATE(as<std::string>(), "type octile\nheight 2\nwidth 3\nmap\n.T@\nGSW\n",
                                          "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T@\r\nGSW",
                                          "\nType octile\nWidth\t3 \nheight  2\n\nmap\n.T@ \n\nGSW\n\n"));
    REQUIRE(level.width() == 3);
    REQUIRE(level.height() == 2);
    std::string cells;
    for (int i = 0; i < 6; ++i) {
        cells += static_cast<char>(level.cell(i % 3, i / 3));
    }
    CHECK(cells == ".##..#");
}

TEST_CASE("A bad map file gets its line and cause", "[sandbox]") {
    const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
    CHECK_THROWS_WITH(map_from(""), ContainsSubstring("ends before the line 'map'"));
    CHECK_THROWS_WITH(map_from("v 1 2 3\n"), ContainsSubstring("test.map:1: expected 'type'"));
    CHECK_THROWS_WITH(map_from("height 2.5\n"), ContainsSubstring("height must be a whole number"));
    CHECK_THROWS_WITH(map_from("width 99999999999\n"), ContainsSubstring("from 1 to 4096"));
    CHECK_THROWS_WITH(map_from("height 2\nmap\n"), ContainsSubstring("gives no width"));
    CHECK_THROWS_WITH(map_from(header + "...\n"), ContainsSubstring("after 1 of 2 rows"));
    CHECK_THROWS_WITH(map_from(header + "...\n..\n"), ContainsSubstring("test.map:6: the row has 2 cells"));
    CHECK_THROWS_WITH(map_from(header + ".#.\n"), ContainsSubstring("cell 2 is '#'"));
    CHECK_THROWS_WITH(map_from(header + "...\n...\n...\n"), ContainsSubstring("more rows"));
    CHECK_THROWS_WITH(map_from({"t\0y\0", 4}), ContainsSubstring("UTF-16"));
    CHECK_THROWS_WITH(map_from("type octile\rheight 2\r"), ContainsSubstring("lone CR"));
    CHECK_THROWS_WITH(load_map("no/such.map"), ContainsSubstring("no/such.map: cannot be opened"));
}
