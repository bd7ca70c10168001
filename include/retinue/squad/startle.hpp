// Wakes the followers that have to react to what the leader has just done.
#pragma once

#include "party.hpp"

namespace retinue::detail {

/// Wakes those who could soon come too close to the leader.
template <Real S>
RETINUE_SHARED void startle(Party<S>& party) {
    const Tuning<S>& tuning = party.tuning;
    const S close = party.habits().alertness * tuning.follow_distance;
    const S time = 2 * party.habits().alertness * tuning.config.decision_interval;
    const S farthest = close + (party.leader.speed + tuning.config.max_speed) * time;
    for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
        const S distance = party.roster[i].distance;
        if (distance < farthest && distance < close + length(party.leader.velocity - party.bodies.velocity(i)) * time) {
            party.bodies.wake(i);
        }
    }
    party.mood.note_scramble(S(0.15));
    party.startled_at = party.clock;
}

/// Followers react at once to a leader that stops, starts or turns sharply.
template <Real S>
RETINUE_INLINE void watch_leader(Party<S>& party, S elapsed) {
    const Flat<S> change = party.leader.velocity - party.usual_velocity;
    if (length2(change) < squared(party.tuning.config.max_speed * S(0.1) + party.leader.speed * S(0.31))) {
        party.usual_velocity = flushed(party.usual_velocity + change * lesser(S(1), 4 * elapsed));
    } else {
        party.usual_velocity = party.leader.velocity;
        startle(party);
    }
}

}  // namespace retinue::detail
