#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <functional>
#include <limits>
#include <retinue/casts/shortcut_search.hpp>
#include <retinue/trail/recorder.hpp>
#include <sandbox/generate.hpp>
#include <sandbox/route.hpp>
#include <string>

#include "trail/trails.hpp"

namespace {

using namespace retinue;
using namespace testing;
using sandbox::tick;

/// The classic search on a numbered trail.
struct Search {
    explicit Search(int footprints) : ring(numbered_trail(footprints)), search(ring) {}

    /// One tick's casts, as "1>3 2>4".
    std::string run(std::uint32_t budget = 2) {
        std::string casts;
        std::uint32_t calls = 0;
        const auto can_walk = [&](Spot from, Spot to, float radius) {
            const auto source = static_cast<int>(from.flat.x);
            const auto destination = static_cast<int>(to.flat.x);
            casts += calls++ > 0 ? " " : "";
            casts += std::to_string(source) + '>' + std::to_string(destination);
            last_radius = radius;
            return clear(source, destination);
        };
        const std::uint32_t reported = search.run(ring, Tuning<float>(config), tick, budget, can_walk);
        REQUIRE(reported == calls);
        total += calls;
        return casts;
    }

    void lay(float x) { ring.push(spot({x, 0}), x); }

    Config<float> config = Config<float>::classic();
    Ring ring;
    ShortcutSearch<float> search;
    std::function<bool(int, int)> clear = [](int, int) { return true; };
    std::uint32_t total = 0;
    float last_radius = -1;
};

}  // namespace

TEST_CASE("Five footprints in the clear all get the newest as their shortcut", "[casts][classic]") {
    Search s(5);
    CHECK(s.run(100) == "1>3 2>4 3>5 1>4 2>5 1>5");
    for (const Print* print : prints_of(s.ring)) {
        CHECK(print->shortcut.to == (print->id.number() <= 3 ? s.ring.newest()->id : FootprintId{}));
    }
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 5});
}

TEST_CASE("With casts from the first two footprints blocked, the route is 1, 2, 3, 5", "[casts][classic]") {
    Search s(5);
    s.clear = [](int from, int) { return from > 2; };
    s.run(100);
    CHECK(s.total == 6);
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 2, 3, 5});
}

TEST_CASE("A shortcut is the newest destination found passable, whatever failed before or after", "[casts][classic]") {
    Search s(7);
    s.clear = [](int from, int to) { return from == 1 && (to == 3 || to == 5); };
    s.run(100);
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 5, 6, 7});
}

TEST_CASE("Ten footprints at 2 casts a tick take 36 casts in 18 ticks", "[casts][classic]") {
    Search s(10);
    const bool answer = GENERATE(true, false);
    s.clear = [=](int, int) { return answer; };
    for (const char* casts : {"1>3 2>4", "3>5 4>6", "5>7 6>8", "7>9 8>10", "1>4 2>5"}) {
        CHECK(s.run() == casts);
    }
    for (int ticks = 5; ticks < 18; ++ticks) {
        s.run();
    }
    CHECK(s.total == 36);
    CHECK(s.run().empty());
}

TEST_CASE("Ten footprints at 6 casts a tick and 2 per source", "[casts][classic]") {
    Search s(10);
    s.config.casts_per_source = 2;
    CHECK(s.run(6) == "1>3 1>4 2>4 2>5 3>5 3>6");
    CHECK(s.run(6) == "4>6 4>7 5>7 5>8 6>8 6>9");
}

TEST_CASE("The budget and the casts per source can change every tick", "[casts][classic]") {
    Search s(10);
    CHECK(s.run(1) == "1>3");
    CHECK(s.run(0).empty());
    s.config.casts_per_source = 3;
    CHECK(s.run(4) == "2>4 2>5 2>6 3>5");
    s.config.casts_per_source = 2;
    CHECK(s.run(3) == "3>6 4>6 4>7");
}

TEST_CASE("Newest destination first stops at the first success", "[casts][classic]") {
    Search s(6);
    s.config.shortcuts = Shortcuts::newest_first;
    s.config.casts_per_source = 10;
    s.clear = [](int from, int to) { return from > 1 || to <= 4; };
    CHECK(s.run(100) == "1>6 1>5 1>4 2>6 3>6 4>6");
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 4, 6});
}

TEST_CASE("A search interval of N ticks searches every Nth tick", "[casts][classic]") {
    const int n = GENERATE(2, 3, 7);
    Search s(10);
    s.config.search_interval = static_cast<float>(n) * tick;
    for (int ticks = 1; ticks <= 5 * n; ++ticks) {
        CHECK(s.run().empty() == (ticks % n != 0));
    }
}

TEST_CASE("A shortcut is cast as a line, or as a sphere of the radius given", "[casts][classic]") {
    Search s(10);
    s.run();
    CHECK(s.last_radius == 0);
    s.config.shortcut_radius = 0.33F;
    s.run();
    CHECK(s.last_radius == 0.33F);
    s.config.shortcuts = Shortcuts::off;
    CHECK(s.run().empty());
}

TEST_CASE("With fewer than three footprints the search ends at once", "[casts][classic]") {
    Search s(GENERATE(0, 1, 2));
    s.config.shortcuts = GENERATE(Shortcuts::oldest_first, Shortcuts::newest_first, Shortcuts::worthwhile);
    CHECK(s.run(0xFFFFFFFF).empty());
}

