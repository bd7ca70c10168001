// How far along its route a follower can walk in a straight line, through overlapping boxes of proved ground.
#pragma once

#include "footing.hpp"

namespace retinue::detail {

/// What ends a follower's view along its route.
enum class Horizon : std::uint8_t {
    goal,       ///< Its slot, or the leader.
    trail_end,  ///< The newest footprint's ground, with the goal beyond it.
    gap,        ///< A footprint whose ground does not meet the next one's.
    further,    ///< Nothing: the ground goes on.
};

/// Whether a corner hides the end of a follower's view.
enum class View : std::uint8_t { straight, round_corner };

template <Real S>
struct Sight {
    /// Where to walk: `end` itself, or the corner that hides it.
    Point<S> aim;
    Point<S> end;
    /// The latest footprint on whose ground the follower stands, and the one on whose ground `end` lies.
    const Footprint<S>* first = nullptr;
    const Footprint<S>* last = nullptr;
    Horizon horizon = Horizon::further;
    View view = View::straight;
};

/// The directions from one point that pass through each of several boxes.
template <Real S>
class Cone {
  public:
    /// Narrows it to `gate`, given relative to the apex. False, and unchanged, if no direction passes through.
    RETINUE_INLINE bool narrow(const Box<S>& gate) {
        const S near_x = gate.low.x > 0 ? gate.low.x : gate.high.x;
        const S near_y = gate.low.y > 0 ? gate.low.y : gate.high.y;
        const bool above = gate.low.y > 0;
        const bool below = gate.high.y < 0;
        const bool ahead = gate.low.x > 0;
        const bool behind = gate.high.x < 0;
        // clang-format off
        const Flat<S> left{above ? gate.low.x : below ? gate.high.x : near_x, ahead ? gate.high.y : behind ? gate.low.y : near_y};
        const Flat<S> right{above ? gate.high.x : below ? gate.low.x : near_x, ahead ? gate.low.y : behind ? gate.high.y : near_y};
        // clang-format on
        if (inside_left(right) < 0 || inside_right(left) < 0) {
            return false;
        }
        left_ = inside_left(left) >= 0 ? left : left_;
        right_ = inside_right(right) >= 0 ? right : right_;
        return true;
    }

    [[nodiscard]] bool admits(Flat<S> way) const { return lesser(inside_left(way), inside_right(way)) >= 0; }

    /// For a `way` that it does not admit: the corner on that side, or a point up to `berth` wide of it, `share` of the
    /// room there is.
    [[nodiscard]] Flat<S> nearest_to(Flat<S> way, S berth, S share) const {
        const bool past_left = inside_left(way) < 0;
        const bool past_right = inside_right(way) < 0;
        const bool leftwards =
            past_left && (!past_right || dot(way, left_) * length(right_) > dot(way, right_) * length(left_));
        const Flat<S> corner = leftwards ? left_ : right_;
        return corner + limited((left_ + right_ - corner * 2) * S(0.7), berth) * share;
    }

  private:
    /// Negative for a `way` that is beyond that edge.
    [[nodiscard]] S inside_left(Flat<S> way) const { return cross(way, left_); }
    [[nodiscard]] S inside_right(Flat<S> way) const { return cross(right_, way); }

