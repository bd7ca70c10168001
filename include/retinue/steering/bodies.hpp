// What is touched for every follower in every update, laid out so that the loop over it vectorises.
#pragma once

#include <array>
#include <cstdint>

#include "../core/buffer.hpp"
#include "../follow/state.hpp"

namespace retinue::detail {

template <Real S>
class Bodies {
  public:
    /// Followers in a group. A fixed count is what lets GCC vectorise at -O2.
    static constexpr std::uint32_t lanes = 4;

    Bodies(std::uint32_t capacity, const Allocator& allocator) : groups_((capacity + lanes - 1) / lanes, allocator) {}

    [[nodiscard]] bool whole() const { return groups_.whole(); }

    [[nodiscard]] Flat<S> flat(std::uint32_t i) const { return {of(i).x[i % lanes], of(i).y[i % lanes]}; }
    [[nodiscard]] Point<S> position(std::uint32_t i) const { return {flat(i), of(i).height[i % lanes]}; }
    [[nodiscard]] Flat<S> velocity(std::uint32_t i) const { return {of(i).vx[i % lanes], of(i).vy[i % lanes]}; }
    /// The velocity that it is working up to.
    [[nodiscard]] Flat<S> wanted(std::uint32_t i) const {
        return {of(i).wanted_x[i % lanes], of(i).wanted_y[i % lanes]};
    }
    [[nodiscard]] Flat<S> direction(std::uint32_t i) const { return {of(i).way_x[i % lanes], of(i).way_y[i % lanes]}; }
    [[nodiscard]] Flat<S> facing(std::uint32_t i) const {
        return unit_or(Flat<S>{of(i).facing_x[i % lanes], of(i).facing_y[i % lanes]}, {1, 0});
    }
    /// Length of its way to the leader, as of `since_decision` seconds ago.
    [[nodiscard]] S distance(std::uint32_t i) const { return of(i).distance[i % lanes]; }
    [[nodiscard]] S since_decision(std::uint32_t i) const { return of(i).since[i % lanes]; }
    /// 1 if it should decide in an update of `dt` seconds, else 0.
    [[nodiscard]] std::uint32_t due(std::uint32_t i, S dt) const {
        return of(i).since[i % lanes] + dt / 2 >= of(i).due[i % lanes] ? 1U : 0U;
    }

    void set_position(std::uint32_t i, Point<S> p) {
        of(i).x[i % lanes] = p.flat.x;
        of(i).y[i % lanes] = p.flat.y;
        of(i).height[i % lanes] = p.height;
    }

    void set_facing(std::uint32_t i, Flat<S> facing) {
        of(i).facing_x[i % lanes] = facing.x;
        of(i).facing_y[i % lanes] = facing.y;
    }

    /// Records a decision, which stands for `lasts` seconds.
    RETINUE_INLINE void set_course(std::uint32_t i, Flat<S> wanted, const Course<S>& course, S lasts) {
        Group& group = of(i);
        const std::uint32_t lane = i % lanes;
        group.wanted_x[lane] = wanted.x;
        group.wanted_y[lane] = wanted.y;
        group.distance[lane] = course.distance;
        group.way_x[lane] = course.direction.x;
        group.way_y[lane] = course.direction.y;
        group.axis_x[lane] = course.fence.axis.x;
        group.axis_y[lane] = course.fence.axis.y;
        group.along_low[lane] = course.fence.span.low.x;
        group.along_high[lane] = course.fence.span.high.x;
        group.across_low[lane] = course.fence.span.low.y;
        group.across_high[lane] = course.fence.span.high.y;
        group.since[lane] = 0;
        group.due[lane] = lasts;
    }

    /// Brings its next decision forward to now.
    void wake(std::uint32_t i) { of(i).due[i % lanes] = 0; }

    void halt(std::uint32_t i) {
        Group& group = of(i);
        group.vx[i % lanes] = group.vy[i % lanes] = group.wanted_x[i % lanes] = group.wanted_y[i % lanes] = 0;
    }

