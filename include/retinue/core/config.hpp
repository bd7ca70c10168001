// Every setting, with its default.
#pragma once

#include <cstdint>
#include <optional>

#include "math.hpp"
#include "vector_traits.hpp"

namespace retinue {

inline constexpr std::uint32_t follower_limit = 1'000'000;
inline constexpr std::uint32_t footprint_limit = 4096;
inline constexpr std::uint32_t cast_limit = 4096;
inline constexpr std::uint32_t offset_limit = 256;

enum class Formation : std::uint8_t {
    cluster,    ///< A loose group behind the leader. A slot is a distance; each follower keeps its own bearing.
    file,       ///< One behind the other, on the leader's path.
    column,     ///< Two abreast.
    line,       ///< Side by side with the leader.
    wedge,      ///< A V with the leader at its tip.
    ring,       ///< Circles round the leader.
    companion,  ///< One follower at the leader's side, and the rest in a cluster.
    custom,     ///< The offsets given to `Squad::set_formation`.
    none,       ///< No slots: followers keep to the footprints.
};

enum class Placement : std::uint8_t {
    flowing,  ///< Slots lie along the trail, so the shape bends and narrows with it.
    rigid,    ///< Slots are fixed offsets from the leader's position and facing.
};

enum class Footing : std::uint8_t {
    proved,   ///< Followers walk only where a cast has shown that they can.
    assumed,  ///< Followers head straight for their slot, and turn to the footprints once stuck.
};

enum class Shortcuts : std::uint8_t {
    worthwhile,    ///< Only pairs that would shorten some follower's way, newest destination first.
    oldest_first,  ///< Every pair, older destinations first.
    newest_first,  ///< From each footprint, newest destination first, stopping at the first success.
    off,
};

enum class Separation : std::uint8_t {
    on,   ///< Followers keep apart and make way for the leader.
    off,  ///< For games that have their own avoidance.
};

/// Lengths are in the game's own unit, and times in seconds. A setting left empty derives from `radius` and
/// `max_speed`; its comment gives the default.
template <Real S>
struct Config {
    using Scalar = S;

    /// Radius of a follower's body. With mixed sizes, give the commonest.
    S radius = S(0.3);
    /// Top speed of a follower, per second. At or below the leader's, nobody catches up until it stops.
    S max_speed = 5;
    /// Memory for this many followers is taken at construction.
    std::uint32_t max_followers = 16;
    /// A hard cap on callbacks of every kind in one update. Too low: formations stay narrow and followers hesitate.
    std::uint32_t casts_per_update = 8;
    /// Which coordinate points up. 3D only.
    Axis up = Axis::y;

    Formation formation = Formation::cluster;
    Placement placement = Placement::flowing;
    Separation separation = Separation::on;
    /// Distance between neighbouring slots: 3 radii. Under 2.2, followers jostle on their slots.
    std::optional<S> slot_spacing{};
    /// How near the closest followers come to a standing leader: 4.5 radii. Too low: they are under its feet.
    std::optional<S> follow_distance{};

    /// Most change of velocity per second: 8 times `max_speed`. Too low: followers swing wide and brake at edges.
    std::optional<S> max_acceleration{};
    /// Time in which a velocity gets most of the way to a new one. Too low: twitchy. Too high: they overshoot.
    S response_time = S(0.07);
    /// Time between one follower's decisions; 0 is every update. It stretches up to four times while it cruises,
    /// and eight while it waits in a huge crowd. Lower costs CPU. Higher: they bump into each other.
    S decision_interval = S(0.1);

    Footing footing = Footing::proved;
    /// Time without progress before a follower suspects an obstacle.
    /// Too low: a brush with a wall breaks formation. Too high: it is seen pushing against things.
    S stuck_time = S(0.2);
    /// Time without a way to the leader before a follower is reported lost and offered a rescue spot.
    S lost_time = 5;
    /// Time for which a way is trusted before a follower on it casts again. Too high: shut doors are found by touch.
    S recheck_time = S(0.4);
    /// Time after which a deferred cast is given up and asked again. It must exceed the engine's delay.
    S answer_timeout = S(0.3);
    /// Least height between floors: 5 radii. Too high: floors are confused. Too low: slopes part the group.
    std::optional<S> floor_gap{};
    /// A leader that moves farther than this in one update, beyond a sprint, has teleported: 20 radii.
    std::optional<S> teleport_distance{};

    /// How many footprints are kept: 160, and 32 more for each 2,048 followers up to 1,024.
    /// Too low: a follower left far behind loses its way back.
    std::optional<std::uint32_t> max_footprints{};
    /// Distance between footprints on a straight path: 4 radii, or 5.7 for a cluster of up to 256.
    std::optional<S> footprint_spacing{};
    /// Least time between footprints. Above 0, no extra footprints mark corners and falls.
    S footprint_interval = 0;

    Shortcuts shortcuts = Shortcuts::worthwhile;
    /// Radius of a shortcut's cast: `radius`. 0 casts a line. Too high: no shortcut is found along a wall.
    std::optional<S> shortcut_radius{};
    /// Casts from one footprint before the search moves to the next.
    std::uint32_t casts_per_source = 64;
    /// Time between searches; 0 is every update.
    S search_interval = 0;

    /// With `Footing::assumed`: a stuck follower takes the newest footprint within this distance: 10 radii.
    std::optional<S> join_range{};
    /// With `Footing::assumed`: a follower this near its slot leaves the footprints: 3 radii.
    std::optional<S> return_range{};
    /// With `Footing::assumed`: how far aside of a shortcut's end a follower aims, from 0 to 1 of the room that
    /// `shortcut_radius` has proved beyond `radius`.
    S target_offset = 0;
    /// With `Footing::assumed`: how far a follower's way bows out along a shortcut, on the same scale.
    S way_curve = 0;

    /// The published method: ten footprints, two line casts an update, rigid slots and no manners.
    [[nodiscard]] static constexpr Config classic() {
        Config config;
        config.casts_per_update = 2;
        config.placement = Placement::rigid;
        config.separation = Separation::off;
        config.response_time = 0;
        config.decision_interval = 0;
        config.max_acceleration = detail::coordinate_limit<S>;
        config.footing = Footing::assumed;
        config.stuck_time = S(0.25);
        config.max_footprints = 10;
        config.footprint_interval = S(10) / 60;
        config.shortcuts = Shortcuts::oldest_first;
        config.shortcut_radius = 0;
        config.casts_per_source = 1;
        return config;
    }
};

constexpr const char* describe(Formation formation) {
    switch (formation) {
        case Formation::cluster: return "cluster";
        case Formation::file: return "file";
        case Formation::column: return "column";
        case Formation::line: return "line";
        case Formation::wedge: return "wedge";
        case Formation::ring: return "ring";
        case Formation::companion: return "companion";
        case Formation::custom: return "custom";
        case Formation::none: return "none";
    }
    return "not a Formation";
}

}  // namespace retinue
