// One follower's turn: its slot, its mode, its manners, and the course that they come to.
#pragma once

#include "manners.hpp"
#include "resting.hpp"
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
    turn.senses.lean = 1 - static_cast<S>(static_cast<std::int32_t>(turn.self * 40503U % 65536U)) / 32768;
    party.spine.locate({party.ring, tuning, party.leader},
                       party.seating.place(party.seating.slot_of(turn.self), tuning), turn.senses.position.flat,
                       follower.target, turn.senses.slot);
    if (follower.stance == Stance::adrift && follower.mode != Mode::link && tuning.proves()) {
        borrow_ground(turn);
    }
}

/// One that is cruising behind the leader, or is far back in a crowd, has less to react to.
template <Real S>
RETINUE_INLINE S interval(const Turn<S>& turn, const Course<S>& course) {
    const Party<S>& party = turn.party;
    const Follower<S>& follower = turn.follower;
    if (follower.pause > 0 && follower.pause <= party.dt) {
        return 0;
    }
    const bool in_place = follower.mode == Mode::slot && turn.party.leader.moving();
    const bool steady = std::fabs(course.pace - turn.intent.pace) < follower.max_speed / 4 &&
                        course.pace > turn.party.leader.speed * S(0.7);
    const bool distant = course.distance > 3 * turn.tuning.follow_distance;
    const bool in_queue = distant && follower.reason != Reason::slot && turn.senses.company == Company::crowded;
    // The more that are waiting to join, the less likely it is that anything has changed for one of them.
    S intervals =
        follower.stance == Stance::adrift ? clamped(static_cast<S>(turn.party.seekers.size()) / 10'000, S(1), S(8)) : 1;
    if (in_place && steady && follower.reason == Reason::leader) {
        intervals = 3;
    } else if (in_queue) {
        intervals = S(2.2);
    } else if ((in_place && !distant && follower.reason == Reason::route) || turn.member.arrival == Arrival::arrived) {
        intervals = 2;
    }
    return turn.tuning.config.decision_interval * intervals;
}

/// Seconds until it comes to a corner or the end of its ground, if that is within `time`.
template <Real S>
RETINUE_INLINE S time_to_turn(const Turn<S>& turn, const Course<S>& course, S time) {
    const Party<S>& party = turn.party;
    const Follower<S>& follower = turn.follower;
    const S speed = turn.senses.company == Company::crowded
                        ? lesser(course.pace, greater(turn.gait.along, S(0)) + follower.max_speed / 4)
                        : course.pace;
    if (speed * time > course.clear_for) {
        time = speed > 0 ? greater(course.clear_for, S(0)) / speed + party.dt / 2 : time;
    }
    const Flat<S> velocity = course.direction * speed;
    if (follower.stance == Stance::ground && follower.reason != Reason::making_way &&
        !course.fence.span.contains(turn.senses.position.flat + velocity * (time + party.dt))) {
        time = course.fence.span.steps_inside(turn.senses.position.flat, velocity) - party.dt / 2;
    }
    return time;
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
    Course<S> course = turn.machine.decide(follower, turn.senses);
    turn.member.distance = course.distance;
    // Corners and doorways squeeze a party together.
    if (follower.reason == Reason::route) {
        turn.party.scrambling_for = greater(turn.party.scrambling_for, S(0.25));
    }
    // Cutting corners is a luxury, which a large squad shares out.
    if (follower.errand == Purpose::ahead && scatter(party.decisions++) % party.roster.end() >= 32) {
        follower.errand = Purpose::none;
    }
    S lasts = interval(turn, course);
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
        lasts = follower.reason == Reason::making_way ? lesser(lasts, tuning.config.decision_interval * S(0.5)) : lasts;
        lasts = lesser(lasts, time_to_turn(turn, course, lasts));
    }
    commit(turn, course, lasts);
    if (follower.errand != Purpose::none) {
        party.queue_errand(turn.self);
    }
    if (follower.mode != before) {
        party.report_mode(turn.self, before);
    }
    note_arrival(turn, course);
}

}  // namespace retinue::detail