    /// Moves the velocities of followers below `end` towards the wanted ones, and keeps each inside its fence for
    /// the `dt` seconds in which the engine will apply it. One found outside its fence decides in the next update.
    void advance(std::uint32_t end, const Tuning<S>& tuning, S dt, S timer_dt) {
        const S per_dt = 1 / dt;
        const S blend = timer_dt / (tuning.config.response_time + timer_dt / 2 +
                                    greater(S(0), timer_dt / 2 - tuning.config.response_time));
        const S most_change = tuning.max_acceleration * timer_dt;
        const S creep = tuning.config.max_speed / 200;
        const S turn_rate = lesser(S(1), 12 * timer_dt);
        const S per_stride = 4 / tuning.config.max_speed;
        const S astray = tuning.slack * S(1.1);
        for (std::uint32_t first = 0; first < end; first += lanes) {
            Group& g = of(first);
            for (std::uint32_t i = 0; i < lanes; ++i) {
                // Lengths are octagonal over-estimates, because a sqrt that may set errno does not vectorise.
                const S change_x = (g.wanted_x[i] - g.vx[i]) * blend;
                const S change_y = (g.wanted_y[i] - g.vy[i]) * blend;
                const S allowed =
                    most_change / (most_change + positive_part(rough_length(change_x, change_y) - most_change));
                S vx = g.vx[i] + change_x * allowed;
                S vy = g.vy[i] + change_y * allowed;
                const S speed = rough_length(vx, vy);
                const bool stops = speed + (std::fabs(g.wanted_x[i]) + std::fabs(g.wanted_y[i])) * S(1e6) < creep;
                const S moves = stops ? S(0) : S(1);
                vx *= moves;
                vy *= moves;

                const S along = g.x[i] * g.axis_x[i] + g.y[i] * g.axis_y[i];
                const S across = g.y[i] * g.axis_x[i] - g.x[i] * g.axis_y[i];
                const S behind = along - g.along_low[i];
                const S ahead = g.along_high[i] - along;
                const S right = across - g.across_low[i];
                const S left = g.across_high[i] - across;
                const S v_along = clamped(vx * g.axis_x[i] + vy * g.axis_y[i], -positive_part(behind) * per_dt,
                                          positive_part(ahead) * per_dt);
                const S v_across = clamped(vy * g.axis_x[i] - vx * g.axis_y[i], -positive_part(right) * per_dt,
                                           positive_part(left) * per_dt);
                g.vx[i] = v_along * g.axis_x[i] - v_across * g.axis_y[i];
                g.vy[i] = v_along * g.axis_y[i] + v_across * g.axis_x[i];
                const S due = g.due[i];
                g.due[i] = lesser(lesser(behind, ahead), lesser(right, left)) < -astray ? S(0) : due;
                g.since[i] += timer_dt;

                // The facing follows the velocity, but not a shuffle.
                const S stride = speed * per_stride;
                const S weight = positive_part(stride - S(0.25));
                const S turn = turn_rate * weight / (weight + S(0.5));
                const S to_unit = 1 / (speed + creep);
                g.facing_x[i] += (vx * to_unit - g.facing_x[i]) * turn;
                g.facing_y[i] += (vy * to_unit - g.facing_y[i]) * turn;
            }
        }
    }

  private:
    using Lane = std::array<S, lanes>;

    struct Group {
        Lane x{}, y{}, height{}, distance{};
        Lane wanted_x{}, wanted_y{}, way_x{}, way_y{};
        Lane vx{}, vy{};
        Lane axis_x{}, axis_y{}, along_low{}, along_high{}, across_low{}, across_high{};
        Lane facing_x{}, facing_y{}, since{}, due{};
    };

    /// `greater(value, 0)` in a form that GCC does not turn into a branch.
    RETINUE_INLINE static S positive_part(S value) { return (value + std::fabs(value)) * S(0.5); }

    RETINUE_INLINE static S rough_length(S x, S y) {
        const S a = std::fabs(x);
        const S b = std::fabs(y);
        return (a + b) * S(0.70711) + std::fabs(a - b) * S(0.29290);
    }

    Group& of(std::uint32_t i) { return groups_[i / lanes]; }
    [[nodiscard]] const Group& of(std::uint32_t i) const { return groups_[i / lanes]; }

    Buffer<Group> groups_;
};

}  // namespace retinue::detail
