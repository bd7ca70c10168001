// Proves ground under a crowd that is waiting to join the trail.
#pragma once

#include "../casts/ground_survey.hpp"
#include "../follow/footing.hpp"
#include "party.hpp"

namespace retinue::detail {

template <Real S>
const Footprint<S>* ground_under(const Party<S>& party, const Follower<S>& follower, Point<S> p) {
    for (const Footprint<S>* print = party.ring.newest(); print != nullptr; print = party.ring.older(*print)) {
        if (print->progress > dead_end / 2 && holds(*print, follower, party.tuning, p)) {
            return print;
        }
    }
    return nullptr;
}

/// True if all of a cast for new ground lies on ground that is proved already, as much of a crowd's does.
template <Real S>
RETINUE_RARE bool already_proved(const FootprintRing<S>& ring, const Cast<S>& cast) {
    for (std::uint32_t i = 0; i < ring.size(); ++i) {
        const Footprint<S>& print = *ring.at(i);
        if (print.ground.contains(cast.from.flat) && print.ground.contains(cast.to.flat) &&
            print.ground_height == cast.from.height) {
            return true;
        }
    }
    return false;
}

/// With many waiting to join, ground is proved along the line that one of them has found, and all who stand on it
/// set off without a cast each. It is proved outwards from the trail, so that each box meets the one before.
template <Real S>
RETINUE_RARE void claim_ground(Party<S>& party, GroundSurvey<S>& survey, const Cast<S>& cast) {
    constexpr int steps = 16;
    Follower<S>& follower = party.roster[cast.owner].follower;
    const Footprint<S>* to = party.ring.find(cast.destination);
    int known = 0;
    for (int step = 1; step <= steps && known + 1 >= step - 2; ++step) {
        if (const Footprint<S>* under =
                ground_under(party, follower, between(cast.to, cast.from, static_cast<S>(step) / steps))) {
            known = step;
            to = under;
        }
    }
    if (known == steps) {
        party.ring.keep(party.claim = to->id);
        stand_on(follower, *to);
    } else if (to != nullptr && party.ring.spare_count() > party.ring.capacity() / 3) {
        const S share = static_cast<S>(known + 1) / steps +
                        survey.reach() * S(0.8) / (distance(cast.from, cast.to) + follower.radius);
        // The new box may never meet the known one, and then the way between them has to be the line that was cast.
        Footprint<S>& entrance = *party.ring.branch(between(cast.to, cast.from, static_cast<S>(known) / steps),
                                                    party.recorder.time(), *to, Passage::unproved);
        entrance.ground = to->ground;
        entrance.ground_height = to->ground_height;
        entrance.surveyed = Surveyed::yes;
        Footprint<S>& print = *party.ring.branch(between(cast.to, cast.from, lesser(share, S(1))),
                                                 party.recorder.time(), entrance, Passage::unproved);
        survey.widen(party.ring, party.tuning, print, survey.reach() * S(3), survey.reach() * S(0.22));
        party.claim = print.id;
    }
}

}  // namespace retinue::detail
