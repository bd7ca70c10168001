// The squad's own coordinates, which a moving platform or an origin shift carries along.
#pragma once

#include "math.hpp"

namespace retinue::detail {

/// A rigid motion about the up axis, from the squad's coordinates to the world's.
template <Real S>
class Frame {
  public:
    [[nodiscard]] RETINUE_INLINE Flat<S> to_world(Flat<S> way) const {
        return RETINUE_USUALLY(identity_) ? way : from_axes(axis_, way);
    }
    [[nodiscard]] RETINUE_INLINE Flat<S> to_local(Flat<S> way) const {
        return RETINUE_USUALLY(identity_) ? way : in_axes(axis_, way);
    }

    [[nodiscard]] RETINUE_INLINE Point<S> to_world(Point<S> p) const {
        return RETINUE_USUALLY(identity_) ? p : Point<S>{to_world(p.flat) + origin_.flat, p.height + origin_.height};
    }

    [[nodiscard]] RETINUE_INLINE Point<S> to_local(Point<S> p) const {
        return RETINUE_USUALLY(identity_) ? p : Point<S>{to_local(p.flat - origin_.flat), p.height - origin_.height};
    }

    /// True if the two sets of coordinates are the same.
    [[nodiscard]] bool identity() const { return identity_; }

    void translate(Point<S> by) {
        identity_ = false;
        origin_ = {origin_.flat + by.flat, origin_.height + by.height};
    }

    /// Moves the origin to the world's. Returns what must be added to every local position.
    Point<S> recentre() {
        const Point<S> by{to_local(origin_.flat), origin_.height};
        origin_ = {};
        identity_ = axis_ == Flat<S>{1, 0};
        return by;
    }

    /// Turns about `pivot` by the angle from +x to the unit vector `turn`.
    void rotate(Flat<S> pivot, Flat<S> turn) {
        origin_.flat = pivot + from_axes(turn, origin_.flat - pivot);
        identity_ = false;
        axis_ = unit_or(from_axes(turn, axis_), axis_);
    }

  private:
    Point<S> origin_;
    Flat<S> axis_{1, 0};
    /// Most frames never move, and then cost one branch.
    bool identity_ = true;
};

}  // namespace retinue::detail
