// What is touched for every follower in every update, laid out so that the loop over it vectorises.
#pragma once

#include <cstdint>

#include "../core/buffer.hpp"
#include "../follow/state.hpp"
#include "lanes.hpp"

namespace retinue::detail {

/// Getting out of a moving leader's way comes before slowing for other followers.
enum class Priority : std::uint8_t { gives_way, dodges };

/// What a follower means to do, before it gives way to others.
template <Real S>
struct Intent {
    /// A unit vector, or zero for one that must stay put.
    Flat<S> direction;
    S pace = 0;
    /// Half the distance that it would like to keep from others.
    S elbow_room = 0;
    Priority priority = Priority::gives_way;
};

/// Speeds along a follower's direction and to the left of it.
template <Real S>
struct Gait {
    S along = 0;
    S aside = 0;
};

/// What `Bodies::advance` needs of one time step. Worked out apart, because a game's step seldom changes.
template <Real S>
struct Stride {
    Stride() = default;
    /// `applied_for` is how long the engine will apply the velocities; timers may advance by less.
    Stride(const Tuning<S>& tuning, S applied_for, S timer_step)
        : dt(applied_for),
          timer_dt(timer_step),
          per_dt(1 / lesser(applied_for, S(1e9))),
          blend(timer_dt / greater(tuning.config.response_time + timer_dt / 2, timer_dt)),
          most_change(tuning.max_acceleration * timer_dt),
          creep(tuning.config.max_speed / 200),
          shuffle(tuning.config.max_speed / 12),
          turn_rate(lesser(S(0.5), 12 * timer_dt)),
          slack(tuning.slack) {}

    S dt = 0;
    S timer_dt = 0;
    S per_dt = 0;
    S blend = 0;
    S most_change = 0;
    /// Below these speeds a body stops dead if it wants to stop, and does not turn to face its way.
    S creep = 0;
    S shuffle = 0;
    S turn_rate = 0;
    S slack = 0;
};

template <Real S>
class Bodies {
  public:
    Bodies(std::uint32_t capacity, const Allocator& allocator) : groups_((capacity + lanes - 1) / lanes, allocator) {}

    [[nodiscard]] bool whole() const { return groups_.whole(); }

    [[nodiscard]] Flat<S> flat(std::uint32_t i) const { return {get(&Group::x, i), get(&Group::y, i)}; }
    [[nodiscard]] Point<S> position(std::uint32_t i) const { return {flat(i), get(&Group::height, i)}; }
    [[nodiscard]] Flat<S> velocity(std::uint32_t i) const { return {get(&Group::vx, i), get(&Group::vy, i)}; }
    [[nodiscard]] Intent<S> intent(std::uint32_t i) const {
        return {{get(&Group::way_x, i), get(&Group::way_y, i)},
                get(&Group::pace, i),
                std::fabs(get(&Group::elbow_room, i)),
                get(&Group::elbow_room, i) < 0 ? Priority::dodges : Priority::gives_way};
    }
    /// What its velocity is working up to.
    [[nodiscard]] Gait<S> gait(std::uint32_t i) const { return {get(&Group::along, i), get(&Group::aside, i)}; }
    [[nodiscard]] Flat<S> facing(std::uint32_t i) const {
        return unit_or(Flat<S>{get(&Group::facing_x, i), get(&Group::facing_y, i)}, {1, 0});
    }

    /// Writes to `out` those from `first`, a multiple of `lanes`, up to `end` that decide within `time`, and counts
    /// them.
    /// `out` needs room for a whole number of groups.
    RETINUE_INLINE std::uint32_t list_due(std::uint32_t first, std::uint32_t end, S time, std::uint32_t* out) const {
        std::uint32_t count = 0;
        for (; first < end; first += lanes) {
            const Lane<S>& countdown = groups_[first / lanes].countdown;
            const auto list = [&](std::uint32_t lane) {
                out[count] = first + lane;
                count += countdown[lane] <= time ? 1U : 0U;
            };
            list(0);
            list(1);
            list(2);
            list(3);
        }
        return count;
    }

