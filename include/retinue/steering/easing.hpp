// Turns gaits into velocities: smoothly, and without leaving the fence.
#pragma once

#include "group.hpp"
#include "stride.hpp"

namespace retinue::detail {

/// How many seconds late the next decision counts as, for a body that is found outside its fence.
template <Real S>
inline constexpr S overdue = 1;

/// `speed`, limited to `rate` times the way to `low` or `high`, whichever it goes towards.
template <Real S>
RETINUE_INLINE S within(S speed, S low, S high, S rate, S zero) {
    return clamped(speed, lesser(low, zero) * rate, greater(high, zero) * rate);
}

/// The facing follows the velocity, but not a shuffle.
template <Real S>
RETINUE_INLINE void turn_to_face(Group<S>& g, std::uint32_t i, Flat<S> velocity, S speed, const Stride<S>& stride) {
    const S zero = opaque_zero(stride.margin[i]);
    const S brisk = greater(speed - stride.shuffle[i], zero);
    const S turn = stride.turn_rate[i] * brisk / squared(brisk + stride.shuffle[i]);
    const Flat<S> facing{g.facing_x[i], g.facing_y[i]};
    const Flat<S> way = in_axes(facing, velocity);
    const S angle = (way.y + std::copysign(lesser(way.x, zero), way.y)) * turn;
    // This keeps it near unit length, which is enough because it is normalised when read.
    const Flat<S> turned = flushed(from_axes(facing, {S(1.5) - length2(facing) * S(0.5), angle}));
    g.facing_x[i] = turned.x;
    g.facing_y[i] = turned.y;
}

/// Moves the velocities of followers below `end` towards their gaits, and keeps each inside its fence for as long as
/// the engine will apply it. One that is found outside its fence decides in the next update.
template <Real S>
RETINUE_SHARED void ease_velocities(Group<S>* RETINUE_RESTRICT groups, const Flat<S>* RETINUE_RESTRICT flats,
                                    Flat<S>* RETINUE_RESTRICT velocities, S* RETINUE_RESTRICT countdowns,
                                    std::uint32_t end, const Stride<S>& RETINUE_RESTRICT stride) {
    constexpr S easing = 6;
    for (std::uint32_t first = 0; first < end;
         first += lanes, ++groups, flats += lanes, velocities += lanes, countdowns += lanes) {
        Group<S>& g = *groups;
        RETINUE_VECTOR_LOOP
        for (std::uint32_t i = 0; i < lanes; ++i) {
            const S zero = opaque_zero(stride.margin[i]);
            const S margin = stride.margin[i];
            // Component by component, because Clang vectorises no loop that loads or stores a whole `Flat`.
            const S vx = velocities[i].x;
            const S vy = velocities[i].y;
            // All of this is in the fence's axes, and its edges are measured from the body.
            const Flat<S> axis{g.axis_x[i], g.axis_y[i]};
            const Flat<S> at = in_axes(axis, {flats[i].x, flats[i].y});
            const Flat<S> low{g.back_edge[i] - at.x, g.right_edge[i] - at.y};
            const Flat<S> high{g.front_edge[i] - at.x, g.left_edge[i] - at.y};
            const Flat<S> was = flushed(in_axes(axis, {vx, vy}));

            // Jostling eases off towards the edge of what is proved; only the follower's own course may use the slack.
            const Flat<S> way = in_axes(axis, {g.way_x[i], g.way_y[i]});
            const S forwards = clamped(g.along[i], zero, g.pace[i]);
            const Flat<S> shove = from_axes(way, {g.along[i] - forwards, g.aside[i]});
            const Flat<S> jostle{within(shove.x, low.x + margin, high.x - margin, easing, zero),
                                 within(shove.y, low.y + margin, high.y - margin, easing, zero)};

            const Flat<S> change = way * forwards - was + jostle;
            const Flat<S> free = was + change * (stride.most_change[i] /
                                                 greater(rough_length(change.x, change.y), stride.sharp_change[i]));
            const S speed = rough_length(vx, vy);
            const S wanted = forwards + std::fabs(jostle.x) + std::fabs(jostle.y);
            const S rate = stride.per_dt[i] * if_positive(speed + wanted * 8 - stride.creep[i]);
            const Flat<S> velocity =
                from_axes(axis, {within(free.x, low.x, high.x, rate, zero), within(free.y, low.y, high.y, rate, zero)});
            velocities[i].x = velocity.x;
            velocities[i].y = velocity.y;

            const S outside_by = greater(greater(low.x, low.y), -lesser(high.x, high.y));
            const S inside = if_positive(stride.astray[i] - outside_by);
            countdowns[i] = inside * (countdowns[i] - stride.timer_dt[i] + overdue<S>)-overdue<S>;
            turn_to_face(g, i, {vx, vy}, speed, stride);
        }
    }
}

}  // namespace retinue::detail
