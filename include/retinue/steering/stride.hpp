// What follows from the length of a time step. It is worked out apart, because a game's step seldom changes.
#pragma once

#include "../core/tuning.hpp"
#include "lanes.hpp"

namespace retinue::detail {

template <Real S>
struct alignas(sizeof(Lane<float>)) Stride {
    Stride() = default;
    /// `applied_for` is how long the engine will apply the velocities; timers may advance by less.
    Stride(const Tuning<S>& tuning, S applied_for, S timer_step)
        : timer_dt(spread(timer_step)),
          per_dt(spread(1 / lesser(applied_for, S(1e9)))),
          most_change(spread(tuning.max_acceleration * timer_step)),
          sharp_change(
              spread(tuning.max_acceleration * greater(tuning.config.response_time + timer_step / 2, timer_step))),
          creep(spread(tuning.config.max_speed / 200)),
          shuffle(spread(tuning.config.max_speed / 12)),
          turn_rate(spread(lesser(S(0.5), 12 * timer_step))),
          margin(spread(tuning.slack * S(0.4))),
          astray(spread(tuning.slack * S(1.1))) {}

    // Each value is the same in every lane.

    Lane<S> timer_dt{};
    Lane<S> per_dt{};
    /// The most that a velocity changes by in one step, and how far it is from the wanted one when it does.
    Lane<S> most_change{};
    Lane<S> sharp_change{};
    /// Below these speeds a body stops dead if it wants to stop, and does not turn to face its way.
    Lane<S> creep{};
    Lane<S> shuffle{};
    Lane<S> turn_rate{};
    /// How far inside its fence jostling stops, and how far outside it a body counts as having been moved.
    Lane<S> margin{};
    Lane<S> astray{};
};

}  // namespace retinue::detail