    void set_position(std::uint32_t i, Point<S> p) {
        at(&Group::x, i) = p.flat.x;
        at(&Group::y, i) = p.flat.y;
        at(&Group::height, i) = p.height;
    }

    /// Moves it and its fence.
    void shift(std::uint32_t i, Point<S> by) {
        const Flat<S> axis{get(&Group::axis_x, i), get(&Group::axis_y, i)};
        set_position(i, {flat(i) + by.flat, get(&Group::height, i) + by.height});
        at(&Group::back_edge, i) += dot(axis, by.flat);
        at(&Group::front_edge, i) += dot(axis, by.flat);
        at(&Group::right_edge, i) += cross(axis, by.flat);
        at(&Group::left_edge, i) += cross(axis, by.flat);
    }

    void set_facing(std::uint32_t i, Flat<S> facing) {
        at(&Group::facing_x, i) = facing.x;
        at(&Group::facing_y, i) = facing.y;
    }

    void set_gait(std::uint32_t i, Gait<S> gait) {
        at(&Group::along, i) = gait.along;
        at(&Group::aside, i) = gait.aside;
    }

    /// Records a decision, which stands for `lasts` seconds.
    RETINUE_INLINE void set_course(std::uint32_t i, const Intent<S>& intent, const Fence<S>& fence, S lasts) {
        at(&Group::way_x, i) = intent.direction.x;
        at(&Group::way_y, i) = intent.direction.y;
        at(&Group::pace, i) = intent.pace;
        // The sign holds the priority.
        at(&Group::elbow_room, i) = intent.priority == Priority::dodges ? -intent.elbow_room : intent.elbow_room;
        at(&Group::axis_x, i) = fence.axis.x;
        at(&Group::axis_y, i) = fence.axis.y;
        at(&Group::back_edge, i) = fence.span.low.x;
        at(&Group::front_edge, i) = fence.span.high.x;
        at(&Group::right_edge, i) = fence.span.low.y;
        at(&Group::left_edge, i) = fence.span.high.y;
        at(&Group::countdown, i) = lasts;
    }

    /// Brings its next decision forward to now.
    void wake(std::uint32_t i) { at(&Group::countdown, i) = 0; }

    /// Stops it dead, with no decision to come.
    void halt(std::uint32_t i) {
        at(&Group::vx, i) = at(&Group::vy, i) = 0;
        set_gait(i, {});
        set_course(i, {{}, 0, intent(i).elbow_room}, {}, endless<S>);
    }

