// Rectangles in the ground plane, aligned with its axes.
#pragma once

#include "math.hpp"

namespace retinue {

/// The points from `low` to `high`. It is empty if `low` is beyond `high` on either axis.
template <Real S>
struct Box {
    Flat<S> low;
    Flat<S> high;

    [[nodiscard]] static constexpr Box around(Flat<S> centre, S reach = 0) { return Box{centre, centre}.grown(reach); }

    [[nodiscard]] static constexpr Box spanning(Flat<S> a, Flat<S> b) {
        return {{detail::lesser(a.x, b.x), detail::lesser(a.y, b.y)},
                {detail::greater(a.x, b.x), detail::greater(a.y, b.y)}};
    }

    [[nodiscard]] constexpr Box grown(S by) const { return {{low.x - by, low.y - by}, {high.x + by, high.y + by}}; }

    constexpr void shift(Flat<S> by) { *this = {low + by, high + by}; }

    /// The part that both boxes cover.
    [[nodiscard]] constexpr Box shared_with(const Box& other) const {
        return {{detail::greater(low.x, other.low.x), detail::greater(low.y, other.low.y)},
                {detail::lesser(high.x, other.high.x), detail::lesser(high.y, other.high.y)}};
    }

    [[nodiscard]] constexpr bool empty() const { return detail::greater(low.x - high.x, low.y - high.y) > 0; }

    /// How far `p` is beyond the nearest side; negative inside.
    [[nodiscard]] constexpr S outside_by(Flat<S> p) const {
        return detail::greater(detail::greater(low.x - p.x, p.x - high.x), detail::greater(low.y - p.y, p.y - high.y));
    }

    [[nodiscard]] constexpr bool contains(Flat<S> p) const { return outside_by(p) <= 0; }

    [[nodiscard]] constexpr Flat<S> closest_to(Flat<S> p) const {
        return {detail::clamped(p.x, low.x, high.x), detail::clamped(p.y, low.y, high.y)};
    }

    /// The box with each side moved in by `by`, but never past the middle.
    [[nodiscard]] constexpr Box inset(S by) const {
        const Flat<S> step{detail::lesser(by, (high.x - low.x) / 2), detail::lesser(by, (high.y - low.y) / 2)};
        return {low + step, high - step};
    }

    /// How many times `step` can be added to `p` before it leaves the box.
    [[nodiscard]] constexpr S steps_inside(Flat<S> p, Flat<S> step) const {
        const auto along = [](S at, S by, S least, S most) {
            return by != 0 ? ((by > 0 ? most : least) - at) / by : detail::endless<S>;
        };
        return detail::lesser(along(p.x, step.x, low.x, high.x), along(p.y, step.y, low.y, high.y));
    }
};

}  // namespace retinue
