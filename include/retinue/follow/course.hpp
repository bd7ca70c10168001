// Turns a follower's footing into a direction, a pace and a fence.
#pragma once

#include "assumed_footing.hpp"
#include "sight.hpp"

namespace retinue::detail {

/// Speed per unit of distance still to go, which never covers more than that distance in one update.
template <Real S>
S urgency(const World<S>& world) {
    return world.tuning.urgency * world.dt <= 1 ? world.tuning.urgency : 1 / world.dt;
}

/// Length of the way from `print` to the leader.
template <Real S>
S distance_via(const World<S>& world, const Footprint<S>& print) {
    return route_length(print, world.ring) + distance(world.ring.newest()->position, world.leader.position);
}

/// Sets the pace that holds `slot.distance` along the way to a leader that recedes at `recedes`.
template <Real S>
void keep_distance(const World<S>& world, const Slot<S>& slot, S recedes, S top_speed, Course<S>& course) {
    // The leader has already made this update's move, and the follower has not.
    course.lag = course.distance - slot.distance - recedes * world.dt;
    course.pace = clamped(recedes + course.lag * urgency(world), S(0), top_speed);
}

/// The nearest followers come round a corner rather than stop out of sight of a leader that is waiting.
template <Real S>
RETINUE_RARE void come_into_sight(const World<S>& world, const Follower<S>& follower, const Senses<S>& senses,
                                  Course<S>& course) {
    const Tuning<S>& tuning = world.tuning;
    const bool nearest =
        senses.slot.kind == SlotKind::floating && senses.slot.distance < S(1.6) * tuning.follow_distance;
    const S direct = distance(senses.position, world.leader.position);
    // Any closer, and it would be sent out of the leader's way again.
    const bool intrudes = direct < S(1.3) * (follower.radius + tuning.radius);
    if (nearest && course.distance - direct > tuning.slack / 3 && course.distance < 2 * tuning.follow_distance &&
        !intrudes && follower.need == Need::nothing) {
        const S spare = course.distance - S(0.55) * tuning.follow_distance;
        course.pace = greater(course.pace, lesser(spare * urgency(world), follower.max_speed / 4));
    }
}

template <Real S>
Fence<S> fence_round(const Box<S>& box, const Tuning<S>& tuning) {
    return {{1, 0}, box.grown(tuning.slack)};
}

/// The fence of one that stands still at `p`.
template <Real S>
Fence<S> fence_at(Point<S> p, const Tuning<S>& tuning) {
    return tuning.proves() ? Fence<S>{{1, 0}, Box<S>::around(p.flat)} : Fence<S>{};
}

template <Real S>
void course_on_leg(const World<S>& world, Follower<S>& follower, const Senses<S>& senses, const Footprint<S>& at,
                   Course<S>& course) {
    const Tuning<S>& tuning = world.tuning;
    const Flat<S> p = senses.position.flat;
    Flat<S> aim = follower.to.flat;
    if (tuning.proves()) {
        const Flat<S> axis = unit_or(follower.to.flat - follower.from.flat, {1, 0});
        const S start = dot(axis, follower.from.flat);
        const S end = dot(axis, follower.to.flat);
        const S side = cross(axis, follower.to.flat);
        course.fence = {axis, Box<S>{{start, side}, {end, side}}.grown(tuning.slack)};
        course.clear_for = end - dot(axis, p) - tuning.slack;
        aim = aim - axis * (course.clear_for - 3 * tuning.radius);
        aim = follower.stance == Stance::drop && course.clear_for <= 0 ? follower.to.flat : aim;
    } else if (tuning.config.target_offset + tuning.config.way_curve > 0) {
        aim = aim_within_sweep(world, follower, senses, at);
    }
    const S left = length(follower.to.flat - p);
    course.direction = unit_or(aim - p, {});
    course.distance = left + distance(follower.to, at.position) + distance_via(world, at);
    const S top_speed = tuning.proves() ? follower.max_speed : lesser(follower.max_speed, left / world.dt);
    keep_distance(world, senses.slot, world.leader.speed, top_speed, course);
    const bool commits =
        follower.stance >= Stance::retrace || (!tuning.proves() && senses.slot.kind == SlotKind::placed);
    course.pace = commits ? top_speed : course.pace;
    if (senses.slot.kind == SlotKind::placed && !world.leader.moving()) {
        // A slot off to the side is as far from the leader as the follower may already be, so it goes on until it is
        // abreast, or on the slot's ground.
        const S short_by = senses.slot.on == at.id ? left : dot(course.direction, senses.slot.position.flat - p);
        course.pace = clamped(short_by * urgency(world), course.pace, top_speed);
    }
    if (follower.stance == Stance::post) {
        course.direction = unit_or(follower.to.flat - p, {});
        course.pace = lesser(top_speed, left * urgency(world));
        course.lag = left;
        course.clear_for = endless<S>;
    }
}

/// A follower that is roughly behind a walking leader goes parallel to it, so that neighbours are not funnelled into
/// each other. Further round, or if that would not lead it onto `ground`, it heads straight along `bearing`.
template <Real S>
RETINUE_INLINE Flat<S> in_step(const Leader<S>& leader, Flat<S> bearing, const Box<S>& ground, Flat<S> p, S distance) {
    const S share = lesser(S(1), (dot(leader.heading, bearing) - S(0.8)) * S(10));
    if (lesser(lesser(share, leader.speed), -ground.outside_by(p + leader.heading * distance)) <= 0) {
        return bearing;
    }
    // Both are near unit length, so a series does in place of a square root.
    const Flat<S> way = bearing + (leader.heading - bearing) * share;
    const S short_by = 1 - length2(way);
    return way * (1 + short_by * (S(0.5) + short_by * S(0.5)));
}

/// Heading for a slot with nothing in between.
template <Real S>
void head_for_slot(const World<S>& world, const Follower<S>& follower, const Senses<S>& senses, Course<S>& course) {
    const Slot<S>& slot = senses.slot;
    const Flat<S> way = slot.position.flat - slot.velocity * world.dt - senses.position.flat;
    Flat<S> velocity = slot.velocity + way * urgency(world);
    // A slot that is coming this way is waited for.
    const S against = world.leader.moving() ? lesser(S(0), dot(velocity, slot.velocity)) : 0;
    velocity = against < 0 ? velocity - slot.velocity * (against / length2(slot.velocity)) : velocity;
    course.pace = lesser(length(velocity), follower.max_speed);
    course.direction = unit_or(velocity, {});
    course.lag = length(way);
    course.distance = distance(senses.position, world.leader.position);
}

/// The top speed on the way to the end of `sight`, `to_end` away, which is neither the goal nor the end of the trail.
template <Real S>
RETINUE_INLINE S speed_on_route(const World<S>& world, const Follower<S>& follower, const Slot<S>& slot,
                                const Sight<S>& sight, S to_end) {
    if (sight.horizon != Horizon::gap) {
        return follower.max_speed;
    }
    const Passage passage = world.ring.way_from(*sight.last).passage;
    // One whose own casts have all failed will not go on along it.
    if ((passage == Passage::open || passage == Passage::drop) && world.ring.next(*sight.last) != nullptr &&
        follower.round == 0) {
        return follower.max_speed;
    }
    if (passage == Passage::blocked) {
        // At a shut way each stands back by its slot, or all would press towards one point.
        const S stand_back = follower.radius + greater(S(0), slot.distance - world.tuning.follow_distance) * 2;
        to_end = follower.astray > 1 ? 0 : greater(S(0), to_end - stand_back);
    }
    return lesser(follower.max_speed, 2 * to_end * urgency(world));
}

template <Real S>
RETINUE_INLINE void course_on_ground(const World<S>& world, Follower<S>& follower, const Senses<S>& senses,
                                     const Sight<S>& sight, Course<S>& course) {
    const Flat<S> p = senses.position.flat;
    const bool straight = sight.view == View::straight;
    const bool to_slot = sight.horizon == Horizon::goal && senses.slot.kind == SlotKind::placed;
    course.fence = fence_round(room(*sight.first, follower, world.tuning), world.tuning);
    follower.to = sight.aim;
    if (to_slot && straight) {
        head_for_slot(world, follower, senses, course);
        return;
    }
    const S to_aim = length(sight.aim.flat - p);
    const S to_end = straight ? to_aim : to_aim + length(sight.end.flat - sight.aim.flat);
    const Flat<S> bearing = to_aim > 0 ? (sight.aim.flat - p) * (1 / to_aim) : Flat<S>{};
    course.direction = bearing;
    course.clear_for = straight && sight.horizon != Horizon::gap ? endless<S> : to_aim - world.tuning.slack;
    S recedes = world.leader.speed;
    S top_speed = follower.max_speed;
    if (sight.horizon == Horizon::goal) {
        course.distance =
            to_end + (to_slot ? senses.slot.distance : dot(world.leader.position.flat - sight.end.flat, bearing));
        if (straight) {
            const Flat<S> direction =
                in_step(world.leader, bearing, sight.last->ground, p, to_end - S(1.5) * world.tuning.radius);
            course.direction = direction;
            recedes = dot(world.leader.velocity, bearing) / greater(dot(direction, bearing), S(0.5));
        }
    } else if (sight.horizon == Horizon::trail_end) {
        course.distance = to_end + distance(sight.end, world.leader.position);
        top_speed = lesser(top_speed, (world.leader.moving() ? 3 : 2) * to_end * urgency(world));
    } else {
        const S from_last = length(sight.end.flat - sight.last->position.flat);
        course.distance =
            to_end + distance_via(world, *sight.last) + (sight.horizon == Horizon::gap ? -from_last : from_last);
        top_speed = speed_on_route(world, follower, senses.slot, sight, to_end);
    }
    keep_distance(world, senses.slot, recedes, top_speed, course);
}

}  // namespace retinue::detail