TEST_CASE("A new footprint gives finished sources new work", "[casts][classic]") {
    Search s(4);
    s.run(100);
    CHECK(s.run(100).empty());
    s.lay(5);
    CHECK(s.run(100) == "1>5 2>5 3>5");
}

TEST_CASE("The search goes on from the oldest when its cursor is overwritten", "[casts][classic]") {
    Search s(10);
    CHECK(s.run(1) == "1>3");
    s.lay(11);
    s.lay(12);
    CHECK(s.run(2) == "3>5 4>6");
}

TEST_CASE("Footprints in one place get a shortcut without a cast of no length", "[casts][classic]") {
    Search s(2);
    s.lay(1);
    CHECK(s.run(100).empty());
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 3});
}

TEST_CASE("The search carries on after a bad dt", "[casts]") {
    Search s(3);
    const float bad = GENERATE(std::numeric_limits<float>::quiet_NaN(), -1000.0F);
    s.search.begin_update(Tuning<float>(s.config), bad);
    CHECK(s.run() == "1>3");
}

TEST_CASE("Failed pairs are cast again only once they are forgotten", "[casts]") {
    Search s(3);
    s.clear = [&](int, int) { return s.total > 0; };
    CHECK(s.run() == "1>3");
    CHECK(s.run().empty());
    s.search.forget_failures(s.ring);
    CHECK(s.run() == "1>3");
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 3});
}

TEST_CASE("The search takes answers out of order, and asks again for one that never came", "[casts]") {
    Search s(5);
    const Tuning<float> tuning(s.config);
    std::vector<Cast<float>> casts;
    s.search.begin_update(tuning, tick);
    for (Cast<float> cast; s.search.propose(s.ring, tuning, cast);) {
        casts.insert(casts.begin(), cast);
    }
    REQUIRE(casts.size() == 6);
    for (const Cast<float>& cast : casts) {
        s.search.receive(s.ring, tuning, cast, cast.source.number() == 3 ? Verdict::unanswered : Verdict::clear);
    }
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 5});
    CHECK(s.run(100) == "3>5");
}

TEST_CASE("The default search casts only where a kept route could get shorter", "[casts]") {
    Search s(8);
    s.config = {};
    s.ring.keep(s.ring.oldest()->id);
    CHECK(s.run(100).empty());

    s.ring.release_all();
    s.ring.push(spot({9, 6}), 9);
    CHECK(s.run(100).empty());
    s.ring.keep(s.ring.oldest()->id);
    CHECK(s.run(1) == "1>9");
    CHECK(route_from(s.ring, s.ring.oldest()) == Numbers{1, 9});
}

TEST_CASE("A kept route that loses its shortcut keeps the way that it falls back on", "[casts]") {
    Ring ring = numbered_trail(5, 5);
    const Print& first = *ring.oldest();
    ring.edit(first).shortcut = {ring.newest()->id, 4};
    ring.keep(first.id);
    REQUIRE_FALSE(ring.kept(*ring.newer(first)));
    detail::settle_way(ring, Tuning<float>({}), first, ring.newest()->id, Passage::blocked);
    REQUIRE(route_from(ring, &first) == Numbers{1, 2, 3, 4, 5});
    for (const Print* print : prints_of(ring)) {
        CHECK(ring.kept(*print));
    }
}

TEST_CASE("In random levels the search keeps its budget, ends, and finds only walkable shortcuts",
          "[casts][property]") {
    const sandbox::Seed seed = GENERATE(1U, 2U, 3U, 4U);
    Config<float> config;
    config.shortcuts = GENERATE(Shortcuts::worthwhile, Shortcuts::oldest_first, Shortcuts::newest_first);
    const Tuning<float> tuning(config);
    const sandbox::Level level = generate(sandbox::layouts[seed % 4], 25, seed);
    sandbox::Random random(seed);
    const sandbox::Route route = roam(level, random_spot(level, random), seed, {.seconds = 20});
    Ring ring(40);
    TrailRecorder<float> recorder;
    ShortcutSearch<float> search(ring);
    const auto can_walk = [&](Spot from, Spot to, float radius) {
        return from != to && level.can_walk(vec(from.flat), vec(to.flat), radius);
    };
    for (int ticks = 0; ticks < 1200; ++ticks) {
        recorder.record(ring, tuning, tick, spot(route.at(static_cast<float>(ticks) * tick).position));
        ring.release_all();
        ring.keep(ring.oldest()->id);
        const auto budget = static_cast<std::uint32_t>(random.below(5));
        REQUIRE(search.run(ring, tuning, tick, budget, can_walk) <= budget);
    }
    for (int ticks = 0; ticks < 200; ++ticks) {
        search.run(ring, tuning, tick, 8, can_walk);
    }
    CHECK(search.run(ring, tuning, tick, 8, can_walk) == 0);

    int shortcuts = 0;
    for (const Print* print : prints_of(ring)) {
        if (const Print* to = ring.find(print->shortcut.to)) {
            ++shortcuts;
            CHECK(can_walk(print->position, to->position, config.radius));
        }
    }
    CHECK(shortcuts > 0);
    CHECK(route_from(ring, ring.oldest()).back() == ring.newest()->id.number());
}
