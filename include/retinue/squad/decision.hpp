// One follower's turn: its slot, its mode, its manners, and the course that they come to.
#pragma once

#include "manners.hpp"
#include "resting.hpp"
#include "timing.hpp"
#include "trading.hpp"

namespace retinue::detail {

/// Ground that a neighbour stands on, or that was proved for a crowd, may reach this follower too.
template <Real S>
void borrow_ground(Turn<S>& turn) {
    Party<S>& party = turn.party;
    for (std::uint32_t n = 0; n < 3; ++n) {
        const std::uint32_t other =
            n > 0 ? party.crowd.someone_near(turn.senses.position.flat, party.decisions++) : no_index;
        const Footprint<S>* print =
            party.ring.find(other != no_index ? party.roster[other].follower.target : party.claim);
        if (print != nullptr && holds(*print, turn.follower, turn.tuning, turn.senses.position)) {
            stand_on(turn.follower, *print);
            party.ring.keep(print->id);
            return;
        }
    }
}

template <Real S>
RETINUE_INLINE void sense(Turn<S>& turn) {
    Party<S>& party = turn.party;
    const Tuning<S>& tuning = turn.tuning;
    Follower<S>& follower = turn.follower;
    turn.senses.position = party.bodies.position(turn.self);
    turn.senses.velocity = party.bodies.velocity(turn.self);
    turn.senses.elapsed = lesser(
        static_cast<S>(static_cast<std::uint16_t>(party.clock - turn.member.decided_at)) * (1 / Party<S>::clock_rate),
        S(1));
    turn.member.decided_at = static_cast<std::uint16_t>(party.clock);
    turn.senses.contact = turn.member.contact;
    turn.senses.company =
        turn.gait.along != turn.intent.pace || turn.gait.aside != 0 ? Company::crowded : Company::alone;
    turn.senses.berth = party.widest_berth;
    turn.senses.lean = 1 - 2 * golden_share<S>(turn.self);
    party.spine.locate({party.ring, tuning, party.leader},
                       party.seating.place(party.seating.slot_of(turn.self), tuning), turn.senses.position.flat,
                       follower.target, turn.senses.slot);
    if (follower.stance == Stance::adrift && follower.mode != Mode::link && tuning.proves()) {
        borrow_ground(turn);
    }
}

/// Until separation next runs, the follower gives way as much as it did.
template <Real S>
RETINUE_INLINE void commit(Turn<S>& turn, const Course<S>& course, S lasts) {
    Party<S>& party = turn.party;
    const bool dodges = turn.follower.reason == Reason::making_way && party.leader.moving();
    const bool keeps_on = dot(course.direction, turn.intent.direction) > S(0.7) && !dodges;
    Gait<S> gait{course.pace, 0};
    if (keeps_on && turn.senses.company == Company::crowded && turn.tuning.config.separation == Separation::on) {
        const S eased = turn.gait.along + course.pace - turn.intent.pace;
        gait = {turn.gait.along < turn.intent.pace ? lesser(turn.gait.along, greater(eased, course.pace))
                                                   : lesser(eased, turn.follower.max_speed),
                turn.gait.aside};
    }
    party.bodies.set_gait(turn.self, gait);
    party.bodies.set_course(
        turn.self,
        {course.direction, course.pace, elbow_room(turn, course), dodges ? Priority::dodges : Priority::gives_way},
        course.fence, lasts);
}

template <Real S>
RETINUE_INLINE void take_turn(Turn<S>& turn) {
    Party<S>& party = turn.party;
    const Tuning<S>& tuning = turn.tuning;
    Follower<S>& follower = turn.follower;
    if (turn.member.whereabouts == Whereabouts::unknown) {
        party.bodies.halt(turn.self);
        return;
    }
    const Mode before = follower.mode;
    sense(turn);
    notice_shove(turn);
    Course<S> course;
    turn.machine.decide_checked(follower, turn.senses, course);
    turn.member.distance = course.distance;
    party.straggling = party.straggling || straggles(follower);
    // Corners and doorways squeeze a party together.
    if (follower.reason == Reason::route) {
        party.mood.note_scramble(S(0.13));
    }
    // Cutting corners is a luxury, which a large squad shares out.
    if (follower.errand == Purpose::ahead && scatter(party.decisions++) % party.roster.end() >= 32) {
        follower.errand = Purpose::none;
    }
    S lasts = tuning.config.decision_interval * intervals(turn, course);
    if (follower.stance != Stance::adrift && follower.mode != Mode::link && follower.mode != Mode::waiting &&
        tuning.proves()) {
        if (std::fabs(course.lag) > tuning.radius * S(1.5) && follower.stance != Stance::post && party.settled() <= 1 &&
            trade_slots(party, turn.self, course)) {
            lasts = 0;
        }
        if (tuning.config.separation == Separation::on && follower.stance != Stance::drop) {
            mind_others(turn, course);
        }
        settle(turn, course);
        unwedge(turn, course, lasts);
        lasts =
            follower.reason == Reason::making_way ? lesser(lasts, tuning.config.decision_interval * S(0.75)) : lasts;
        lasts = lesser(lasts, time_to_turn(turn, course, lasts));
    }
    commit(turn, course, lasts);
    if (lasts < party.lull.left()) {
        party.lull.cut_short();
    }
    if (follower.errand != Purpose::none) {
        party.queue_errand(turn.self);
    }
    if (follower.mode != before) {
        party.report_mode(turn.self, before);
    }
    note_arrival(turn, course);
}

}  // namespace retinue::detail
