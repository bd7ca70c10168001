// One follower's turn: its slot, its mode, its manners, and the course that they come to.
#pragma once

#include "../follow/machine.hpp"
#include "../steering/make_way.hpp"
#include "trading.hpp"

namespace retinue::detail {

template <Real S>
class Decision {
  public:
    Decision(Party<S>& party, const FollowMachine<S>& machine, std::uint32_t self)
        : party_(party),
          tuning_(party.tuning),
          machine_(machine),
          member_(party.roster[self]),
          follower_(member_.follower),
          self_(self),
          intent_(party.bodies.intent(self)),
          gait_(party.bodies.gait(self)) {}

    RETINUE_INLINE void make() {
        if (member_.whereabouts == Whereabouts::unknown) {
            party_.bodies.halt(self_);
            return;
        }
        const Mode before = follower_.mode;
        sense();
        Course<S> course = machine_.decide(follower_, senses_);
        member_.distance = course.distance;
        // Cutting corners is a luxury, which a large squad shares out.
        if (follower_.errand == Purpose::ahead && scatter(party_.decisions++) % party_.roster.end() >= 32) {
            follower_.errand = Purpose::none;
        }
        S lasts = interval(course);
        if (follower_.stance != Stance::adrift && follower_.mode != Mode::link && follower_.mode != Mode::waiting &&
            tuning_.proves()) {
            if (std::fabs(course.lag) > tuning_.radius * S(1.5) && follower_.stance != Stance::post && !long_still() &&
                trade_slots(party_, self_, course.distance)) {
                lasts = 0;
            }
            if (tuning_.config.separation == Separation::on && follower_.stance != Stance::drop) {
                mind_others(course);
            }
            settle(course);
            unwedge(course, lasts);
            lasts = follower_.reason == Reason::making_way ? lesser(lasts, tuning_.config.decision_interval * S(0.5))
                                                           : lasts;
            lasts = lesser(lasts, time_to_turn(course, lasts));
        }
        commit(course, lasts);
        if (follower_.errand != Purpose::none) {
            party_.queue_errand(self_);
        }
        if (follower_.mode != before) {
            party_.report_mode(self_, before);
        }
        note_arrival(course);
    }

  private:
    [[nodiscard]] bool long_still() const { return party_.settled() > 1; }

    RETINUE_INLINE void sense() {
        senses_.position = party_.bodies.position(self_);
        senses_.velocity = party_.bodies.velocity(self_);
        senses_.elapsed = lesser(
            static_cast<S>(static_cast<std::uint16_t>(party_.clock - member_.decided_at)) * (1 / Party<S>::clock_rate),
            S(1));
        member_.decided_at = static_cast<std::uint16_t>(party_.clock);
        senses_.contact = member_.contact;
        senses_.company = gait_.along != intent_.pace || gait_.aside != 0 ? Company::crowded : Company::alone;
        senses_.berth = party_.widest_berth;
        senses_.lean = 1 - static_cast<S>(static_cast<std::int32_t>(self_ * 40503U % 65536U)) / 32768;
        party_.spine.locate({party_.ring, tuning_, party_.leader},
                            party_.seating.place(party_.seating.slot_of(self_), tuning_), senses_.position.flat,
                            follower_.target, senses_.slot);
        if (follower_.stance == Stance::adrift && follower_.mode != Mode::link && tuning_.proves()) {
            borrow_ground();
        }
    }

