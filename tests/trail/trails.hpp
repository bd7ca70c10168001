// Small trails for the tests of the parts.
#pragma once

#include <cstdint>
#include <retinue/core/tuning.hpp>
#include <retinue/trail/footprint_ring.hpp>
#include <sandbox/vec2.hpp>
#include <vector>

namespace testing {

using Ring = retinue::FootprintRing<float>;
using Print = retinue::Footprint<float>;
using Spot = retinue::Point<float>;
using Numbers = std::vector<std::uint64_t>;

inline Spot spot(sandbox::Vec2 at) { return {{at.x, at.y}, 0}; }
inline sandbox::Vec2 vec(retinue::Flat<float> at) { return {at.x, at.y}; }

/// Footprint number n lies at (n, 0).
inline Ring numbered_trail(int count, std::uint32_t capacity = 10) {
    Ring ring(capacity);
    for (int n = 1; n <= count; ++n) {
        ring.push(spot({static_cast<float>(n), 0}), n);
    }
    return ring;
}

/// From oldest to newest.
inline std::vector<const Print*> prints_of(const Ring& ring) {
    std::vector<const Print*> prints;
    for (const Print* print = ring.oldest(); print != nullptr; print = ring.newer(*print)) {
        prints.push_back(print);
    }
    return prints;
}

inline Numbers numbers_of(const Ring& ring) {
    Numbers numbers;
    for (const Print* print : prints_of(ring)) {
        numbers.push_back(print->id.number());
    }
    return numbers;
}

/// The footprints that a follower would visit. A loop shows as a route longer than the ring.
inline Numbers route_from(const Ring& ring, const Print* print) {
    Numbers numbers;
    for (; print != nullptr && numbers.size() <= ring.size(); print = ring.next(*print)) {
        numbers.push_back(print->id.number());
    }
    return numbers;
}

}  // namespace testing
