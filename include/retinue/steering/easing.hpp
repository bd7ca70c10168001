// Turns gaits into velocities: smoothly, and without leaving the fence.
#pragma once

#include "bodies.hpp"
#include "stride.hpp"

namespace retinue::detail {

/// `speed`, limited to `rate` times the room that there is on the side it goes to.
template <Real S>
RETINUE_INLINE S within(S speed, S room_below, S room_above, S rate, S zero) {
    return clamped(speed, lesser(-room_below, zero) * rate, greater(room_above, zero) * rate);
}

/// The facing follows the velocity, but not a shuffle.
template <Real S>
RETINUE_INLINE void turn_to_face(Group<S>& g, std::uint32_t i, S speed, const Stride<S>& stride) {
    const S brisk = greater(speed - stride.shuffle[i], stride.zero[i]);
    const S turn = stride.turn_rate[i] * brisk / squared(brisk + stride.shuffle[i]);
    const Flat<S> facing{g.facing_x[i], g.facing_y[i]};
    const Flat<S> way = in_axes(facing, {g.vx[i], g.vy[i]});
    const S angle = (way.y + std::copysign(lesser(way.x, stride.zero[i]), way.y)) * turn;
    // This keeps it near unit length, which is enough because it is normalised when read.
    const Flat<S> turned = from_axes(facing, {S(1.5) - length2(facing) * S(0.5), angle});
    g.facing_x[i] = turned.x;
    g.facing_y[i] = turned.y;
}

/// Moves the velocities of followers below `end` towards their gaits, and keeps each inside its fence for as long as
/// the engine will apply it. One that is found outside its fence decides in the next update.
template <Real S>
RETINUE_SHARED void ease_velocities(Group<S>* RETINUE_RESTRICT groups, std::uint32_t end,
                                    const Stride<S>& RETINUE_RESTRICT stride) {
    constexpr S easing = 6;
    for (std::uint32_t first = 0; first < end; first += lanes, ++groups) {
        Group<S>& g = *groups;
        for (std::uint32_t i = 0; i < lanes; ++i) {
            const S zero = stride.zero[i];
            const S margin = stride.margin[i];
            // All of this is in the fence's axes.
            const Flat<S> axis{g.axis_x[i], g.axis_y[i]};
            const Flat<S> was = in_axes(axis, {g.vx[i], g.vy[i]});
            const S speed = rough_length(was.x, was.y);
            turn_to_face(g, i, speed, stride);
            const Flat<S> at = in_axes(axis, {g.x[i], g.y[i]});
            const S behind = at.x - g.back_edge[i];
            const S ahead = g.front_edge[i] - at.x;
            const S right = at.y - g.right_edge[i];
            const S left = g.left_edge[i] - at.y;
            g.countdown[i] = (g.countdown[i] - stride.timer_dt[i]) *
                             if_positive(lesser(lesser(behind, ahead), lesser(right, left)) + stride.astray[i]);

            // Jostling eases off towards the edge of what is proved; only the follower's own course may use the slack.
            const Flat<S> way = in_axes(axis, {g.way_x[i], g.way_y[i]});
            const S forwards = clamped(g.along[i], zero, g.pace[i]);
            const Flat<S> shove = from_axes(way, {g.along[i] - forwards, g.aside[i]});
            const Flat<S> jostle{within(shove.x, behind - margin, ahead - margin, easing, zero),
                                 within(shove.y, right - margin, left - margin, easing, zero)};
            const S moves =
                if_positive(speed + (forwards + std::fabs(jostle.x) + std::fabs(jostle.y)) * 8 - stride.creep[i]);
            const Flat<S> change = (way * forwards + jostle - was) * stride.blend[i];
            const S most = stride.most_change[i];
            const Flat<S> free = was + change * (most / greater(rough_length(change.x, change.y), most));
            const S rate = stride.per_dt[i] * moves;
            const Flat<S> velocity =
                from_axes(axis, {within(free.x, behind, ahead, rate, zero), within(free.y, right, left, rate, zero)});
            g.vx[i] = velocity.x;
            g.vy[i] = velocity.y;
        }
    }
}

}  // namespace retinue::detail
