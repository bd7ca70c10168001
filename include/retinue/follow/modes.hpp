// Sets a follower's mode from how it is getting on.
#pragma once

#include "footing.hpp"

namespace retinue::detail {

/// A follower is stalled while it is told to move and does not, or, without proofs, while it touches something.
template <Real S>
void watch_progress(Follower<S>& follower, const Senses<S>& senses, S moved2) {
    const S speed2 = length2(senses.velocity);
    const bool trying = speed2 > squared(follower.max_speed / 8);
    const bool held =
        moved2 < speed2 * squared(senses.elapsed * (senses.company == Company::alone ? S(0.25) : S(0.03125)));
    const bool touching = senses.contact == Contact::touching;
    follower.stalled = trying && (held || touching) ? follower.stalled + senses.elapsed : 0;
}

/// Seconds for which a follower looks for another way before it is reported blocked.
template <Real S>
inline constexpr S blocked_time = S(0.2);

template <Real S>
RETINUE_RARE void note_trouble(const World<S>& world, Follower<S>& follower, S elapsed, Need need) {
    follower.trust = follower.need == Need::way_past_obstacle && need == Need::later_footprint ? Trust::shared_proofs
                                                                                               : follower.trust;
    follower.attempt = follower.need == need ? follower.attempt : 0;
    // It may have cruised for nearly all of the time in which the trouble began.
    follower.astray += follower.need == Need::nothing && follower.astray == 0 ? 0 : elapsed;
    follower.need = need;
    follower.pause = greater(S(0), follower.pause - elapsed);
    if (follower.mode == Mode::lost) {
        follower.reason = follower.reason == Reason::teleported ? Reason::teleported : Reason::no_way;
    } else if (follower.mode == Mode::blocked || (follower.round > 0 && follower.astray >= blocked_time<S>) ||
               (need == Need::way_past_obstacle && follower.astray >= S(1.5) * blocked_time<S>)) {
        follower.mode = follower.astray >= world.tuning.config.lost_time ? Mode::lost : Mode::blocked;
        follower.reason = Reason::no_way;
    } else if (need == Need::any_footprint) {
        follower.mode = Mode::seeking;
        follower.reason = Reason::awaiting_cast;
    }
}

/// Sets the mode, from how long the follower has gone without a way or else how far it is from its slot.
template <Real S>
RETINUE_INLINE void note_need(const World<S>& world, Follower<S>& follower, const Senses<S>& senses,
                              const Course<S>& course, Need need) {
    const Tuning<S>& tuning = world.tuning;
    const bool reported = follower.mode == Mode::blocked || follower.mode == Mode::lost;
    const bool shut = course.distance > tuning.blocked_cost / 2;
    if (need == Need::nothing && shut &&
        (reported || follower.need == Need::way_past_obstacle ||
         length2(senses.velocity) < squared(follower.max_speed / 2))) {
        need = Need::way_past_obstacle;
    }
    if (need != Need::nothing) {
        note_trouble(world, follower, senses.elapsed, need);
        return;
    }
    if (follower.need != Need::nothing) {
        follower.trust = follower.need == Need::way_past_obstacle ? Trust::shared_proofs : follower.trust;
        forget_need(follower);
        follower.astray = 0;
    }
    // One that is still running up to a shut way has had that time to find another.
    const S most = shut ? blocked_time<S> : 0;
    follower.astray = lesser(follower.astray + senses.elapsed, follower.stalled > 0 ? endless<S> : most);
    // Something that the casts cannot see may hold it. It goes on trying, but the game is told.
    if (follower.astray >= tuning.config.lost_time && tuning.proves()) {
        follower.mode = follower.astray >= 2 * tuning.config.lost_time ? Mode::lost : Mode::blocked;
        return;
    }
    const S allowed = follower.mode == Mode::slot ? tuning.slot_range : tuning.slot_range / 2;
    const bool near_slot = follower.reason == Reason::slot || (tuning.proves() && course.lag < allowed);
    follower.mode = near_slot && tuning.config.formation != Formation::none ? Mode::slot : Mode::footprint;
    follower.trust = course.lag < tuning.radius ? Trust::shared_proofs : follower.trust;
}

}  // namespace retinue::detail
