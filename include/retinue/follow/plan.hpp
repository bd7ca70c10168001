// Picks what a follower heads for, and why, from what it stands on.
#pragma once

#include "course.hpp"
#include "errand_choice.hpp"

namespace retinue::detail {

template <Real S>
RETINUE_SHARED void walk_leg(const World<S>& world, Follower<S>& follower, const Senses<S>& senses,
                             const Footprint<S>& at, Course<S>& course) {
    switch (follower.stance) {
        case Stance::retrace: follower.reason = Reason::retracing; break;
        case Stance::retreat: follower.reason = Reason::making_way; break;
        case Stance::post: follower.reason = Reason::slot; break;
        case Stance::drop: follower.reason = Reason::dropping; break;
        default:
            follower.reason = follower.mode == Mode::seeking || follower.reason == Reason::rejoining ? Reason::rejoining
                                                                                                     : Reason::route;
    }
    if (world.tuning.proves()) {
        world.ring.want_survey(at);
        ask_for_proof(world, follower, at);
    }
    course_on_leg(world, follower, senses, at, course);
}

/// Deals with a gap in the ground ahead: the follower sets out across it, asks for a link, waits, or has a need.
template <Real S>
RETINUE_RARE Need meet_gap(const World<S>& world, Follower<S>& follower, const Senses<S>& senses,
                           const Sight<S>& sight) {
    const Tuning<S>& tuning = world.tuning;
    const Footprint<S>& edge = *sight.last;
    const Way<S>& way = way_for(world, follower, edge);
    const Footprint<S>* next = world.ring.find(way.to);
    const Passage passage = next != nullptr ? way.passage : Passage::blocked;
    const Flat<S> p = senses.position.flat;
    // What stops one that makes its own casts may have shut the route further on, where it will never stand to ask.
    const Footprint<S>* doubtful = follower.round > 0 ? next_to_prove(world, follower, &edge) : nullptr;
    ask_for_proof(world, follower, doubtful != nullptr && passage == Passage::open ? *doubtful : edge);
    if (passage == Passage::blocked) {
        return Need::way_past_obstacle;
    }
    const bool straight = sight.view == View::straight;
    if (passage == Passage::link) {
        if (straight && length2(p - sight.end.flat) <= squared(tuning.radius)) {
            follower.target = edge.id;
            follower.mode = Mode::link;
            follower.reason = Reason::link;
        }
        return Need::nothing;
    }
    if (passage != Passage::drop && proves_own_legs(follower, tuning)) {
        return &edge == sight.first ? Need::later_footprint : Need::nothing;
    }
    const Flat<S> on_line = closest_on(sight.end, next->position, p).flat;
    if (!straight || length2(p - on_line) > squared(S(1.6) * tuning.slack)) {
        return Need::nothing;
    }
    if (passage == Passage::unproved) {
        follower.reason = Reason::awaiting_cast;
    } else {
        begin_leg(follower, passage == Passage::drop ? Stance::drop : Stance::leg, edge.position, next->position,
                  next->id);
    }
    return Need::nothing;
}

/// Sets the course, and returns what the follower lacks.
template <Real S>
RETINUE_INLINE Need plan(const World<S>& world, Follower<S>& follower, const Senses<S>& senses, const Footprint<S>& at,
                         Course<S>& course) {
    if (follower.stance == Stance::adrift) {
        follower.to = senses.position;
        course.fence = fence_at(senses.position, world.tuning);
        return Need::any_footprint;
    }
    if (follower.stance != Stance::ground) {
        walk_leg(world, follower, senses, at, course);
        return Need::nothing;
    }
    if (!world.tuning.proves()) {
        follower.reason = Reason::slot;
        follower.to = senses.slot.position;
        head_for_slot(world, follower, senses, course);
        return Need::nothing;
    }
    const Sight<S> sight = look(world, follower, senses, at);
    follower.target = sight.first->id;
    if (sight.horizon == Horizon::goal) {
        follower.reason = senses.slot.kind == SlotKind::placed ? Reason::slot : Reason::leader;
    } else {
        follower.reason = Reason::route;
        world.ring.want_survey(*sight.last);
    }
    const Need need = sight.horizon == Horizon::gap ? meet_gap(world, follower, senses, sight) : Need::nothing;
    if (follower.stance != Stance::ground) {
        walk_leg(world, follower, senses, *world.ring.find(follower.target), course);
    } else if (follower.mode != Mode::link) {
        course_on_ground(world, follower, senses, sight, course);
    }
    // One that is as near as its size allows needs no way on, but one that has been reported blocked stays so.
    const bool content = need == Need::later_footprint && follower.mode < Mode::blocked &&
                         course.lag <= greater(world.tuning.radius, 2 * follower.radius - world.tuning.radius);
    return content ? Need::nothing : need;
}

}  // namespace retinue::detail
