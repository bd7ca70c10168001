// When a party has a lull, and how it takes in what its leader did meanwhile.
#pragma once

#include "engine.hpp"

namespace retinue::detail {

/// Call after the casts of an update, of which there were `casts`. The trail must not get much coarser, however long
/// decisions stand.
template <Real S>
RETINUE_INLINE void plan_lull(Engine<S>& engine, std::uint32_t casts) {
    Party<S>& party = engine.party;
    const Config<S>& config = party.tuning.config;
    if (party.leader.moving() && party.recorder.grounded() && casts < config.casts_per_update &&
        engine.log.owed() == 0) {
        party.lull.begin(lesser(config.decision_interval * party.habits().lull, S(0.05)), party.dt);
    }
}

/// Lets an update pass in the lull, unless that is over, the leader is not where it was heading, or a follower has been
/// moved off its ground.
template <Real S>
RETINUE_INLINE bool coast(Party<S>& party, Point<S> position) {
    const Point<S>& from = party.recorder.last_position();
    const Flat<S> expected = from.flat + party.leader.velocity * (party.lull.owed() + party.dt);
    if (!party.lull.lasts() || position.height != from.height ||
        length2(position.flat - expected) > squared(party.tuning.slack) ||
        party.bodies.due(0, party.roster.end(), -overdue<S>) != 0) {
        return false;
    }
    party.lull.pass(party.dt);
    party.leader.position = position;
    return true;
}

/// Takes in that the leader has walked to `position` in the `seconds` since it was last followed.
template <Real S>
RETINUE_INLINE void track_leader(Party<S>& party, Point<S> position, S seconds) {
    party.leader.position = party.recorder.last_position();
    party.leader.move_checked(position, seconds, party.tuning);
    party.recorder.record_checked(party.ring, party.tuning, seconds, position);
}

/// Ends a lull, before something that depends on just where the leader was at the last update.
template <Real S>
RETINUE_RARE void catch_up(Party<S>& party) {
    if (const S owed = party.lull.close(); owed > 0) {
        track_leader(party, party.leader.position, owed);
    }
}

}  // namespace retinue::detail