    /// Zero vectors let every direction through.
    Flat<S> left_;
    Flat<S> right_;
};

/// True if this follower can step from the ground of `a` to that of `b`, which may be null.
template <Real S>
RETINUE_SHARED bool adjoins(const Footprint<S>& a, const Footprint<S>* b, const Follower<S>& follower,
                            const Tuning<S>& tuning) {
    return b != nullptr && !portal(a, room(a, follower, tuning), *b, room(*b, follower, tuning), tuning).empty();
}

/// Where the line from `print` to the next footprint leaves its ground.
template <Real S>
RETINUE_RARE Point<S> way_out(const World<S>& world, const Follower<S>& follower, const Footprint<S>& print) {
    const Way<S>& way = way_for(world, follower, print);
    const Footprint<S>* next = world.ring.find(way.to);
    const Box<S> box = room(print, follower, world.tuning);
    if (next == nullptr || way.passage == Passage::link || world.tuning.retraces()) {
        return {box.closest_to(print.position.flat), print.position.height};
    }
    const S share = box.steps_inside(print.position.flat, next->position.flat - print.position.flat);
    return {box.closest_to(between(print.position, next->position, clamped(share, S(0), S(1))).flat),
            print.ground_height};
}

/// Where the ground of a shortcut's ends does not meet, a crowd keeps to the trail if that costs it little. One that is
/// alone does not: it casts for better routes, and would be led back from each that it found.
template <Real S>
RETINUE_SHARED const Footprint<S>* wider_way(const World<S>& world, const Follower<S>& follower,
                                             const Senses<S>& senses, const Footprint<S>& print) {
    const Tuning<S>& tuning = world.tuning;
    const Footprint<S>* onward = world.ring.find(print.onward.to);
    const Footprint<S>* shortcut = world.ring.find(print.shortcut.to);
    if (shortcut == nullptr || senses.company == Company::alone || !adjoins(print, onward, follower, tuning)) {
        return nullptr;
    }
    const Flat<S> at = print.position.flat;
    const bool turns_back = dot(onward->position.flat - at, shortcut->position.flat - at) < 0;
    const auto loss = static_cast<S>(print.progress - progress_by(print.onward, world.ring, tuning));
    return !turns_back && loss < tuning.link_cost / 4 + senses.berth * S(2.3) ? onward : nullptr;
}

/// The point of the ground of `print` to head for from `p`, which is on that of `at`. In a crowd each keeps to its own
/// side of the trail.
template <Real S>
RETINUE_INLINE Flat<S> lane_point(const Footprint<S>& at, const Footprint<S>& print, const Senses<S>& senses,
                                  const Tuning<S>& tuning) {
    if (senses.berth <= 2 * tuning.radius) {
        return print.position.flat;
    }
    const Flat<S> side = right_of(print.position.flat - at.position.flat);
    return print.position.flat +
           side * (dot(senses.position.flat - at.position.flat, side) / (length2(side) + squared(tuning.slack)));
}

/// Looks from a follower that stands on the ground of `at`.
template <Real S>
RETINUE_INLINE Sight<S> look(const World<S>& world, const Follower<S>& follower, const Senses<S>& senses,
                             const Footprint<S>& at) {
    constexpr int most_gates = 3;
    constexpr int most_steps = 24;
    const Tuning<S>& tuning = world.tuning;
    const Flat<S> p = senses.position.flat;
    const bool placed = senses.slot.kind == SlotKind::placed;
    const Point<S>& goal = placed ? senses.slot.position : world.leader.position;
    const Footprint<S>* const newest = world.ring.newest();
    const Footprint<S>* slots_own = world.ring.find(senses.slot.on);
    const bool retraces = tuning.retraces();
    const Footprint<S>* first = &at;
    const Footprint<S>* last = &at;
    Box<S> box = room(at, follower, tuning);
    Horizon horizon = Horizon::further;
    Point<S> end;
    Cone<S> cone;
    for (int gates = 0, steps = 0;; ++steps) {
        const bool found = box.outside_by(goal.flat) <= tuning.slack &&
                           tuning.same_floor(goal.height, last->ground_height) && (last == newest || !retraces);
        const bool to_slot =
            !found && slots_own != nullptr && slots_own != last && adjoins(*last, slots_own, follower, tuning);
        if (found || (last == newest && !to_slot)) {
            horizon = found ? Horizon::goal : Horizon::trail_end;
            end = {box.closest_to(found ? goal.flat : world.leader.position.flat), last->ground_height};
            break;
        }

        const Footprint<S>* next = to_slot ? slots_own : next_for(world, follower, *last);
        // A large body may not fit where its slot is, and then looks on.
        slots_own = next == slots_own ? nullptr : slots_own;
        Box<S> next_box;
        Box<S> through;
        const auto steps_across = [&] {
            next_box = room(*next, follower, tuning);
            through = portal(*last, box, *next, next_box, tuning);
            return !through.empty();
        };
        while (next != nullptr && !retraces && !steps_across()) {
            next = wider_way(world, follower, senses, *last);
        }
        if (next == nullptr || retraces) {
            horizon = Horizon::gap;
            end = way_out(world, follower, *last);
            break;
        }
        last = next;
        box = next_box;
        if (box.outside_by(p) <= tuning.slack / 2 && steps < most_steps &&
            (gates == 0 || tuning.same_floor(senses.position.height, last->ground_height))) {
            first = last;
            cone = {};
            gates = 0;
            continue;
        }
        const Box<S> inner = through.inset(tuning.slack / 2);
        const bool narrowed = inner.contains(p) || cone.narrow({inner.low - p, inner.high - p});
        if (!narrowed || ++gates == most_gates) {
            end = {(narrowed ? box : inner).closest_to(lane_point(*first, *last, senses, tuning)), last->ground_height};
            break;
        }
    }
    if (cone.admits(end.flat - p)) {
        return {end, end, first, last, horizon, View::straight};
    }
    const Flat<S> way = cone.nearest_to(end.flat - p, senses.berth, std::fabs(senses.lean));
    return {{p + way, first->ground_height}, end, first, last, horizon, View::round_corner};
}

}  // namespace retinue::detail
