// How a follower keeps out of the leader's way.
#pragma once

#include "../follow/course.hpp"

namespace retinue::detail {

/// Whether a follower can get out of the leader's way on the ground where it stands.
enum class Escape : std::uint8_t { not_needed, on_this_ground, by_retreat };

/// The way from `p` to `goal`, which are measured from a standing leader: `direct`, or else the tangent to a circle of
/// radius `berth` that lies between them. From inside the circle, it goes round at the distance it has.
template <Real S>
RETINUE_RARE Flat<S> skirt(Flat<S> p, Flat<S> goal, S berth, Flat<S> direct) {
    const S aside = cross(p, direct);
    if (dot(p, direct) >= 0 || dot(goal, direct) <= 0 || std::fabs(aside) >= berth) {
        return direct;
    }
    return unit_or(from_axes(p, {-root(greater(length2(p) - squared(berth), S(0))), std::copysign(berth, aside)}),
                   direct);
}

/// Steps out of the leader's path, or runs ahead of it where there is no room to.
template <Real S>
RETINUE_RARE Escape make_way(const World<S>& world, const Follower<S>& follower, Flat<S> p, const Box<S>& ground,
                             Flat<S>& velocity) {
    constexpr S foresight = 1;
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
            const S time = greater((ahead - touching) / leader.speed * S(0.66), S(0.14));
            const S side_speed = lesser((clearance - gained) / time, follower.max_speed);
            const bool cornered = (crosses ? far_room : near_room) < touching * S(0.9);
            // It backs off for as long as it is still in the way.
            const S exposed = cornered ? 1 : clamped((touching * S(1.2) - gained) * 2 / touching, S(0), S(1));
            const S back_speed = exposed * (leader.speed + (S(2.3) * touching - ahead) * urgency(world));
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

}  // namespace retinue::detail
