#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <sandbox/random.hpp>

#include "squad/heap.hpp"
#include "trails.hpp"

using namespace retinue;
using namespace testing;

TEST_CASE("An empty ring has no footprints to give", "[trail]") {
    const Ring ring(10);
    CHECK(ring.oldest() == nullptr);
    CHECK(ring.newest() == nullptr);
    CHECK(ring.at(0) == nullptr);
    CHECK(ring.find({}) == nullptr);
    CHECK(ring.find({1, 0}) == nullptr);
}

TEST_CASE("A ring's capacity is brought into range", "[trail]") {
    CHECK(Ring(0).capacity() == 3);
    CHECK(Ring(1'000'000).capacity() == footprint_limit);
}

TEST_CASE("A ring says when its allocator failed", "[trail]") {
    Arena arena{.failing_request = 0};
    CHECK_FALSE(Ring(10, arena.allocator()).whole());
    CHECK(Ring(10, arena.allocator()).whole());
    CHECK(arena.bytes_held == 0);
}

TEST_CASE("Of 13 footprints in a ring of ten, 4 to 13 remain", "[trail][classic]") {
    const Ring ring = numbered_trail(13);
    CHECK(numbers_of(ring) == Numbers{4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
    CHECK(ring.oldest()->time == 4);
    CHECK(ring.newest()->odometer == 12);
}

TEST_CASE("The id of an overwritten or cleared footprint finds nothing", "[trail]") {
    Ring ring = numbered_trail(3, 3);
    const FootprintId first = ring.oldest()->id;
    const FootprintId fourth = ring.push({}, 4).id;
    CHECK(fourth.index() == first.index());
    CHECK(ring.find(first) == nullptr);

    ring.clear();
    CHECK(ring.push({}, 5).id.number() == 5);
    CHECK(ring.find(fourth) == nullptr);
}

TEST_CASE("A full ring drops what no kept route needs before what is oldest", "[trail]") {
    Ring ring = numbered_trail(5, 5);
    ring.edit(*ring.oldest()).shortcut.to = prints_of(ring)[3]->id;
    ring.keep(ring.oldest()->id);
    ring.push({}, 6);
    ring.push({}, 7);
    CHECK(numbers_of(ring) == Numbers{1, 4, 5, 6, 7});

    ring.release_all();
    ring.keep(ring.oldest()->id);
    CHECK(ring.spare_count() == 0);
    CHECK(ring.branch({}, 8, *ring.newest(), Passage::open) == nullptr);
    ring.push({}, 8);
    CHECK(numbers_of(ring) == Numbers{4, 5, 6, 7, 8});
}

TEST_CASE("A branch leads onto the trail without becoming its end", "[trail]") {
    Ring ring = numbered_trail(4);
    const Print* inner = ring.branch(spot({3, 2}), 5, *prints_of(ring)[2], Passage::open);
    const Print* outer = ring.branch(spot({3, 5}), 5, *inner, Passage::open);
    CHECK_FALSE(outer->on_trail());
    CHECK(route_from(ring, outer) == Numbers{6, 5, 3, 4});
    CHECK(ring.newest()->progress - outer->progress == 6);
}

TEST_CASE("However a ring is used, it stays in order and every way leads to a later footprint", "[trail][property]") {
    const std::uint32_t capacity = GENERATE(3U, 4U, 10U, 40U);
    sandbox::Random random(capacity);
    Ring ring = numbered_trail(1, capacity);
    for (int step = 0; step < 1500; ++step) {
        const Print& any = *random.one_of(prints_of(ring));
        const FootprintId id = any.id;
        const std::uint32_t spare = ring.spare_count();
        if (random.chance(0.5F)) {
            const FootprintId laid = ring.push(spot(random.in_disc(9)), step).id;
            REQUIRE(ring.newest()->id == laid);
        } else if (random.chance(0.4F)) {
            const Numbers route = route_from(ring, &any);
            const Print* branch = ring.branch(spot(random.in_disc(9)), step, any, Passage::open);
            REQUIRE(route_from(ring, ring.find(id)) == route);
            REQUIRE((branch == nullptr ? ring.spare_count() == 0 : spare > 0 && ring.next(*branch)->id == id));
        } else {
            random.chance(0.5F) ? ring.keep(id) : ring.release_all();
        }
        const std::vector<const Print*> prints = prints_of(ring);
        REQUIRE(prints.size() == ring.size());
        REQUIRE(ring.newest()->on_trail());
        for (auto print = prints.begin(); print != prints.end(); ++print) {
            const Print* next = ring.next(**print);
            REQUIRE(ring.older(**print) == (print == prints.begin() ? nullptr : print[-1]));
            REQUIRE((next == nullptr || std::find(print + 1, prints.end(), next) != prints.end()));
        }
    }
}
