// How long a follower's decision stands.
#pragma once

#include "turn.hpp"

namespace retinue::detail {

/// True if neither the leader's speed nor the follower's is changing much.
template <Real S>
RETINUE_INLINE bool steady(const Turn<S>& turn, const Course<S>& course) {
    constexpr auto startled_for = static_cast<std::uint32_t>(Party<S>::clock_rate * S(0.015));
    const Party<S>& party = turn.party;
    return party.clock - party.startled_at >= startled_for &&
           std::fabs(course.pace - turn.intent.pace) < turn.follower.max_speed / 3 &&
           course.pace > party.leader.speed * S(0.66);
}

/// How many decision intervals pass before its next turn. One that is cruising behind the leader, or is far back in a
/// crowd, has less to react to.
template <Real S>
RETINUE_INLINE S intervals(const Turn<S>& turn, const Course<S>& course) {
    const Party<S>& party = turn.party;
    const Follower<S>& follower = turn.follower;
    if (follower.pause > 0 && follower.pause <= party.dt) {
        return 0;
    }
    const bool in_place = follower.mode == Mode::slot && party.leader.moving();
    if (in_place && follower.reason == Reason::leader) {
        if (steady(turn, course)) {
            return 4;
        }
        if (!party.crowded()) {
            return 2;
        }
    }
    const bool distant = course.distance > 3 * turn.tuning.follow_distance;
    // One that is about to be reported blocked must not keep the game waiting.
    const bool in_doubt = follower.need == Need::way_past_obstacle && follower.mode < Mode::blocked;
    if (distant && follower.reason != Reason::slot && turn.senses.company == Company::crowded && !in_doubt) {
        return party.habits().queue_interval;
    }
    if ((in_place && !distant && follower.reason == Reason::route) || turn.member.arrival == Arrival::arrived) {
        return S(1.5);
    }
    // The more that are waiting to join, the less likely it is that anything has changed for one of them.
    return follower.stance == Stance::adrift ? clamped(static_cast<S>(party.seekers.size()) / 10'000, S(1), S(8)) : 1;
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

}  // namespace retinue::detail
