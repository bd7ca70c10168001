#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <retinue/core/index_set.hpp>
#include <sandbox/random.hpp>
#include <set>

TEST_CASE("An index set serves its members in turn, like an ordered set with a cursor", "[core][property]") {
    const std::uint32_t capacity = GENERATE(1U, 63U, 64U, 65U, 128U, 200U);
    sandbox::Random random(capacity);
    retinue::detail::IndexSet set(capacity, {});
    std::set<std::uint32_t> model;
    std::uint32_t turn = 0;
    for (int step = 0; step < 3000; ++step) {
        const auto index = static_cast<std::uint32_t>(random.below(static_cast<int>(capacity)));
        if (random.chance(0.45F)) {
            set.insert(index);
            model.insert(index);
        } else if (model.empty() || random.chance(0.3F)) {
            set.erase(index);
            model.erase(index);
        } else {
            const auto next = model.lower_bound(turn) != model.end() ? model.lower_bound(turn) : model.begin();
            REQUIRE(set.pop() == *next);
            turn = *next + 1;
            model.erase(next);
        }
        REQUIRE(set.size() == model.size());
        REQUIRE(set.contains(index) == model.contains(index));
    }
}
