// The slot/footprint state machine.
#pragma once

#include "course.hpp"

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
        if (world_.ring.size() == 0 || !detail::usable(senses.position)) {
            return {};
        }
        watch_progress(follower, senses);
        const bool in_link = follower.mode == Mode::link;
        const Footprint<S>* at = nullptr;
        if (!in_link) {
            at = world_.tuning.proves() ? detail::find_footing(world_, follower, senses)
                                        : detail::assume_footing(world_, follower, senses);
        }
        const bool carried = detail::distance2(senses.position, follower.seen) >
                             detail::squared(S(1.5) * follower.max_speed * senses.elapsed);
        follower.seen = senses.position;
        if (in_link || follower.mode == Mode::waiting) {
            return in_link ? Course<S>{} : detail::stand(senses.position, world_.tuning);
        }
        Need need = Need::nothing;
        Course<S> course = plan(follower, senses, *at, need);
        if (follower.mode != Mode::link) {
            note_need(follower, senses, course, need);
            follower.pause =
                carried && need != Need::nothing ? detail::greater(follower.pause, world_.dt) : follower.pause;
        }
        if (world_.tuning.proves()) {
            if (!world_.leader.moving()) {
                detail::come_into_sight(world_, follower, senses, course);
            }
            choose_errand(follower, senses, course);
        }
        return course;
    }

    [[nodiscard]] const detail::World<S>& world() const { return world_; }

  private:
    /// A follower is stalled while it is told to move and does not, or, without proofs, while it touches something.
    void watch_progress(Follower<S>& follower, const Senses<S>& senses) const {
        const S speed2 = detail::length2(senses.velocity);
        const bool trying = speed2 > detail::squared(follower.max_speed / 8);
        const bool held = detail::distance2(senses.position, follower.seen) <
                          speed2 * detail::squared(senses.elapsed / (senses.company == Company::alone ? 4 : 32));
        const bool touching = senses.contact == Contact::touching;
        follower.stalled = trying && (held || touching) ? follower.stalled + senses.elapsed : 0;
    }

    RETINUE_INLINE Course<S> plan(Follower<S>& follower, const Senses<S>& senses, const Footprint<S>& at,
                                  Need& need) const {
        if (follower.stance == Stance::adrift) {
            need = Need::any_footprint;
            follower.to = senses.position;
            return detail::stand(senses.position, world_.tuning);
        }
        const Footprint<S>* target = &at;
        if (follower.stance == Stance::ground) {
            Course<S> course;
            if (!world_.tuning.proves()) {
                follower.reason = Reason::slot;
                follower.to = senses.slot.position;
                detail::head_for_slot(world_, follower, senses, course);
                return course;
            }
            const detail::Sight<S> sight = detail::look(world_, follower, senses, target);
            follower.target = target->id;
            if (sight.horizon == detail::Horizon::goal) {
                follower.reason = senses.slot.kind == SlotKind::placed ? Reason::slot : Reason::leader;
            } else {
                follower.reason = Reason::route;
                world_.ring.want_survey(*sight.last);
            }
            if (sight.horizon != detail::Horizon::gap || !cross_gap(follower, senses, *target, sight, need)) {
                course = detail::course_on_ground(world_, follower, senses, *target, sight);
                need = need == Need::later_footprint && course.lag <= world_.tuning.radius ? Need::nothing : need;
                return follower.mode == Mode::link ? Course<S>{} : course;
            }
            target = world_.ring.find(follower.target);
        }
        return walk_leg(follower, senses, *target);
    }

    Course<S> walk_leg(Follower<S>& follower, const Senses<S>& senses, const Footprint<S>& at) const {
        switch (follower.stance) {
            case Stance::retrace: follower.reason = Reason::retracing; break;
            case Stance::retreat: follower.reason = Reason::making_way; break;
            case Stance::post: follower.reason = Reason::slot; break;
            case Stance::drop: follower.reason = Reason::dropping; break;
            default:
                follower.reason = follower.mode == Mode::seeking || follower.reason == Reason::rejoining
                                      ? Reason::rejoining
                                      : Reason::route;
        }
        if (world_.tuning.proves()) {
            world_.ring.want_survey(at);
            ask_for_proof(follower, at);
        }
        return detail::course_on_leg(world_, follower, senses, at);
    }

    void ask_for_proof(Follower<S>& follower, const Footprint<S>& print) const {
        if (follower.errand == Purpose::none && follower.asked == Purpose::none &&
            detail::wants_proof(world_, follower, print)) {
            follower.errand = Purpose::way;
        }
    }

    /// Deals with a gap in the ground ahead. Returns true if the follower has set out across it.
    RETINUE_RARE bool cross_gap(Follower<S>& follower, const Senses<S>& senses, const Footprint<S>& at,
                                const detail::Sight<S>& sight, Need& need) const {
        const Tuning<S>& tuning = world_.tuning;
        const Footprint<S>& edge = *sight.last;
        const Footprint<S>* next = world_.ring.next(edge);
        const Passage passage = next != nullptr ? world_.ring.way_from(edge).passage : Passage::blocked;
        const Flat<S> p = senses.position.flat;
        ask_for_proof(follower, edge);
        if (passage == Passage::blocked) {
            need = Need::way_past_obstacle;
            return false;
        }
        if (passage == Passage::link) {
            if (detail::length2(p - sight.end.flat) <= detail::squared(tuning.radius) && sight.aim == sight.end) {
                follower.target = edge.id;
                follower.mode = Mode::link;
                follower.reason = Reason::link;
            }
            return false;
        }
        if (passage != Passage::drop && detail::proves_own_legs(follower, tuning)) {
            need = &edge == &at ? Need::later_footprint : need;
            return false;
        }
        const Flat<S> on_line = detail::closest_on(sight.end, next->position, p).flat;
        if (sight.aim != sight.end || detail::length2(p - on_line) > detail::squared(S(1.6) * tuning.slack)) {
            return false;
        }
        if (passage == Passage::unproved) {
            follower.reason = Reason::awaiting_cast;
            return false;
        }
        detail::begin_leg(follower, passage == Passage::drop ? Stance::drop : Stance::leg, edge.position,
                          next->position, next->id);
        return true;
    }

    /// Sets the mode, from how long the follower has gone without a way or else how far it is from its slot.
    RETINUE_INLINE void note_need(Follower<S>& follower, const Senses<S>& senses, const Course<S>& course,
                                  Need need) const {
        const Tuning<S>& tuning = world_.tuning;
        const bool reported = follower.mode == Mode::blocked || follower.mode == Mode::lost;
        if (need == Need::nothing && course.distance > tuning.blocked_cost / 2 &&
            (reported || follower.need == Need::way_past_obstacle ||
             detail::length2(senses.velocity) < detail::squared(follower.max_speed / 2))) {
            need = Need::way_past_obstacle;
        }
        if (need != Need::nothing) {
            note_trouble(follower, senses.elapsed, need);
            return;
        }
        if (follower.need != Need::nothing) {
            follower.trust = follower.need == Need::way_past_obstacle ? Trust::shared_proofs : follower.trust;
            detail::forget_need(follower);
            follower.astray = 0;
        }
        // Something that the casts cannot see may hold it. It goes on trying, but the game is told.
        follower.astray = follower.stalled > 0 ? follower.astray + senses.elapsed : 0;
        if (follower.astray >= tuning.config.lost_time && tuning.proves()) {
            follower.mode = follower.astray >= 2 * tuning.config.lost_time ? Mode::lost : Mode::blocked;
            return;
        }
        const S allowed = (follower.mode == Mode::slot ? 10 : 5) * tuning.radius;
        const bool near_slot = follower.reason == Reason::slot || (tuning.proves() && course.lag < allowed);
        follower.mode = near_slot && tuning.config.formation != Formation::none ? Mode::slot : Mode::footprint;
        follower.trust = course.lag < tuning.radius ? Trust::shared_proofs : follower.trust;
    }

    RETINUE_RARE void note_trouble(Follower<S>& follower, S elapsed, Need need) const {
        constexpr S blocked_time = S(0.2);
        follower.trust = follower.need == Need::way_past_obstacle && need == Need::later_footprint
                             ? Trust::shared_proofs
                             : follower.trust;
        follower.attempt = follower.need == need ? follower.attempt : 0;
        follower.need = need;
        follower.astray += elapsed;
        follower.pause = detail::greater(S(0), follower.pause - elapsed);
        if (follower.mode == Mode::lost) {
            follower.reason = follower.reason == Reason::teleported ? Reason::teleported : Reason::no_way;
        } else if (follower.mode == Mode::blocked || (follower.round > 0 && follower.astray >= blocked_time) ||
                   (need == Need::way_past_obstacle && follower.astray >= S(1.5) * blocked_time)) {
            follower.mode = follower.astray >= world_.tuning.config.lost_time ? Mode::lost : Mode::blocked;
            follower.reason = Reason::no_way;
        } else if (need == Need::any_footprint) {
            follower.mode = Mode::seeking;
            follower.reason = Reason::awaiting_cast;
        }
    }

    RETINUE_INLINE void choose_errand(Follower<S>& follower, const Senses<S>& senses, const Course<S>& course) const {
        const Tuning<S>& tuning = world_.tuning;
        if (follower.errand != Purpose::none || follower.asked != Purpose::none) {
            return;
        }
        if (follower.need != Need::nothing && follower.pause <= 0) {
            follower.errand = Purpose::join;
        } else if (follower.stalled >= tuning.config.stuck_time * (follower.astray > 1 ? 3 : 1)) {
            follower.stalled = senses.elapsed / 16;
            follower.errand = Purpose::obstacle;
            if (follower.stance == Stance::drop && course.clear_for <= 0) {
                detail::cast_adrift(follower);
            }
        } else if (course.pace == 0 || (senses.velocity == Flat<S>{} && !world_.leader.moving())) {
            return;
        } else if (const Footprint<S>& at = *world_.ring.find(follower.target);
                   world_.unchecked_for(at) >= tuning.config.recheck_time) {
            world_.stamp(at);
            follower.errand = Purpose::recheck;
        } else if (course.lag > 10 * tuning.radius &&
                   (senses.company == Company::alone || senses.berth < tuning.radius) &&
                   follower.need == Need::nothing && tuning.config.shortcuts != Shortcuts::off &&
                   (follower.reason > Reason::leader || course.clear_for < course.lag)) {
            follower.attempt = 0;
            follower.errand = Purpose::ahead;
        }
    }

    detail::World<S> world_;
};

}  // namespace retinue
