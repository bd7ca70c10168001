// Seeded random numbers that are the same with every standard library.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "vec2.hpp"

namespace sandbox {

using Seed = std::uint32_t;

/// The SplitMix64 generator.
class Random {
  public:
    explicit Random(Seed seed) : state_(seed) {}

    /// From 0 to `count - 1`.
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }

    float between(float low, float high) { return low + (high - low) * static_cast<float>(next() >> 40U) / 0x1p24F; }
    bool chance(float probability) { return between(0, 1) < probability; }

    template <std::copyable T>
    T one_of(const std::vector<T>& choices) {
        return choices[static_cast<std::size_t>(next() % choices.size())];
    }

    Vec2 in_disc(float radius) {
        while (true) {
            const Vec2 p{between(-1, 1), between(-1, 1)};
            if (dot(p, p) <= 1) {
                return p * radius;
            }
        }
    }

  private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace sandbox
