#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <limits>
#include <map>
#include <retinue/formation/slot_table.hpp>
#include <sandbox/random.hpp>
#include <set>

namespace {

using namespace retinue;
using namespace retinue::detail;

Flat<float> offset_of(Formation formation, std::uint32_t slot, std::uint32_t count, const Tuning<float>& tuning) {
    const Offset<float> offset = place_in(formation, slot, count, tuning).offset;
    return {offset.back, offset.side};
}

SlotTable<float> table_of(std::uint32_t followers, std::uint32_t capacity) {
    SlotTable<float> table(capacity, {});
    for (std::uint32_t follower = 0; follower < followers; ++follower) {
        table.add(follower);
    }
    return table;
}

}  // namespace

TEST_CASE("No slot of any shape overlaps another or the leader", "[formation][property]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::file, Formation::column, Formation::line,
                                         Formation::wedge, Formation::ring, Formation::companion);
    const Tuning<float> tuning(Config<float>::classic());
    for (const std::uint32_t count : {1U, 2U, 3U, 8U, 9U, 17U, 23U, 100U}) {
        CAPTURE(describe(formation), count);
        float nearest = 1e9F;
        for (std::uint32_t a = 0; a < count; ++a) {
            const Flat<float> place = offset_of(formation, a, count, tuning);
            nearest = std::min(nearest, length(place));
            for (std::uint32_t b = 0; b < a; ++b) {
                nearest = std::min(nearest, length(place - offset_of(formation, b, count, tuning)));
            }
        }
        CHECK(nearest > 2 * tuning.radius);
    }
}

TEST_CASE("Columns, lines, wedges and rings balance about the leader's path", "[formation][property]") {
    const Formation formation = GENERATE(Formation::column, Formation::line, Formation::wedge, Formation::ring);
    const Tuning<float> tuning(Config<float>{});
    for (std::uint32_t count = 2; count <= 40; count += 2) {
        float sum = 0;
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            sum += offset_of(formation, slot, count, tuning).y;
        }
        CAPTURE(describe(formation), count);
        CHECK(std::abs(sum) < 0.02F);
    }
}

TEST_CASE("Pinning trades slots, and is refused for a slot that is pinned or absent", "[formation]") {
    SlotTable<float> table = table_of(3, 4);
    CHECK(table.pin(2, 0) == Result::ok);
    CHECK(table.pin(1, 0) == Result::slot_taken);
    CHECK(table.pin(1, 4) == Result::no_such_slot);
    table.close_up(3);
    CHECK(std::array{table.holder(0), table.holder(1), table.holder(2)} == std::array{2U, 1U, 0U});
    CHECK_FALSE(table.may_swap(2, 1));
    table.unpin(2);
    CHECK(table.may_swap(2, 1));
}

TEST_CASE("Followers close up in order, round those that are pinned", "[formation]") {
    SlotTable<float> table = table_of(5, 5);
    table.pin(2, 2);
    table.remove(0);
    table.close_up(5);
    CHECK(std::array{table.holder(0), table.holder(1), table.holder(2), table.holder(3)} == std::array{1U, 3U, 2U, 4U});
    CHECK(table.holder(4) == no_index);
}

TEST_CASE("Refused offsets leave the old ones in place", "[formation]") {
    using Offsets = std::vector<Offset<float>>;
    Config<float> config;
    config.formation = Formation::custom;
    SlotTable<float> table = table_of(2, 2);
    CHECK(table.set_offsets(Offsets{{3, -1}}) == Result::ok);
    CHECK(table.set_offsets(Offsets(3)) == Result::too_many_offsets);
    CHECK(table.set_offsets(Offsets{{1, 1}, {1, std::numeric_limits<float>::infinity()}}) == Result::bad_value);
    CHECK(table.place(0, Tuning<float>(config)).offset.side == -1);
    CHECK(table.place(1, Tuning<float>(config)).anchoring == Anchoring::floating);
}

TEST_CASE("After any changes each follower has a slot of its own, pins hold and no gap is left",
          "[formation][property]") {
    const int capacity = GENERATE(1, 2, 5, 12);
    sandbox::Random random(static_cast<sandbox::Seed>(capacity));
    const auto end = static_cast<std::uint32_t>(capacity);
    SlotTable<float> table = table_of(0, end);
    std::set<std::uint32_t> present;
    std::map<std::uint32_t, std::uint32_t> pins;
    for (int round = 0; round < 1000; ++round) {
        for (int change = random.below(5); change >= 0; --change) {
            const auto follower = static_cast<std::uint32_t>(random.below(capacity));
            const auto slot = static_cast<std::uint32_t>(random.below(capacity));
            if (present.insert(follower).second) {
                table.add(follower);
            } else if (random.chance(0.3F) && table.pin(follower, slot) == Result::ok) {
                pins[follower] = slot;
            } else if (pins.erase(follower); random.chance(0.5F)) {
                table.unpin(follower);
            } else {
                table.remove(follower);
                present.erase(follower);
            }
        }
        table.close_up(end);
        std::uint32_t first_gap = 0;
        while (first_gap < end && table.holder(first_gap) != no_index) {
            ++first_gap;
        }
        for (const std::uint32_t follower : present) {
            const std::uint32_t slot = table.slot_of(follower);
            REQUIRE((pins.contains(follower) ? slot == pins[follower] : slot < std::min(first_gap, table.end())));
            REQUIRE(table.holder(slot) == follower);
        }
    }
}
