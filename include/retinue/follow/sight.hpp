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

template <Real S>
struct Sight {
    /// Where to walk: `end` itself, or the corner that hides it.
    Point<S> aim;
    Point<S> end;
    /// The footprint on whose ground `end` lies.
    const Footprint<S>* last = nullptr;
    Horizon horizon = Horizon::further;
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
        if (cross(right, left_) < 0 || cross(right_, left) < 0) {
            return false;
        }
        left_ = cross(left, left_) >= 0 ? left : left_;
        right_ = cross(right_, right) >= 0 ? right : right_;
        return true;
    }

    /// `way` if it is inside. Else the corner on its side, or a point up to `berth` wide of that: `share` of the room
    /// there is.
    [[nodiscard]] Flat<S> nearest_to(Flat<S> way, S berth, S share) const {
        const bool past_left = cross(way, left_) < 0;
        const bool past_right = cross(right_, way) < 0;
        if (!past_left && !past_right) {
            return way;
        }
        const bool leftwards =
            past_left && (!past_right || dot(way, left_) * length(right_) > dot(way, right_) * length(left_));
        const Flat<S> corner = leftwards ? left_ : right_;
        return corner + limited((left_ + right_ - corner * 2) * S(0.7), berth) * share;
    }

  private:
    /// Zero vectors let every direction through.
    Flat<S> left_;
    Flat<S> right_;
};

/// Where this follower can step from the ground of `a` to that of `b`.
template <Real S>
RETINUE_SHARED Box<S> gate(const Footprint<S>& a, const Footprint<S>* b, const Follower<S>& follower,
                           const Tuning<S>& tuning) {
    if (b == nullptr || !tuning.same_floor(a.ground_height, b->ground_height)) {
        return {{1, 1}, {0, 0}};
    }
    return room(a, follower, tuning).shared_with(room(*b, follower, tuning));
}

/// Where the line from `print` to the next footprint leaves its ground.
template <Real S>
RETINUE_RARE Point<S> way_out(const World<S>& world, const Follower<S>& follower, const Footprint<S>& print) {
    const Footprint<S>* next = world.ring.next(print);
    const Box<S> box = room(print, follower, world.tuning);
    if (next == nullptr || world.ring.way_from(print).passage == Passage::link || world.tuning.retraces()) {
        return {box.closest_to(print.position.flat), print.position.height};
    }
    const S share = box.steps_inside(print.position.flat, next->position.flat - print.position.flat);
    return {box.closest_to(between(print.position, next->position, clamped(share, S(0), S(1))).flat),
            print.ground_height};
}

/// The footprint to cross to from `print`: the slot's own if it adjoins, and for a crowd, wide ground over a shortcut
/// that saves little.
template <Real S>
RETINUE_INLINE const Footprint<S>* next_ground(const World<S>& world, const Follower<S>& follower,
                                               const Senses<S>& senses, const Footprint<S>& print, Box<S>& through) {
    const Tuning<S>& tuning = world.tuning;
    const Footprint<S>* next = world.ring.find(senses.slot.on);
    if (next != nullptr && next != &print) {
        through = gate(print, next, follower, tuning);
        if (!through.empty()) {
            return next;
        }
    }
    next = next_for(world, follower, print);
    through = gate(print, next, follower, tuning);
    if (!through.empty()) {
        return next;
    }
    if ((senses.company == Company::crowded || senses.berth > tuning.radius) && print.shortcut.to &&
        progress_by(print.onward, world.ring, tuning) >
            print.progress - static_cast<double>(tuning.link_cost / 4 + senses.berth * S(2.3))) {
        next = world.ring.find(print.onward.to);
        through = gate(print, next, follower, tuning);
    }
    return through.empty() ? nullptr : next;
}

/// Looks from a follower that stands on the ground of `at`, and moves `at` on if it stands on later ground too.
template <Real S>
RETINUE_INLINE Sight<S> look(const World<S>& world, const Follower<S>& follower, const Senses<S>& senses,
                             const Footprint<S>*& at) {
    constexpr int most_gates = 3;
    constexpr int most_steps = 24;
    const Tuning<S>& tuning = world.tuning;
    const Flat<S> p = senses.position.flat;
    const Point<S> goal = senses.slot.kind == SlotKind::placed ? senses.slot.position : world.leader.position;
    Sight<S> sight{goal, goal, at};
    Cone<S> cone;
    for (int gates = 0, steps = 0;; ++steps) {
        const Footprint<S>& print = *sight.last;
        const Box<S> box = room(print, follower, tuning);
        const bool newest = &print == world.ring.newest();
        const bool found = box.outside_by(goal.flat) <= tuning.slack &&
                           tuning.same_floor(goal.height, print.ground_height) && (newest || !tuning.retraces());
        if (found || newest) {
            sight.horizon = found ? Horizon::goal : Horizon::trail_end;
            sight.end = {box.closest_to(found ? goal.flat : world.leader.position.flat), print.ground_height};
            break;
        }
        Box<S> through;
        const Footprint<S>* next = tuning.retraces() ? nullptr : next_ground(world, follower, senses, print, through);
        if (next == nullptr) {
            sight.horizon = Horizon::gap;
            sight.end = way_out(world, follower, print);
            break;
        }
        sight.last = next;
        if (steps < most_steps && room(*next, follower, tuning).outside_by(p) <= tuning.slack / 2 &&
            (gates == 0 || tuning.same_floor(senses.position.height, next->ground_height))) {
            at = next;
            cone = {};
            gates = 0;
            continue;
        }
        const Box<S> inner = through.inset(tuning.slack);
        const bool narrowed = inner.contains(p) || cone.narrow({inner.low - p, inner.high - p});
        if (!narrowed || ++gates == most_gates) {
            // In a crowd each keeps to its own side of the trail.
            const Flat<S> side = right_of(next->position.flat - at->position.flat);
            const Flat<S> across = side * (dot(p - at->position.flat, side) / (length2(side) + squared(tuning.slack)));
            const Flat<S> middle =
                room(*next, follower, tuning)
                    .closest_to(next->position.flat + (senses.berth > 2 * tuning.radius ? across * S(1) : Flat<S>{}));
            sight.end = {narrowed ? middle : inner.closest_to(middle), next->ground_height};
            break;
        }
    }
    const Flat<S> way = cone.nearest_to(sight.end.flat - p, senses.berth, std::fabs(senses.lean));
    sight.aim = way == sight.end.flat - p ? sight.end : Point<S>{p + way, at->ground_height};
    return sight;
}

}  // namespace retinue::detail
