// A config with every default filled in, and the lengths that derive from it.
#pragma once

#include "compiler.hpp"
#include "config.hpp"

namespace retinue {

namespace detail {

/// Up to this many followers are a party, and more are a crowd. Larger crowds are a throng, and then a horde.
inline constexpr std::uint32_t party_size = 8;
inline constexpr std::uint32_t crowd_size = 256;
inline constexpr std::uint32_t throng_size = 2048;

}  // namespace detail

/// What the parts of the library read. Make it from a config that `validate` accepts.
template <Real S>
struct Tuning {
    RETINUE_RARE explicit Tuning(const Config<S>& c)
        : config(c),
          radius(c.radius),
          slack(c.radius / 3),
          tremor(c.radius / 32),
          slot_spacing(c.slot_spacing.value_or(3 * c.radius)),
          follow_distance(c.follow_distance.value_or(S(4.5) * c.radius)),
          max_acceleration(c.max_acceleration.value_or(8 * c.max_speed)),
          floor_gap(c.floor_gap.value_or(5 * c.radius)),
          teleport_distance(c.teleport_distance.value_or(20 * c.radius)),
          footprint_spacing(c.footprint_spacing.value_or(spacing_in_radii(c) * c.radius)),
          shortcut_radius(c.shortcut_radius.value_or(c.radius)),
          join_range(c.join_range.value_or(10 * c.radius)),
          return_range(c.return_range.value_or(3 * c.radius)),
          slot_range(10 * c.radius),
          cast_range(130 * c.radius),
          link_cost(30 * c.radius),
          blocked_cost(S(1e5) * c.radius),
          urgency(1 / (2 * (c.response_time + c.decision_interval) + S(1e-9))),
          sleep_time(S(0.5) + 2 * c.decision_interval),
          max_footprints(c.max_footprints.value_or(detail::lesser(160U + c.max_followers / 2048 * 32, 1024U))) {}

    /// Shapes and large crowds need their ground measured more often than a small cluster does.
    [[nodiscard]] static S spacing_in_radii(const Config<S>& c) {
        if (c.footprint_interval > 0) {
            return 1;
        }
        return c.max_followers > detail::crowd_size || c.formation != Formation::cluster ? 4 : S(5.7);
    }

    [[nodiscard]] bool proves() const { return config.footing == Footing::proved; }

    /// True if followers keep to the leader's own path and ignore the ground beside it.
    [[nodiscard]] bool retraces() const {
        return config.formation == Formation::file && config.shortcuts == Shortcuts::off;
    }

    /// True if something at height `a` is surely on the same floor as proved ground at height `b`.
    [[nodiscard]] bool same_floor(S a, S b) const { return std::fabs(a - b) <= S(0.6) * floor_gap; }

    Config<S> config;
    S radius;
    /// How far the trail may cut the leader's corners, and a follower's centre may leave a proved line or box.
    /// Casts prove at least twice this to each side, so the centre never leaves the ground.
    S slack;
    /// A body that has moved by less than this does not wake its squad.
    S tremor;
    S slot_spacing;
    S follow_distance;
    S max_acceleration;
    S floor_gap;
    S teleport_distance;
    S footprint_spacing;
    S shortcut_radius;
    S join_range;
    S return_range;
    /// A follower that lags by less than this is near its slot.
    S slot_range;
    /// The longest cast that is made on speculation.
    S cast_range;
    /// What a link or a drop adds to a route, so that walking is preferred and nobody settles on its far side.
    S link_cost;
    /// What a blocked way adds to a route: more than any detour.
    S blocked_cost;
    /// Speed per unit of distance still to go. Any more, and a follower's own delay would make it overshoot.
    S urgency;
    /// How long everything must be calm before a squad sleeps.
    S sleep_time;
    std::uint32_t max_footprints;
};

}  // namespace retinue
