// How a follower's course bends for the leader and for the others.
#pragma once

#include "../steering/make_way.hpp"
#include "turn.hpp"

namespace retinue::detail {

template <Real S>
void ask_to_retreat(Follower<S>& follower) {
    if (follower.asked == Purpose::none && follower.need == Need::nothing) {
        follower.errand = Purpose::retreat;
        follower.attempt = 0;
    }
}

template <Real S>
RETINUE_RARE void mind_leader(Turn<S>& turn, Course<S>& course, S apart2) {
    const Tuning<S>& tuning = turn.tuning;
    Follower<S>& follower = turn.follower;
    const World<S>& world = turn.machine.world();
    // One whose way to the leader is long is behind a wall, however near.
    if (squared(greater(S(0), course.distance - 12 * tuning.radius)) > 4 * apart2 || follower.mode > Mode::footprint) {
        return;
    }
    const Flat<S> p = turn.senses.position.flat;
    const Box<S> ground = follower.stance == Stance::ground ? course.fence.span.inset(tuning.slack) : Box<S>::around(p);
    Flat<S> velocity = course.direction * course.pace;
    const Escape escape = make_way(world, follower, p, ground, velocity);
    if (escape == Escape::not_needed) {
        return;
    }
    if (follower.stance != Stance::retreat) {
        course.direction = unit_or(velocity, course.direction);
        course.pace = lesser(length(velocity), follower.max_speed);
    }
    follower.reason = Reason::making_way;
    turn.party.mood.note_scramble(S(0.5));
    const bool runs_out = !ground.grown(tuning.slack).contains(p + world.leader.velocity * S(0.25));
    if (escape == Escape::by_retreat && runs_out) {
        ask_to_retreat(follower);
    }
}

/// If `velocity` leads off the follower's ground, moves the fence to earlier ground that has more room that way.
template <Real S>
RETINUE_RARE void step_back(Turn<S>& turn, Course<S>& course, Flat<S> velocity) {
    constexpr int most_steps = 12;
    Party<S>& party = turn.party;
    const Tuning<S>& tuning = turn.tuning;
    Follower<S>& follower = turn.follower;
    const Flat<S> soon = turn.senses.position.flat + velocity * S(0.25);
    const Footprint<S>* print = party.ring.find(follower.target);

    S least = course.fence.span.outside_by(soon);

    for (int step = 0; step < most_steps && least > 0 && (print = party.ring.older(*print)) != nullptr; ++step) {
        const Box<S> box = room(*print, follower, tuning);
        if (box.outside_by(soon) < least && holds(*print, follower, tuning, turn.senses.position)) {
            least = box.outside_by(soon);
            stand_on(follower, *print);
            party.ring.keep(print->id);
            course.fence = fence_round(box, tuning);
        }
    }
    // With no ground behind it, the last of a party would shut the others in, and the leader with them.
    if (least > -tuning.slack && party.mood.stalling() && !party.crowded()) {
        ask_to_retreat(follower);
    }
}

template <Real S>
RETINUE_INLINE void mind_others(Turn<S>& turn, Course<S>& course) {
    Follower<S>& follower = turn.follower;
    const Leader<S>& leader = turn.party.leader;
    const Flat<S> offset = turn.senses.position.flat - leader.position.flat;
    if (follower.reason == Reason::slot && !leader.moving() && follower.stance == Stance::ground) {
        course.direction = skirt(offset, follower.to.flat - leader.position.flat,
                                 S(1.5) * (follower.radius + turn.tuning.radius), course.direction);
    }
    const S reach = 4 * follower.radius + (dot(offset, leader.velocity) > 0 ? leader.speed * S(1.1) : 0);
    if (length2(offset) < reach * reach &&
        turn.tuning.same_floor(turn.senses.position.height, leader.position.height)) {
        mind_leader(turn, course, length2(offset));
    }
    if (follower.stance == Stance::ground && (turn.gait.along < 0 || follower.reason == Reason::making_way)) {
        const Flat<S> pushed =
            turn.intent.direction * turn.gait.along - right_of(turn.intent.direction) * turn.gait.aside;
        step_back(turn, course, follower.reason == Reason::making_way ? course.direction * course.pace : pushed);
    }
}

/// Solid bodies that all push for one door wedge each other in, until some of them back off.
template <Real S>
RETINUE_INLINE void unwedge(Turn<S>& turn, Course<S>& course, S& lasts) {
    Party<S>& party = turn.party;
    Follower<S>& follower = turn.follower;
    if (follower.stalled == 0 || turn.senses.company == Company::alone) {
        return;
    }
    // In a crowd, someone has always just been jostled back to where they were.
    if (!party.crowded() || follower.stalled > turn.senses.elapsed) {
        party.mood.note_stall(turn.senses.elapsed);
    }
    if (follower.astray > S(0.3) && scatter(party.decisions++) % 2 == 0) {
        course.direction = course.direction * S(-1);
        course.pace = follower.max_speed / 2;
        lasts = 3 * turn.tuning.config.decision_interval;
    }
}

/// A queue packs closer than a group that is where it should be, and neighbouring slots never crowd each other.
template <Real S>
RETINUE_INLINE S elbow_room(const Turn<S>& turn, const Course<S>& course) {
    const Party<S>& party = turn.party;
    const Tuning<S>& tuning = turn.tuning;
    const bool loose = turn.senses.slot.kind == SlotKind::floating && tuning.config.formation == Formation::cluster;
    const S loose_share = party.leader.moving() ? S(0.52) : S(0.56);
    const S room = tuning.slot_spacing * (loose ? loose_share : S(0.43)) + turn.follower.radius - tuning.radius;
    if (!party.crowded() || party.mood.solid()) {
        return room;
    }
    const S lateness = course.pace > 0 ? lesser(course.lag / tuning.slot_range, S(1)) : 0;
    const S packing = greater(lateness, party.leader.moving() ? party.habits().least_packing : 0);
    return room + (lesser(room, turn.follower.radius * party.habits().packed_room) - room) * packing;
}

}  // namespace retinue::detail
