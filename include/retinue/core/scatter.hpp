// Repeatable stand-ins for randomness and trigonometry.
#pragma once

#include <cstdint>

#include "compiler.hpp"
#include "math.hpp"

namespace retinue::detail {

/// A well-mixed function of `seed`.
constexpr std::uint32_t scatter(std::uint32_t seed) {
    seed = (seed ^ (seed >> 15U)) * 0x2C1B3C6DU + 0x9E3779B9U;
    seed = (seed ^ (seed >> 12U)) * 0x297A2D39U;
    return seed ^ (seed >> 15U);
}

/// `scatter` as a number from 0 up to 1.
template <Real S>
constexpr S scatter_share(std::uint32_t seed) {
    return static_cast<S>(scatter(seed) >> 8U) / S(1U << 24U);
}

/// Number `n` of a sequence from 0 up to 1 of which any run is evenly spread.
template <Real S>
constexpr S golden_share(std::uint32_t n) {
    return static_cast<S>(static_cast<std::int32_t>(n * 40503U % 65536U)) / 65536;
}

/// The unit vector `turns` of a full turn (0 to 1) anticlockwise from +x, to about a thousandth.
template <Real S>
RETINUE_RARE Flat<S> direction_at(S turns) {
    const S angle = (turns - S(0.5)) * S(6.283185307179586 / 8);
    Flat<S> way{1 - angle * angle * (S(0.5) - angle * angle / 24), angle - angle * angle * angle / 6};
    for (int doubling = 0; doubling < 3; ++doubling) {
        way = {way.x * way.x - way.y * way.y, 2 * way.x * way.y};
    }
    return unit_or(way, {-1, 0}) * S(-1);
}

}  // namespace retinue::detail