    /// Moves the velocities of followers below `end` towards their gaits, and keeps each inside its fence for the `dt`
    /// seconds in which the engine will apply it. One that is found outside its fence decides in the next update.
    void advance(std::uint32_t end, const Stride<S>& stride) {
        const auto [dt, timer_dt, per_dt, blend, most_change, creep, shuffle, turn_rate, slack] = stride;
        const S zero = opaque_zero(slack);
        const S margin = slack * S(0.4);
        const S astray = slack * S(1.1);
        constexpr S easing = 6;
        for (std::uint32_t first = 0; first < end; first += lanes) {
            Group& g = groups_[first / lanes];
            for (std::uint32_t i = 0; i < lanes; ++i) {
                // All of this is in the fence's axes.
                const S at_x = g.x[i] * g.axis_x[i] + g.y[i] * g.axis_y[i];
                const S at_y = g.y[i] * g.axis_x[i] - g.x[i] * g.axis_y[i];
                const S way_x = g.way_x[i] * g.axis_x[i] + g.way_y[i] * g.axis_y[i];
                const S way_y = g.way_y[i] * g.axis_x[i] - g.way_x[i] * g.axis_y[i];
                const S was_x = g.vx[i] * g.axis_x[i] + g.vy[i] * g.axis_y[i];
                const S was_y = g.vy[i] * g.axis_x[i] - g.vx[i] * g.axis_y[i];
                const S speed = rough_length(was_x, was_y);
                const S behind = at_x - g.back_edge[i];
                const S ahead = g.front_edge[i] - at_x;
                const S right = at_y - g.right_edge[i];
                const S left = g.left_edge[i] - at_y;

                // Jostling eases off towards the edge of what is proved; only the follower's own course may use the
                // slack.
                const S forwards = clamped(g.along[i], zero, g.pace[i]);
                const S shoved = g.along[i] - forwards;
                const S jostle_x =
                    within(way_x * shoved - way_y * g.aside[i], behind - margin, ahead - margin, easing, zero);
                const S jostle_y =
                    within(way_y * shoved + way_x * g.aside[i], right - margin, left - margin, easing, zero);
                const S change_x = (way_x * forwards + jostle_x - was_x) * blend;
                const S change_y = (way_y * forwards + jostle_y - was_y) * blend;
                const S allowed = most_change / greater(rough_length(change_x, change_y) + zero, most_change);
                const S free_x = was_x + change_x * allowed;
                const S free_y = was_y + change_y * allowed;

                const S moves = if_positive(speed + (forwards + std::fabs(jostle_x) + std::fabs(jostle_y)) * 8 - creep);
                const S new_x = moves * within(free_x, behind, ahead, per_dt, zero);
                const S new_y = moves * within(free_y, right, left, per_dt, zero);
                const S vx = g.vx[i];
                const S vy = g.vy[i];
                g.vx[i] = new_x * g.axis_x[i] - new_y * g.axis_y[i];
                g.vy[i] = new_x * g.axis_y[i] + new_y * g.axis_x[i];
                g.countdown[i] = (g.countdown[i] - timer_dt) *
                                 if_positive(lesser(lesser(behind, ahead), lesser(right, left)) + astray);

                // The facing follows the velocity, but not a shuffle.
                const S brisk = greater(speed - shuffle, zero);
                const S turn = turn_rate * brisk / ((brisk + shuffle) * (speed + creep));
                const S fx = g.facing_x[i];
                const S fy = g.facing_y[i];
                const S sideways = fx * vy - fy * vx;
                const S angle = (sideways + std::copysign(greater(-fx * vx - fy * vy, zero), sideways)) * turn;
                // One Newton step keeps it at unit length.
                const S scale = S(1.5) - (fx * fx + fy * fy) * (1 + angle * angle) * S(0.5);
                g.facing_x[i] = (fx - fy * angle) * scale;
                g.facing_y[i] = (fy + fx * angle) * scale;
            }
        }
    }

  private:
    struct Group {
        Lane<S> x{}, y{}, height{};
        /// Seconds until its next decision, which never comes in a lane that is not in use.
        Lane<S> countdown{endless<S>, endless<S>, endless<S>, endless<S>};
        Lane<S> way_x{}, way_y{}, pace{}, elbow_room{}, along{}, aside{}, vx{}, vy{};
        Lane<S> axis_x{}, axis_y{}, back_edge{}, front_edge{}, right_edge{}, left_edge{};
        Lane<S> facing_x{}, facing_y{};
    };

    /// `speed`, limited to `rate` times the room that there is on the side it goes to.
    RETINUE_INLINE static S within(S speed, S room_below, S room_above, S rate, S zero) {
        return clamped(speed, greater(room_below, zero) * -rate, greater(room_above, zero) * rate);
    }

    RETINUE_INLINE S& at(Lane<S> Group::* field, std::uint32_t i) { return (groups_[i / lanes].*field)[i % lanes]; }
    [[nodiscard]] RETINUE_INLINE S get(Lane<S> Group::* field, std::uint32_t i) const {
        return (groups_[i / lanes].*field)[i % lanes];
    }

    Buffer<Group> groups_;
};

}  // namespace retinue::detail
