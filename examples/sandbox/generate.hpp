// Seeded levels. In each, a body of the usual size can walk from any floor cell to any other.
#pragma once

#include <array>
#include <cstdint>

#include "level.hpp"
#include "random.hpp"

namespace sandbox {

enum class Layout : std::uint8_t {
    maze,     ///< corridors 2 m wide, with a few loops
    rooms,    ///< rooms of 7 by 7 m, joined by doorways 1 or 2 m wide
    pillars,  ///< open ground with a tenth of its cells filled
    open,
};

inline constexpr std::array layouts{Layout::maze, Layout::rooms, Layout::pillars, Layout::open};

const char* describe(Layout layout);

/// A square level of `side` cells. Throws std::invalid_argument if that is under 9.
Level generate(Layout layout, int side, Seed seed);

/// The centre of a random cell in the level's largest stretch of floor, in world coordinates.
/// Throws std::invalid_argument if there is no floor.
Vec2 random_spot(const Level& level, Random& random);

}  // namespace sandbox
