// How a follower bends its course for the others and for the leader.
#pragma once

#include "../core/scatter.hpp"
#include "../follow/course.hpp"
#include "neighbours.hpp"

namespace retinue::detail {

/// A body as its neighbours see it.
template <Real S>
struct Neighbour {
    std::uint32_t index;
    /// From the follower that is deciding.
    Flat<S> offset;
    Flat<S> velocity;
    /// The two radii together.
    S touching;
    /// Positive if it is nearer the leader, along the way there, than the follower that is deciding.
    S lead;
};

/// Whoever is further from the leader gives way. That order has no cycles, so a doorway cannot jam, and nobody is
/// pressed from behind, so a crowd does not pile up. `spacing` is in units of `touching`.
template <Real S>
RETINUE_INLINE Flat<S> keep_apart(Flat<S> velocity, std::uint32_t self, const Neighbour<S>& other, S spacing, S rate) {
    const S apart = length(other.offset);
    Flat<S> towards = other.offset * (1 / (apart + other.touching * S(1e-6)));
    if (apart < other.touching / 64) {
        towards = direction_at(scatter_share<S>(self + other.index)) * (self < other.index ? S(1) : S(-1));
    }
    const S room = apart - spacing * other.touching;
    const S yields = greater(S(0), dot(velocity - other.velocity, towards) - room * rate);
    const S nudged = greater(S(0), other.touching * S(0.8) - apart) * rate;
    return velocity - towards * (other.lead > 0 ? yields : nudged);
}

/// Whether a follower can get out of the leader's way on the ground where it stands.
enum class Escape : std::uint8_t { not_needed, on_this_ground, by_retreat };

/// Steps out of the leader's path, or runs ahead of it where there is no room to.
template <Real S>
Escape make_way(const World<S>& world, const Follower<S>& follower, Flat<S> p, const Box<S>& ground,
                Flat<S>& velocity) {
    constexpr S foresight = S(0.8);
    const Leader<S>& leader = world.leader;
    const S touching = follower.radius + world.tuning.radius;
    const S clearance = S(1.6) * touching;
    const Flat<S> offset = p - leader.position.flat;
    const S apart = length(offset);
    Escape escape = Escape::not_needed;
    if (leader.speed > world.tuning.config.max_speed / 16) {
        const Flat<S> forward = leader.velocity * (1 / leader.speed);
        const S ahead = dot(offset, forward);
        const S aside = cross(offset, forward);
        const S closing = leader.speed - dot(velocity, forward);
        if (ahead > 0 && closing > 0 && ahead < clearance + closing * foresight && std::fabs(aside) < clearance) {
            Flat<S> out = right_of(forward) * (aside >= 0 ? S(1) : S(-1));
            const S here = std::fabs(aside);
            const S near_room = here + ground.grown(world.tuning.slack / 2).steps_inside(p, out);
            const S far_room = ground.grown(world.tuning.slack / 2).steps_inside(p, out * S(-1)) - here;
            const bool crosses = near_room < touching && far_room > near_room + touching / 4;
            out = crosses ? out * S(-1) : out;
            const S gained = crosses ? -here : here;
            const S time = greater((ahead - touching) / leader.speed / 2, S(0.15));
            const S side_speed = lesser((clearance - gained) / time, follower.max_speed);
            const bool cornered = (crosses ? far_room : near_room) < touching * S(0.9);
            // It backs off for as long as it is still in the way.
            const S exposed = cornered ? 1 : clamped((touching * S(1.2) - gained) * 2 / touching, S(0), S(1));
            const S back_speed = exposed * (leader.speed + (S(2.5) * touching - ahead) * urgency(world));
            velocity = out * greater(side_speed, dot(velocity, out)) * (cornered ? S(0.3) : S(1)) +
                       forward * greater(greater(back_speed, S(0)), dot(velocity, forward));
            escape = cornered ? Escape::by_retreat : Escape::on_this_ground;
        }
    }
    if (apart < S(leader.moving() ? 1.5 : 1.15) * touching) {
        const Flat<S> away = unit_or(offset, right_of(leader.facing));
        const S wanted = (S(1.6) * touching - apart) * 2 * urgency(world) + lesser(S(0), dot(leader.velocity, away));
        velocity = velocity + away * greater(S(0), wanted - dot(velocity, away));
        escape = escape == Escape::not_needed ? Escape::on_this_ground : escape;
    }
    return escape;
}

/// Takes out of `velocity` whatever would soon leave `span`, unless the follower's own `course` goes that way.
template <Real S>
RETINUE_INLINE Flat<S> confine(Flat<S> velocity, Flat<S> p, const Course<S>& course, const Tuning<S>& tuning) {
    constexpr S per_time = 5;
    const Flat<S> axis = course.fence.axis;
    const auto local = [&](Flat<S> v) { return Flat<S>{dot(axis, v), cross(axis, v)}; };
    const Flat<S> at = local(p);
    const Flat<S> planned = local(course.velocity);
    const Box<S> span = course.fence.span.inset(tuning.slack);
    const Box<S> allowed{{lesser((span.low.x - at.x) * per_time, lesser(planned.x, S(0))),
                          lesser((span.low.y - at.y) * per_time, lesser(planned.y, S(0)))},
                         {greater((span.high.x - at.x) * per_time, greater(planned.x, S(0))),
                          greater((span.high.y - at.y) * per_time, greater(planned.y, S(0)))}};
    const Flat<S> v = allowed.closest_to(local(velocity));
    return axis * v.x - right_of(axis) * v.y;
}

}  // namespace retinue::detail