    /// Ground that a neighbour stands on, or that was proved for a crowd, may reach this follower too.
    void borrow_ground() {
        for (std::uint32_t n = 0; n < 3; ++n) {
            const std::uint32_t other =
                n > 0 ? party_.crowd.someone_near(senses_.position.flat, party_.decisions++) : no_index;
            const Footprint<S>* print =
                party_.ring.find(other != no_index ? party_.roster[other].follower.target : party_.claim);
            if (print != nullptr && holds(*print, follower_, tuning_, senses_.position)) {
                stand_on(follower_, *print);
                party_.ring.keep(print->id);
                return;
            }
        }
    }  /// One that is cruising behind the leader, or is far back in a crowd, has less to react to.
    [[nodiscard]] RETINUE_INLINE S interval(const Course<S>& course) const {
        if (follower_.pause > 0 && follower_.pause <= party_.dt) {
            return 0;
        }
        const bool distant =
            follower_.reason != Reason::slot &&
            (course.distance > 3 * tuning_.follow_distance
                 ? senses_.company == Company::crowded
                 : follower_.mode == Mode::slot && party_.leader.moving() && follower_.reason == Reason::route);
        const bool cruising = follower_.reason == Reason::leader && follower_.mode == Mode::slot &&
                              std::fabs(course.pace - intent_.pace) < follower_.max_speed * S(0.25) &&
                              party_.leader.moving() && course.pace > party_.leader.speed * S(0.7);
        return tuning_.config.decision_interval *
               (cruising ? S(3) : (distant || member_.arrival == Arrival::arrived ? S(2) : S(1)));
    }

    RETINUE_INLINE void mind_others(Course<S>& course) {
        const Leader<S>& leader = party_.leader;
        const Flat<S> offset = senses_.position.flat - leader.position.flat;
        const S reach = 4 * follower_.radius + (dot(offset, leader.velocity) > 0 ? leader.speed : 0);
        if (length2(offset) < reach * reach && tuning_.same_floor(senses_.position.height, leader.position.height)) {
            mind_leader(course, length2(offset));
        }
        if (follower_.stance == Stance::ground && (gait_.along < 0 || follower_.reason == Reason::making_way)) {
            const Flat<S> pushed = intent_.direction * gait_.along - right_of(intent_.direction) * gait_.aside;
            step_back(course, follower_.reason == Reason::making_way ? course.direction * course.pace : pushed);
        }
    }

    RETINUE_RARE void mind_leader(Course<S>& course, S apart2) {
        const World<S>& world = machine_.world();
        // One whose way to the leader is long is behind a wall, however near.
        if (squared(greater(S(0), course.distance - 12 * tuning_.radius)) > 4 * apart2 ||
            follower_.mode > Mode::footprint) {
            return;
        }
        const Flat<S> p = senses_.position.flat;
        const Box<S> ground =
            follower_.stance == Stance::ground ? course.fence.span.inset(tuning_.slack) : Box<S>::around(p);
        Flat<S> velocity = course.direction * course.pace;
        const Escape escape = make_way(world, follower_, p, ground, velocity);
        if (escape == Escape::not_needed) {
            return;
        }
        if (follower_.stance != Stance::retreat) {
            course.direction = unit_or(velocity, course.direction);
            course.pace = lesser(length(velocity), follower_.max_speed);
        }
        follower_.reason = Reason::making_way;
        party_.scrambling_for = S(0.4);
        const bool runs_out = !ground.grown(tuning_.slack).contains(p + world.leader.velocity * S(0.25));
        if (escape == Escape::by_retreat && runs_out && follower_.asked == Purpose::none &&
            follower_.need == Need::nothing) {
            follower_.errand = Purpose::retreat;
            follower_.attempt = 0;
        }
    }

    /// If `velocity` leads off the follower's ground, moves the fence to earlier ground that has more room that way.
    RETINUE_RARE void step_back(Course<S>& course, Flat<S> velocity) {
        const Flat<S> soon = senses_.position.flat + velocity * S(0.25);
        const Footprint<S>* print = party_.ring.find(follower_.target);
        S least = course.fence.span.outside_by(soon);
        for (int step = 0; step < 4 && least > 0 && (print = party_.ring.older(*print)) != nullptr; ++step) {
            const Box<S> box = room(*print, follower_, tuning_);
            if (box.outside_by(soon) < least && holds(*print, follower_, tuning_, senses_.position)) {
                least = box.outside_by(soon);
                stand_on(follower_, *print);
                party_.ring.keep(print->id);
                course.fence = fence_round(box, tuning_);
            }
        }
    }

    RETINUE_INLINE void settle(Course<S>& course) {
        if (!party_.leader.moving()) {
            come_to_rest(course);
        }
        // One with a direction is queued behind, which must not happen to one that is too big to go on.
        const bool stays_put = follower_.mode > Mode::seeking && course.pace < follower_.max_speed / 8 &&
                               proves_own_legs(follower_, tuning_);
        course.direction = course.direction == Flat<S>{} ? party_.leader.facing : course.direction;
        course.direction = stays_put ? Flat<S>{} : course.direction;
    }

