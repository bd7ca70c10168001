// Which cast a follower asks for next.
#pragma once

#include "errands.hpp"

namespace retinue::detail {

template <Real S>
void ask_for_proof(const World<S>& world, Follower<S>& follower, const Footprint<S>& print) {
    if (follower.errand == Purpose::none && follower.asked == Purpose::none && wants_proof(world, follower, print)) {
        follower.errand = Purpose::way;
    }
}

/// Seconds for which a follower trusts its way without a cast. One that has been slowed suspects a door at once.
template <Real S>
RETINUE_INLINE S trusted_for(const World<S>& world, const Senses<S>& senses, S moved2) {
    const S usual = world.tuning.config.recheck_time;
    const bool slowed = senses.elapsed > usual / 2 && moved2 < length2(senses.velocity * (senses.elapsed * S(0.7)));
    // A little under the whole time, which a cruising follower's turns would otherwise keep just missing.
    return slowed ? retry_time(world.tuning) * S(1.25) : usual * S(0.95);
}

template <Real S>
RETINUE_INLINE void choose_errand(const World<S>& world, Follower<S>& follower, const Senses<S>& senses,
                                  const Course<S>& course, S moved2) {
    const Tuning<S>& tuning = world.tuning;
    if (follower.errand != Purpose::none || follower.asked != Purpose::none) {
        return;
    }
    if (follower.need != Need::nothing && follower.pause <= 0) {
        follower.errand = Purpose::join;
    } else if (follower.stalled >= tuning.config.stuck_time * (follower.astray > 1 ? 3 : 1)) {
        follower.stalled = senses.elapsed / 16;
        follower.errand = Purpose::obstacle;
        if (follower.stance == Stance::drop && course.clear_for <= 0) {
            cast_adrift(follower);
        }
    } else if (course.pace == 0 || (senses.velocity == Flat<S>{} && !world.leader.moving())) {
        return;
    } else if (const Footprint<S>& at = *world.ring.find(follower.target);
               world.unchecked_for(at) >= trusted_for(world, senses, moved2)) {
        world.stamp(at);
        follower.errand = Purpose::recheck;
    } else if (course.lag > tuning.slot_range && (senses.company == Company::alone || senses.berth < tuning.radius) &&
               follower.need == Need::nothing && tuning.config.shortcuts != Shortcuts::off &&
               (follower.reason > Reason::leader || course.clear_for < course.lag)) {
        follower.attempt = 0;
        follower.errand = Purpose::ahead;
    }
}

}  // namespace retinue::detail
