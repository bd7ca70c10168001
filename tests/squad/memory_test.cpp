#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <glm/vec3.hpp>
#include <retinue/retinue.hpp>

#include "heap.hpp"

namespace {

std::size_t bytes_for(std::uint32_t followers) {
    retinue::Config<float> config;
    config.max_followers = followers;
    testing::Arena arena;
    const std::size_t allocations = testing::heap_allocations();
    const retinue::Squad<glm::vec3> squad(config, arena.allocator());
    REQUIRE(testing::heap_allocations() == allocations);
    REQUIRE(arena.bytes_held > 0);
    return arena.bytes_held + sizeof squad;
}

}  // namespace

TEST_CASE("A default squad of four takes at most 32 KB", "[squad]") { CHECK(bytes_for(4) <= 32'000U); }

TEST_CASE("Each added follower takes at most 256 bytes", "[squad]") {
    const std::uint32_t followers = GENERATE(16U, 100U, 1000U, 10'000U, 30'000U, 100'000U);
    CAPTURE(followers);
    CHECK(static_cast<double>(bytes_for(followers) - bytes_for(4)) / (followers - 4) <= 256);
}
