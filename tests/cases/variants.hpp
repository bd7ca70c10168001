// The ways in which one case is staged, so that no result hangs on an axis, a handedness or a tick rate.
#pragma once

#include <catch2/generators/catch_generators_adapters.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <cmath>
#include <cstdint>
#include <ostream>
#include <sandbox/random.hpp>
#include <vector>

namespace cases {

enum class Hand : std::uint8_t { as_drawn, mirrored };

struct Variant {
    Hand hand = Hand::as_drawn;
    float degrees = 0;
    float hertz = 60;
    /// Added to every position, but not to the level.
    sandbox::Vec2 nudge{};
    /// Multiplies the leader's speed along a route.
    float pace = 1;

    friend std::ostream& operator<<(std::ostream& out, const Variant& v) {
        return out << (v.hand == Hand::mirrored ? "mirrored" : "as drawn") << ", turned " << v.degrees << ", "
                   << v.hertz << " Hz, nudged " << v.nudge.x << " " << v.nudge.y << ", pace " << v.pace;
    }
};

/// The first is the case as drawn.
std::vector<Variant> variants();

/// The seeds of a property test that has time for `count`.
std::vector<sandbox::Seed> seeds(sandbox::Seed count);

inline sandbox::Seed each_seed(sandbox::Seed count) { return GENERATE_COPY(from_range(seeds(count))); }

/// Makes the calling test run once for each variant. Call it once in a test.
inline Variant each_variant() { return GENERATE(from_range(variants())); }

/// The same, and once more for a staging in which the test has shown a fault.
inline Variant each_variant_and(const Variant& awkward) {
    std::vector<Variant> stagings = variants();
    stagings.push_back(awkward);
    return GENERATE_COPY(from_range(stagings));
}

/// The same for those variants whose walls run along the axes.
inline Variant each_square_variant() {
    return GENERATE(filter([](const Variant& v) { return std::fmod(v.degrees, 90.0F) == 0; }, from_range(variants())));
}

}  // namespace cases
