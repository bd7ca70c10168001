// The slot/footprint state machine.
#pragma once

#include "modes.hpp"
#include "plan.hpp"

namespace retinue {

/// Protects a follower's way to the leader from eviction, and has the default search shorten it.
/// Call it for everyone after `ring.release_all()`, whenever a footprint has been laid.
template <Real S>
void keep_route(FootprintRing<S>& ring, const Follower<S>& follower) {
    const Interest interest = follower.mode == Mode::waiting ? Interest::idle : Interest::keen;
    ring.keep(follower.target, interest);
    if (const Footprint<S>* origin = follower.stance > Stance::ground ? ring.at(follower.origin) : nullptr) {
        ring.keep(origin->id, interest);
    }
}

/// Decides for any number of followers during one update. It holds only references, so make one each update.
template <Real S>
class FollowMachine {
  public:
    /// `now` is the recorder's `time()`, and `dt` is this update's, which must be positive.
    FollowMachine(FootprintRing<S>& ring, const Tuning<S>& tuning, const Leader<S>& leader, double now, S dt)
        : world_{ring, tuning, leader, now, dt} {}

    /// Makes up to `budget` of the casts that the follower has asked for. Returns how many it made.
    template <PointCallback<S> CanWalk>
    std::uint32_t serve(Follower<S>& follower, Point<S> position, std::uint32_t budget, CanWalk&& can_walk) const {
        std::uint32_t used = 0;
        for (Cast<S> cast; used < budget && detail::propose_errand(world_, follower, position, cast);) {
            Verdict verdict = cast.obvious(world_.tuning);
            if (verdict == Verdict::unanswered) {
                verdict = can_walk(cast.from, cast.to, cast.radius) ? Verdict::clear : Verdict::blocked;
                ++used;
            }
            detail::receive_errand(world_, follower, position, cast, verdict);
        }
        return used;
    }

    /// Updates the follower's mode and target. With an empty ring or a bad position it stands still.
    RETINUE_INLINE Course<S> decide(Follower<S>& follower, const Senses<S>& senses) const {
        Course<S> course;
        if (world_.ring.size() > 0 && detail::usable(senses.position)) {
            decide_checked(follower, senses, course);
        }
        return course;
    }

    /// `decide` for input that is known to be good. `course` must be as constructed.
    RETINUE_INLINE void decide_checked(Follower<S>& follower, const Senses<S>& senses, Course<S>& course) const {
        const S moved2 = detail::distance2(senses.position, follower.seen);
        detail::watch_progress(follower, senses, moved2);
        if (follower.mode == Mode::link) {
            follower.seen = senses.position;
            return;
        }
        const Footprint<S>* at = world_.tuning.proves() ? detail::find_footing(world_, follower, senses)
                                                        : detail::assume_footing(world_, follower, senses);
        follower.seen = senses.position;
        if (follower.mode == Mode::waiting) {
            course.fence = detail::fence_at(senses.position, world_.tuning);
            return;
        }
        const Need need = detail::plan(world_, follower, senses, *at, course);
        if (follower.mode != Mode::link) {
            detail::note_need(world_, follower, senses, course, need);
        }
        // One that is being carried would have moved on before its cast was answered.
        if (need != Need::nothing && moved2 > detail::squared(S(1.5) * follower.max_speed * senses.elapsed)) {
            follower.pause = detail::greater(follower.pause, world_.dt);
        }
        if (world_.tuning.proves()) {
            if (!world_.leader.moving()) {
                detail::come_into_sight(world_, follower, senses, course);
            }
            detail::choose_errand(world_, follower, senses, course, moved2);
        }
    }

    [[nodiscard]] const detail::World<S>& world() const { return world_; }

  private:
    detail::World<S> world_;
};

}  // namespace retinue