    /// With a leader that stands still, a creep becomes a true rest, and so in time does a tussle over a spot.
    RETINUE_SHARED void come_to_rest(Course<S>& course) {
        const bool ventures =
            senses_.slot.shortfall > 0 && member_.venture == Venture::untried && party_.leader.still_for > S(0.3);
        if (ventures && course.lag < 10 * tuning_.radius && gait_.along < follower_.max_speed / 4 &&
            follower_.errand == Purpose::none && follower_.asked == Purpose::none &&
            follower_.stance <= Stance::relay) {
            member_.venture = Venture::tried;
            follower_.errand = Purpose::post;
            follower_.attempt = 0;
            follower_.crumbs.back() = {senses_.slot.ideal, senses_.position.height};
        }
        if (follower_.mode == Mode::slot && course.lag < 10 * tuning_.radius) {
            const bool dithers = long_still() && intent_.pace > 0 && dot(course.direction, intent_.direction) < 0;
            // Where slots are squeezed together, it stops pressing for its own before its neighbours stop pushing back.
            const bool tussles = party_.settled() > 0 && senses_.company == Company::crowded &&
                                 senses_.slot.shortfall > 0 && follower_.stance != Stance::post &&
                                 gait_.along < intent_.pace / 2;
            member_.arrival =
                (dithers || tussles) && member_.arrival == Arrival::on_its_way ? Arrival::making_do : member_.arrival;
        }
        const bool stays = party_.settled() > 0 &&
                           (long_still() || member_.arrival == Arrival::making_do || senses_.slot.shortfall > 0) &&
                           follower_.stance != Stance::post && follower_.mode == Mode::slot &&
                           member_.arrival != Arrival::on_its_way;
        const S least = follower_.max_speed * (intent_.pace == 0 || long_still() ? S(0.04) : S(0.02));
        course.pace = course.pace < least || stays || wedged(course) ? 0 : course.pace;
    }

    /// True if it is between a standing leader and the edge of what it stands on.
    [[nodiscard]] bool wedged(const Course<S>& course) const {
        const Flat<S> axis = course.fence.axis;
        const Flat<S> p{dot(axis, senses_.position.flat), cross(axis, senses_.position.flat)};
        const Flat<S> way{dot(axis, course.direction), cross(axis, course.direction)};
        return follower_.reason == Reason::making_way && party_.leader.still_for > 1 &&
               dot(course.fence.span.closest_to(p + way * tuning_.radius) - p, way) < tuning_.radius * S(0.7);
    }

    /// Solid bodies that all push for one door wedge each other in, until some of them back off.
    RETINUE_INLINE void unwedge(Course<S>& course, S& lasts) {
        if (follower_.stalled == 0 || senses_.company == Company::alone) {
            return;
        }
        party_.solidity = lesser(party_.solidity + senses_.elapsed, S(15));
        if (follower_.astray > S(0.3) && scatter(party_.decisions++) % 2 == 0) {
            course.direction = course.direction * S(-1);
            course.pace = follower_.max_speed / 2;
            lasts = 3 * tuning_.config.decision_interval;
        }
    }

    /// Seconds until it comes to a corner or the end of its ground, if that is within `time`.
    [[nodiscard]] RETINUE_INLINE S time_to_turn(const Course<S>& course, S time) const {
        const S speed = senses_.company == Company::crowded
                            ? lesser(course.pace, greater(gait_.along, S(0)) + follower_.max_speed / 4)
                            : course.pace;
        if (speed * time > course.clear_for) {
            time = speed > 0 ? greater(course.clear_for, S(0)) / speed + party_.dt / 2 : time;
        }
        const Flat<S> velocity = course.direction * speed;
        if (follower_.stance == Stance::ground && follower_.reason != Reason::making_way &&
            !course.fence.span.contains(senses_.position.flat + velocity * (time + party_.dt))) {
            time = course.fence.span.steps_inside(senses_.position.flat, velocity) - party_.dt / 2;
        }
        return time;
    }

