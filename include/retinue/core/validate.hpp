// Which configs are refused, and why.
#pragma once

#include "compiler.hpp"
#include "config.hpp"

namespace retinue {

/// The first thing wrong with a config. It converts to true if there is one.
struct ConfigError {
    const char* field = "";
    const char* reason = "";

    constexpr explicit operator bool() const { return *field != '\0'; }
};

namespace detail {

/// True for a length or speed whose square is neither zero nor infinite in a float.
template <Real S>
constexpr bool sensible_size(S value) {
    return value >= S(1e-6) && value <= S(1e9);
}

RETINUE_RARE inline void require(ConfigError& first, bool holds, const char* field, const char* reason) {
    if (!holds && !first) {
        first = {field, reason};
    }
}

}  // namespace detail

template <Real S>
[[nodiscard]] RETINUE_RARE ConfigError validate(const Config<S>& c) {
    ConfigError first;
    const auto within = [](S value, S least, S most) { return value >= least && value <= most; };
    const auto size = [](const std::optional<S>& value) { return !value || detail::sensible_size(*value); };
    const char* const a_size = "must be from 1e-6 to 1e9";
    const char* const up_to_1 = "must be from 0 to 1";
    const char* const a_time = "must be from 0.001 to 1e6 seconds";
    const char* const a_delay = "must be from 0 to 1e6 seconds";
    const char* const a_name = "is not one of its enumerators";
    const std::uint32_t footprints = c.max_footprints.value_or(footprint_limit);
    detail::require(first, detail::sensible_size(c.radius), "radius", a_size);
    detail::require(first, detail::sensible_size(c.max_speed), "max_speed", a_size);
    detail::require(first, c.max_followers >= 1 && c.max_followers <= follower_limit, "max_followers",
                    "must be from 1 to 1,000,000");
    detail::require(first, c.casts_per_update <= cast_limit, "casts_per_update", "must be at most 4,096");
    detail::require(first, c.up <= Axis::z, "up", a_name);
    detail::require(first, c.formation <= Formation::none, "formation", a_name);
    detail::require(first, c.placement <= Placement::rigid, "placement", a_name);
    detail::require(first, c.separation <= Separation::off, "separation", a_name);
    detail::require(first, size(c.slot_spacing), "slot_spacing", a_size);
    detail::require(first, size(c.follow_distance), "follow_distance", a_size);
    detail::require(first, within(c.max_acceleration.value_or(1), S(1e-6), S(1e12)), "max_acceleration",
                    "must be from 1e-6 to 1e12");
    detail::require(first, within(c.response_time, 0, 1), "response_time", up_to_1);
    detail::require(first, within(c.decision_interval, 0, 1), "decision_interval", up_to_1);
    detail::require(first, c.footing <= Footing::assumed, "footing", a_name);
    detail::require(first, within(c.stuck_time, S(0.001), S(1e6)), "stuck_time", a_time);
    detail::require(first, within(c.lost_time, S(0.001), S(1e6)), "lost_time", a_time);
    detail::require(first, within(c.recheck_time, S(0.001), S(1e6)), "recheck_time", a_time);
    detail::require(first, within(c.answer_timeout, S(0.001), S(1e6)), "answer_timeout", a_time);
    detail::require(first, size(c.floor_gap), "floor_gap", a_size);
    detail::require(first, size(c.teleport_distance), "teleport_distance", a_size);
    detail::require(first, footprints >= 3 && footprints <= footprint_limit, "max_footprints",
                    "must be from 3 to 4,096");
    detail::require(first, size(c.footprint_spacing), "footprint_spacing", a_size);
    detail::require(first, within(c.footprint_interval, 0, S(1e6)), "footprint_interval", a_delay);
    detail::require(first, c.shortcuts <= Shortcuts::off, "shortcuts", a_name);
    detail::require(first, within(c.shortcut_radius.value_or(0), 0, S(1e9)), "shortcut_radius",
                    "must be from 0 to 1e9");
    detail::require(first, c.casts_per_source >= 1, "casts_per_source", "must be at least 1");
    detail::require(first, within(c.search_interval, 0, S(1e6)), "search_interval", a_delay);
    detail::require(first, size(c.join_range), "join_range", a_size);
    detail::require(first, size(c.return_range), "return_range", a_size);
    detail::require(first, within(c.target_offset, 0, 1), "target_offset", up_to_1);
    detail::require(first, within(c.way_curve, 0, 1), "way_curve", up_to_1);
    return first;
}

}  // namespace retinue
