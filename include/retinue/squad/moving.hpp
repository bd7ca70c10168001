// The last steps of an update: followers decide, keep apart, and get their velocities.
#pragma once

#include <span>

#include "../steering/separation.hpp"
#include "decision.hpp"

namespace retinue::detail {

template <Real S>
RETINUE_SHARED void decide_for(Party<S>& party, std::span<const std::uint32_t> followers) {
    const FollowMachine<S> machine(party.ring, party.tuning, party.leader, party.recorder.time(), party.dt);
    for (const std::uint32_t i : followers) {
        RETINUE_PREFETCH(&party.roster[i].follower);
        RETINUE_PREFETCH(&party.roster[i].distance);
    }
    for (const std::uint32_t i : followers) {
        Turn<S> turn(party, machine, i);
        take_turn(turn);
    }
}

/// Lets each follower whose turn it is pick its slot, mode and course.
template <Real S>
RETINUE_INLINE void decide(Party<S>& party) {
    constexpr std::uint32_t batch = 64;
    const std::uint32_t end = party.roster.end();
    party.clock += static_cast<std::uint32_t>(static_cast<std::int32_t>(party.dt * Party<S>::clock_rate + 1));

    // Listing first, without a branch, spares a misprediction for every follower that is due.
    std::array<std::uint32_t, batch> due;  // NOLINT(*-member-init): filled below.
    for (std::uint32_t first = 0; first < end; first += batch) {
        const std::uint32_t count = party.bodies.list_due(first, lesser(end, first + batch), party.dt / 2, due.data());
        if (count > 0) {
            decide_for(party, std::span<const std::uint32_t>(due.data(), count));
        }
    }
}

/// A party keeps its distance, and a crowd with somewhere to go presses on. The longer either has been settling, the
/// less its members stir each other.
template <Real S>
RETINUE_INLINE Temper<S> temper_of(const Party<S>& party) {
    const S max_speed = party.tuning.config.max_speed;
    const S settled = clamped(party.settled(), S(0), S(1));
    const bool solid = party.solidity > 1;
    const bool presses = party.crowded() && !solid && (party.leader.moving() || party.queueing_for > 0);
    return {.stroll = lesser(party.slowest, max_speed * S(0.83)),
            .stir = party.leader.moving() ? 0 : max_speed * S(0.05) * (1 + 2 * settled),
            .liveliness = 1 - settled,
            .headway = presses ? S(0.613) : S(0.95),
            .restraint = presses ? S(0.912) : S(1),
            .eagerness = presses ? S(0.175) : S(0.5),
            .courtesy = party.crowded() ? S(0.3) : S(1),
            // Solid bodies that meet head-on at a door cannot pass through each other, so one has to back off.
            .least_agreement = solid ? S(-1.1) : S(0.1)};
}

/// Adjusts everyone's gait for their neighbours: about once per decision interval in a party that is
/// walking steadily, and more often in a crowd or a scramble.
template <Real S>
RETINUE_INLINE void keep_apart(Party<S>& party) {
    const Config<S>& config = party.tuning.config;
    const S in_party = party.scrambling_for > 0 ? S(0.33) : S(1.33);
    const S interval = config.decision_interval * (!party.crowded() ? in_party : S(0.67));
    party.scrambling_for = greater(S(0), party.scrambling_for - party.dt);
    party.since_separation += party.dt;
    if (party.since_separation + party.dt / 2 < interval || config.separation == Separation::off ||
        party.roster.end() < 2) {
        return;
    }
    party.queueing_for = greater(S(0), party.queueing_for - party.since_separation);
    party.solidity = greater(S(0), party.solidity - party.since_separation * 2);
    party.since_separation = 0;
    separate(party.bodies, party.roster.end(), party.crowd, party.tuning, party.leader.position.flat, temper_of(party));
}

/// `dt` is how long the game will apply the velocities for.
template <Real S>
RETINUE_INLINE void set_velocities(Party<S>& party, S dt) {
    if (dt != party.stride.dt) {
        party.stride = {party.tuning, dt, party.dt};
    }
    party.bodies.advance(party.roster.end(), party.stride);
}

}  // namespace retinue::detail
