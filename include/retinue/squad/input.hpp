// Checks an update's input, and works out what follows from its time step.
#pragma once

#include "engine.hpp"

namespace retinue::detail {

template <Real S>
RETINUE_SHARED void set_step(Party<S>& party, S dt) {
    const Tuning<S>& tuning = party.tuning;
    party.dt = lesser(dt, TrailRecorder<S>::longest_dt);
    // One that is too long has to be reported each time.
    party.usual_step = dt == party.dt ? std::optional<S>(dt) : std::nullopt;
    party.stride = {tuning, dt, party.dt};
    party.longest_move2 = squared(tuning.teleport_distance + 4 * tuning.config.max_speed * party.dt);
    party.clock_step = static_cast<std::uint32_t>(party.dt * Party<S>::clock_rate + 1);
}

/// Names what is wrong with an update's input, and puts the last good values in place of the leader's.
/// Returns false if the update cannot go on.
template <Real S>
RETINUE_SHARED bool review_input(Engine<S>& engine, S dt, Point<S>& position, Flat<S>& forward, Result& result) {
    Party<S>& party = engine.party;
    result = engine.health == Result::ok ? TrailRecorder<S>::judge_dt(dt) : engine.health;
    const bool goes_on =
        (result == Result::ok || result == Result::huge_dt) && (usable(position) || party.ring.size() > 0);
    if (result == Result::ok && (!usable(position) || forward == Flat<S>{})) {
        result = usable(position) ? Result::zero_forward : Result::bad_position;
    }
    position = usable(position) ? position : party.leader.position;
    forward = forward != Flat<S>{} ? forward : party.leader.facing;
    if (goes_on) {
        set_step(party, dt);
    }
    return goes_on;
}

}  // namespace retinue::detail
