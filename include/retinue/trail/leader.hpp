// The leader's motion, smoothed for those who follow it.
#pragma once

#include "../core/tuning.hpp"

namespace retinue {

template <Real S>
struct Leader {
    Point<S> position;
    /// The unit direction that it faces.
    Flat<S> facing{1, 0};
    /// Its direction of travel, smoothed over distance and so shorter than 1 in a turn. Turning on the spot leaves it.
    Flat<S> heading{1, 0};
    /// Its velocity, smoothed over time, and the length of that.
    Flat<S> velocity;
    S speed = 0;
    /// Seconds since it last moved.
    S still_for = 0;

    /// Puts it somewhere without its having walked there.
    void place(Point<S> at) {
        position = at;
        heading = facing;
        velocity = {};
        speed = still_for = 0;
    }

    /// Takes in one update's movement. A bad position or `dt` changes nothing.
    void move(Point<S> to, S dt, const Tuning<S>& tuning) {
        if (detail::usable(to) && detail::usable(dt) && dt > 0) {
            move_checked(to, dt, tuning);
        }
    }

    /// `move` for input that is known to be good.
    RETINUE_INLINE void move_checked(Point<S> to, S dt, const Tuning<S>& tuning) {
        constexpr S smoothing_time = S(0.06);
        const Flat<S> step = to.flat - position.flat;
        if (step.x * step.y == 0) {
            heading = detail::flushed(heading);
            velocity = detail::flushed(velocity);
        }
        // The heading lags the velocity by one update, which spares it the wait for a square root.
        const S turning = dt / (4 * tuning.radius + speed * dt);
        heading = moving() ? heading * (1 - speed * turning) + velocity * turning : heading;
        const S smoothing = 1 / (smoothing_time + dt);
        position = to;
        velocity = velocity * (smoothing_time * smoothing) + step * smoothing;
        if (detail::length2(velocity) < detail::squared(tuning.config.max_speed * S(0.01))) {
            // The filter keeps running below this speed, so that a very slow start is still noticed.
            speed = 0;
            still_for += dt;
            velocity = still_for > 1 && step == Flat<S>{} ? Flat<S>{} : velocity;
            return;
        }
        speed = detail::length(velocity);
        still_for = 0;
    }

    [[nodiscard]] bool moving() const { return speed > 0; }
};

}  // namespace retinue
