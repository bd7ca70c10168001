// What depends on the size of a squad. The figures come from searches for the least gap and overlap on game maps.
#pragma once

#include <cstdint>

#include "../core/tuning.hpp"
#include "../steering/temper.hpp"

namespace retinue::detail {

/// Whom a follower compares slots with. Any but those picked in turn is a cache miss in a very large squad.
enum class Rivals : std::uint8_t { nearby_too, in_turn };

template <Real S>
struct Habits {
    /// Decision intervals between looks at neighbours: usually, and while followers are out of order.
    S separation_interval;
    S scramble_interval;
    /// Decision intervals between the turns of one that is queueing far from the leader.
    S queue_interval;
    /// Decision intervals that a lull lasts. In a crowd it would save little, and bunch the decisions up.
    S lull = 0;
    /// Scales how near to the leader, and how soon, a follower must be able to come for a sharp move to wake it.
    S alertness = 2;
    /// Updates by which separation is put off when they are woken, because much of the group decides in that one.
    S recovery = 0;
    /// The elbow room of one that is late, in its own radii, and how far even one on time goes towards that.
    S packed_room = endless<S>;
    S least_packing = 0;
    Rivals rivals = Rivals::nearby_too;
    /// As in `Temper`.
    S courtesy;
    /// Its conduct while it has somewhere to go.
    Conduct<S> pressing;
    /// Its conduct instead while its `Crowd::packing` is over `most_packing`. Bodies that just touch have 0.29.
    S most_packing = endless<S>;
    Conduct<S> crushed{};
};

/// A party keeps its distance.
template <Real S>
inline constexpr Habits<S> party_habits{.separation_interval = S(1.5),
                                        .scramble_interval = S(0.45),
                                        .queue_interval = S(2.2),
                                        .lull = S(0.5),
                                        .alertness = S(1.4),
                                        .courtesy = 1,
                                        .pressing = {.headway = S(0.9), .daring = S(2.8), .firmness = S(1.9)}};

/// A crowd packs closer, and presses on through narrow places.
template <Real S>
inline constexpr Habits<S> crowd_habits{
    .separation_interval = S(0.67),
    .scramble_interval = S(0.67),
    .queue_interval = S(2.2),
    .recovery = 1,
    .packed_room = S(1.24),
    .courtesy = S(0.3),
    .pressing = {.headway = S(0.61), .restraint = S(0.91), .eagerness = S(0.21), .daring = S(2.8)}};

/// In a throng a brake is passed a long way back, so each keeps all its room and brakes less.
template <Real S>
inline constexpr Habits<S> throng_habits{.separation_interval = S(0.67),
                                         .scramble_interval = S(0.67),
                                         .queue_interval = S(2.8),
                                         .courtesy = S(0.3),
                                         .pressing = {.headway = S(0.63),
                                                      .restraint = S(0.69),
                                                      .eagerness = S(0.17),
                                                      .daring = S(2.7),
                                                      .firmness = S(1.18),
                                                      .least_cell = S(2.15),
                                                      .room_per_cell = S(0.74)}};

/// A horde is often packed from the start, and gains more from sorting itself out than from pressing.
template <Real S>
inline constexpr Habits<S> horde_habits{.separation_interval = S(0.5),
                                        .scramble_interval = S(0.5),
                                        .queue_interval = S(3.2),
                                        .packed_room = S(0.92),
                                        .least_packing = S(0.7),
                                        .rivals = Rivals::in_turn,
                                        .courtesy = S(0.3),
                                        .pressing = {.headway = S(0.68),
                                                     .restraint = S(1.12),
                                                     .reliance = S(0.88),
                                                     .backing = S(0.8),
                                                     .eagerness = S(0.06),
                                                     .daring = S(4.3),
                                                     .firmness = S(1.53),
                                                     .patience = S(0.96),
                                                     .least_cell = S(2.1),
                                                     .room_per_cell = S(0.395)},
                                        .most_packing = S(0.85),
                                        .crushed = {.headway = S(1.15),
                                                    .restraint = S(1.25),
                                                    .reliance = S(0.88),
                                                    .backing = S(0.88),
                                                    .eagerness = S(0.67),
                                                    .daring = S(1.95),
                                                    .firmness = S(1.44),
                                                    .patience = S(0.95),
                                                    .least_cell = S(1.7),
                                                    .room_per_cell = S(0.45)}};

template <Real S>
const Habits<S>& habits_of(std::uint32_t followers) {
    if (followers <= party_size) {
        return party_habits<S>;
    }
    if (followers <= crowd_size) {
        return crowd_habits<S>;
    }
    return followers <= throng_size ? throng_habits<S> : horde_habits<S>;
}

}  // namespace retinue::detail
