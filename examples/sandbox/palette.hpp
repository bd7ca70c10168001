// The colours of everything drawn, for the replays and the playground alike.
#pragma once

#include <cstdint>
#include <retinue/debug_draw.hpp>

#include "level.hpp"

namespace sandbox {

/// 0xRRGGBB.
enum class Colour : std::uint32_t {};

inline constexpr Colour floor_colour{0xF6F3EA};
inline constexpr Colour text_colour{0x2B2F38};

constexpr Colour colour_of(Obstacle obstacle) { return Colour{obstacle == Obstacle::wall ? 0x49505EU : 0x9CC3DEU}; }

constexpr Colour colour_of(retinue::Ink ink) {
    using retinue::Ink;
    switch (ink) {
        case Ink::ground: return Colour{0xDCEBCF};
        case Ink::trail: return Colour{0xBDB5A2};
        case Ink::shortcut: return Colour{0xB565D8};
        case Ink::footprint: return Colour{0x8C8370};
        case Ink::slot:
        case Ink::target: return Colour{0x7FA3D1};
        case Ink::cast_clear: return Colour{0x3DA35D};
        case Ink::cast_pending: return Colour{0xD9B310};
        case Ink::leader: return text_colour;
        case Ink::follower_slot: return Colour{0x1F77C9};
        case Ink::follower_footprint: return Colour{0xF08C00};
        case Ink::follower_seeking: return Colour{0x12A594};
        case Ink::follower_link: return Colour{0x7048E8};
        case Ink::follower_waiting: return Colour{0x868E96};
        case Ink::blocked_way:
        case Ink::cast_blocked:
        case Ink::follower_blocked: return Colour{0xE03131};
        case Ink::follower_lost: return Colour{0x8A1048};
    }
    return text_colour;
}

}  // namespace sandbox
