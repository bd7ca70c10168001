// The last steps of an update: followers decide, keep apart, and get their velocities.
#pragma once

#include <bit>

#include "../steering/easing.hpp"
#include "../steering/separation.hpp"
#include "decision.hpp"

namespace retinue::detail {

/// Bit n of `due` stands for follower `first + n`.
template <Real S>
RETINUE_SHARED void decide_for(Party<S>& party, std::uint32_t first, std::uint32_t due) {
    const FollowMachine<S> machine(party.ring, party.tuning, party.leader, party.recorder.time(), party.dt);

    while (due != 0) {
        Turn<S> turn(party, machine, first + static_cast<std::uint32_t>(std::countr_zero(due)));
        due &= due - 1;
        take_turn(turn);
    }
}

/// Starts loading what the decisions of some followers will read, given as for `decide_for`.
template <Real S>
RETINUE_INLINE void prepare_for(const Party<S>& party, std::uint32_t first, std::uint32_t due) {
    for (; due != 0; due &= due - 1) {
        const std::uint32_t i = first + static_cast<std::uint32_t>(std::countr_zero(due));
        RETINUE_PREFETCH(&party.roster[i].follower);
        RETINUE_PREFETCH(&party.roster[i].distance);
        RETINUE_PREFETCH(&party.bodies.group_of(i).way_x);
        RETINUE_PREFETCH(&party.bodies.group_of(i).aside);
    }
}

/// Lets each follower whose turn it is pick its slot, mode and course.
template <Real S>
RETINUE_INLINE void decide(Party<S>& party) {
    const std::uint32_t end = party.roster.end();

    // Finding them first, without a branch, spares a misprediction for every follower that is due.
    std::uint32_t next = party.bodies.due(0, end, party.soon());
    for (std::uint32_t first = 0; first < end; first += Bodies<S>::batch) {
        const std::uint32_t due = next;
        if (first + Bodies<S>::batch < end) {
            next = party.bodies.due(first + Bodies<S>::batch, end, party.soon());
            prepare_for(party, first + Bodies<S>::batch, next);
        }
        if (due != 0) {
            decide_for(party, first, due);
        }
    }
}

/// The longer a group has been settling, the less its members stir each other.
template <Real S>
RETINUE_INLINE Temper<S> temper_of(const Party<S>& party) {
    const S max_speed = party.tuning.config.max_speed;
    const S settled = clamped(party.settled(), S(0), S(1));
    const bool solid = party.mood.solid();
    const bool presses = !solid && (party.leader.moving() || party.mood.queueing());
    const Habits<S>& habits = party.habits();
    const Conduct<S>& under_way = party.crowd.packing() > habits.most_packing ? habits.crushed : habits.pressing;
    return {.conduct = presses ? under_way : Conduct<S>{},
            .stroll = lesser(party.slowest, max_speed * S(0.83)),
            .stir = party.leader.moving() ? 0 : max_speed * S(0.05) * (1 + 2 * settled),
            .liveliness = 1 - settled,
            .courtesy = habits.courtesy,
            // Solid bodies that meet head-on at a door cannot pass through each other, so one has to back off.
            .least_agreement = solid ? S(-1.1) : S(0.1)};
}

/// Every few updates, adjusts everyone's gait for their neighbours.
template <Real S>
RETINUE_INLINE void keep_apart(Party<S>& party) {
    const Config<S>& config = party.tuning.config;
    const S interval = config.decision_interval * (party.mood.scrambling() ? party.habits().scramble_interval
                                                                           : party.habits().separation_interval);
    const S delay = party.clock == party.startled_at ? party.habits().recovery * party.dt : 0;
    if (party.since_separation + party.soon() < interval + delay) {
        return;
    }
    party.mood.fade(party.since_separation);
    party.since_separation = 0;
    if (config.separation == Separation::on && party.roster.end() > 1) {
        separate(party.bodies, party.roster.end(), party.crowd, party.tuning, party.leader.position.flat,
                 temper_of(party));
    }
}

template <Real S>
RETINUE_INLINE void set_velocities(Party<S>& party) {
    party.bodies.ease(party.roster.end(), party.stride);
}

}  // namespace retinue::detail
