// Where each slot of each formation is, relative to the leader.
#pragma once

#include <cstdint>

#include "../core/scatter.hpp"
#include "../core/tuning.hpp"

namespace retinue {

/// A slot's place: `back` behind the leader and `side` to its right. Either may be negative.
template <Real S>
struct Offset {
    S back = 0;
    S side = 0;
};

namespace detail {

enum class Anchoring : std::uint8_t {
    floating,  ///< Only its distance from the leader counts.

    exact,        ///< Along the trail.
    either_side,  ///< As `exact`, on whichever side the follower is, so that it need not cross.
    compass,      ///< Round the leader, and not turning with it.
};

template <Real S>
struct Place {
    Offset<S> offset;
    Anchoring anchoring = Anchoring::floating;
    /// How much further back it is behind a moving leader, in seconds of the leader's travel.
    S headway = 0;
    /// How much further back again it is behind a leader that walks at all.
    S stagger = 0;
};

/// Room to stop in if the leader does. A cluster needs less, because it has no shape to spoil.
template <Real S>
inline constexpr S usual_headway = S(0.2);
template <Real S>
inline constexpr S cluster_headway = S(0.16);

/// Lines and wedges wider than this many slots go on in further ranks.
inline constexpr std::uint32_t rank_width = 16;

template <Real S>
RETINUE_INLINE Place<S> cluster_place(std::uint32_t slot, std::uint32_t count, const Tuning<S>& tuning) {
    const S spacing = tuning.slot_spacing;
    const auto k = static_cast<S>(slot);
    // A small party strings out as it walks, so that no two come to a doorway abreast.
    const S party = greater(S(0), 1 - static_cast<S>(count) * S(0.0625));
    if (tuning.config.placement == Placement::flowing && tuning.proves()) {
        const S distance = root(squared(tuning.follow_distance) + k * squared(spacing) * (S(0.32) + party * S(0.5)));
        // A throng opens out as it walks, or its rear would press on its front. A horde is too far behind as it is.
        const bool throng = count > crowd_size && count <= throng_size;
        const S opening = throng ? (distance - tuning.follow_distance) * (S(0.2) + k / static_cast<S>(2 * count)) : 0;
        return {{distance, 0}, Anchoring::floating, cluster_headway<S>, k * party * spacing * S(0.88) + opening};
    }
    const auto row = static_cast<S>(static_cast<std::uint32_t>((root(8 * k + 1) - 1) / 2));
    return {{tuning.follow_distance + row * spacing * S(0.87), (k - row * (row + 2) / 2) * spacing}, Anchoring::exact};
}

/// Circle n, from 0, has room for 8 + 6n slots. Those in use are spread evenly.
template <Real S>
RETINUE_RARE Place<S> ring_place(std::uint32_t slot, std::uint32_t count, const Tuning<S>& tuning) {
    const auto circle = static_cast<std::uint32_t>((root(25 + 12 * static_cast<double>(slot)) - 5) / 6);
    const std::uint32_t first = circle * (3 * circle + 5);
    const std::uint32_t sharing = lesser(8 + 6 * circle, greater(count, slot + 1) - first);
    const Flat<S> way = direction_at((static_cast<S>(slot - first) + S(0.5)) / static_cast<S>(sharing));
    const S reach = tuning.follow_distance + static_cast<S>(circle) * tuning.slot_spacing;
    return {{way.x * reach, way.y * reach}, Anchoring::compass};
}

template <Real S>
RETINUE_SHARED Place<S> shaped_place(Formation formation, std::uint32_t slot, std::uint32_t count,
                                     const Tuning<S>& tuning) {
    const S spacing = tuning.slot_spacing;
    const S first = tuning.follow_distance;
    const std::uint32_t pair_number = slot % rank_width / 2;
    const S hand = slot % 2 == 0 ? 1 : -1;
    const auto out = static_cast<S>(pair_number);
    const std::uint32_t rank_number = slot / rank_width;
    const std::uint32_t row_number = slot / 2;
    const auto rank = static_cast<S>(rank_number);
    const bool unpaired = slot % 2 == 0 && slot + 1 == count;
    switch (formation) {
        case Formation::file:
            return {{first + static_cast<S>(slot) * spacing, 0},
                    tuning.retraces() && tuning.proves() ? Anchoring::floating : Anchoring::exact,
                    usual_headway<S>};
        case Formation::none:
            return {{first + static_cast<S>(slot) * spacing, 0}, Anchoring::floating, usual_headway<S>};
        case Formation::column:
            return {{first + static_cast<S>(row_number) * spacing, unpaired ? 0 : hand * spacing / 2},
                    Anchoring::exact,
                    usual_headway<S>};
        case Formation::line:
            return {{rank * spacing, hand * (first * S(0.85) + out * spacing)},
                    unpaired ? Anchoring::either_side : Anchoring::exact};
        case Formation::wedge:
            return {{first * S(0.8) + (out * S(0.8) + rank * S(1.4)) * spacing, hand * (out + 1) * spacing * S(0.85)},
                    unpaired ? Anchoring::either_side : Anchoring::exact,
                    usual_headway<S>};
        case Formation::ring: return ring_place(slot, count, tuning);
        default: return {{0, first * S(0.85)}, Anchoring::either_side};
    }
}

/// The place of `slot` among `count` in any formation but `custom`.
template <Real S>
RETINUE_INLINE Place<S> place_in(Formation formation, std::uint32_t slot, std::uint32_t count,
                                 const Tuning<S>& tuning) {
    const bool clusters = formation == Formation::cluster || formation == Formation::custom ||
                          (formation == Formation::companion && slot > 0);
    return clusters ? cluster_place(slot, count, tuning) : shaped_place(formation, slot, count, tuning);
}

}  // namespace detail
}  // namespace retinue