    /// A queue packs closer than a group that is where it should be, and neighbouring slots never crowd each other.
    [[nodiscard]] RETINUE_INLINE S elbow_room(const Course<S>& course) const {
        const S room =
            tuning_.slot_spacing *
                (senses_.slot.kind == SlotKind::floating && tuning_.config.formation == Formation::cluster ? S(0.55)
                                                                                                           : S(0.43)) +
            follower_.radius - tuning_.radius;
        if (!party_.crowded() || party_.solidity > 1) {
            return room;
        }
        const S lateness = course.pace > 0 ? clamped(course.lag / (tuning_.radius * S(15.6)), S(0), S(1)) : 0;
        return room + (lesser(room, follower_.radius * S(1.15)) - room) * lateness;
    }

    /// Until separation next runs, the follower gives way as much as it did.
    RETINUE_INLINE void commit(const Course<S>& course, S lasts) {
        const bool dodges = follower_.reason == Reason::making_way && party_.leader.moving();
        const bool keeps_on = dot(course.direction, intent_.direction) > S(0.7) && !dodges;
        Gait<S> gait{course.pace, 0};
        if (keeps_on && senses_.company == Company::crowded && tuning_.config.separation == Separation::on) {
            const S eased = gait_.along + course.pace - intent_.pace;
            gait = {gait_.along < intent_.pace ? lesser(gait_.along, greater(eased, course.pace))
                                               : lesser(eased, follower_.max_speed),
                    gait_.aside};
        }
        party_.bodies.set_gait(self_, gait);
        party_.bodies.set_course(
            self_, {course.direction, course.pace, elbow_room(course), dodges ? Priority::dodges : Priority::gives_way},
            course.fence, lasts);
    }

    RETINUE_INLINE void note_arrival(const Course<S>& course) {
        if (party_.leader.moving()) {
            member_.arrival = Arrival::on_its_way;
            member_.venture = Venture::untried;
            return;
        }
        // A queue that is still delivering followers must not be put to rest.
        const bool runs = follower_.stalled == 0 && course.lag > 10 * tuning_.radius &&
                          dot(senses_.velocity, course.direction) > follower_.max_speed * S(0.8);
        if (runs || (party_.solidity > 10 && course.lag > 10 * tuning_.radius && follower_.stalled > 0)) {
            // Those who came long ago have sorted themselves out, and need only a moment to take in a latecomer.
            const bool late = party_.leader.still_for > 3 && party_.crowded() && party_.solidity <= 1;
            party_.settling_for =
                late ? lesser(party_.settling_for, party_.settling_for - party_.settled() + S(0.2)) : 0;
        }
        party_.queueing_for = course.lag > 10 * tuning_.radius && course.pace > 0 ? S(0.5) : party_.queueing_for;
        const bool at_rest = lesser(party_.bodies.gait(self_).along, course.pace) <= 0 && senses_.velocity == Flat<S>{};
        const bool near_slot = course.lag < 3 * tuning_.radius ||
                               (member_.arrival != Arrival::on_its_way && follower_.mode == Mode::slot && long_still());
        const bool queued = senses_.company == Company::crowded && course.distance < tuning_.blocked_cost / 2 &&
                            party_.leader.still_for > 1;
        if (follower_.mode > Mode::footprint || follower_.need != Need::nothing || !(near_slot || queued)) {
            member_.arrival = Arrival::on_its_way;
        } else if (at_rest && member_.arrival != Arrival::arrived) {
            member_.arrival = Arrival::arrived;
            party_.events.raise(self_, EventKind::arrived);
        }
        party_.calm_for =
            at_rest && (member_.arrival == Arrival::arrived || follower_.mode == Mode::waiting) ? party_.calm_for : 0;
    }

    Party<S>& party_;
    const Tuning<S>& tuning_;
    const FollowMachine<S>& machine_;
    Member<S>& member_;
    Follower<S>& follower_;
    std::uint32_t self_;
    /// As they were before this decision.
    Intent<S> intent_;
    Gait<S> gait_;
    Senses<S> senses_;
};

}  // namespace retinue::detail
