// Puts a slot on the ground: along the trail, and only where that is proved.
#pragma once

#include "../follow/state.hpp"
#include "../trail/routes.hpp"
#include "shapes.hpp"

namespace retinue::detail {

/// The trail as the backbone of a formation.
template <Real S>
class Spine {
  public:
    struct View {
        const FootprintRing<S>& ring;
        const Tuning<S>& tuning;
        const Leader<S>& leader;
    };

    /// Slots stay on this side of `print`, where a link or a drop has ended.
    void start_at(const Footprint<S>& print) { start_ = print.odometer; }

    /// Fills in `slot`, which must be as constructed. The search along the trail starts at `hint`, the footprint that
    /// the follower is on.
    RETINUE_INLINE void locate(const View& world, Place<S> place, Flat<S> follower, FootprintId hint,
                               Slot<S>& slot) const {
        if (world.tuning.config.placement == Placement::flowing) {
            const S speed = lesser(world.leader.speed, world.tuning.config.max_speed);
            place.offset.back +=
                place.headway * speed +
                place.stagger *
                    (4 * speed < world.tuning.config.max_speed ? 4 * speed / world.tuning.config.max_speed : 1);
        }
        if (place.anchoring == Anchoring::floating) {
            slot.distance = place.offset.back;
        } else {
            slot = placed(world, place, follower, hint);
        }
    }

  private:
    /// A point of the trail, between two footprints or after the newest.
    struct Station {
        Point<S> position;
        Flat<S> heading;
        Flat<S> velocity;
        const Footprint<S>* before;
        const Footprint<S>* after;
    };

    RETINUE_SHARED Slot<S> placed(const View& world, Place<S> place, Flat<S> follower, FootprintId hint) const {
        const Tuning<S>& tuning = world.tuning;
        const Leader<S>& leader = world.leader;
        const bool rigid = tuning.config.placement == Placement::rigid;
        const bool bends = !rigid && place.anchoring != Anchoring::compass;
        Offset<S> offset = place.offset;
        Slot<S> slot;
        Flat<S> ideal;
        S shortfall = 0;
        for (int pass = 0; pass < 2; ++pass) {
            const Station at = station(world, rigid || bends ? greater(offset.back, S(0)) : 0, hint);
            Flat<S> heading = rigid ? leader.facing : unit_or(at.heading, leader.facing);
            heading = place.anchoring == Anchoring::compass ? Flat<S>{1, 0} : heading;
            const Flat<S> base =
                bends && offset.back > 0 ? at.position.flat : leader.position.flat - heading * offset.back;
            const bool swaps =
                place.anchoring == Anchoring::either_side && !rigid && cross(heading, follower - base) > 0;
            const Point<S> wanted{base + right_of(heading) * (swaps ? -offset.side : offset.side), at.position.height};
            const S distance = greater(length(Flat<S>{offset.back, offset.side}), tuning.follow_distance);
            if (!tuning.proves()) {
                return {SlotKind::placed, wanted, {}, distance, {}, {}, 0};
            }
            const auto loss = [&](const Footprint<S>* print) { return print->ground.outside_by(wanted.flat); };
            const Footprint<S>& on = loss(at.before) < loss(at.after) ? *at.before : *at.after;
            const Flat<S> position = on.ground.inset(tuning.slack).closest_to(wanted.flat);
            const S lost = length(position - wanted.flat);
            slot = {SlotKind::placed,
                    {position, on.ground_height},
                    bends ? at.velocity : leader.velocity,
                    distance,
                    on.id,
                    {},
                    0};
            // A slot that the edge of the ground holds back does not move on into it.
            const Flat<S> cut = wanted.flat - position;
            slot.velocity = {cut.x * slot.velocity.x > 0 ? 0 : slot.velocity.x,
                             cut.y * slot.velocity.y > 0 ? 0 : slot.velocity.y};
            // Where the trail has folded back or has no ground to stand on, the follower just keeps its distance.
            const bool folded = bends && dot(at.heading, leader.heading) < S(-0.1);
            // Nor is a slot any use on ground from which the leader cannot be reached.
            const bool cut_off =
                on.ground.low == on.ground.high || route_length(on, world.ring) > tuning.blocked_cost / 2;
            if (pass == 0 && !folded && lost > tuning.radius / 2 &&
                route_length(on, world.ring) < tuning.blocked_cost / 2) {
                ideal = wanted.flat;
                shortfall = lost;
            }
            const bool no_circle = !bends && !rigid && lost > 2 * tuning.radius;
            if (folded || cut_off || no_circle ||
                (bends && lost > tuning.radius / 2 && on.ground.outside_by(base) > tuning.radius) ||
                length2(position - leader.position.flat) <
                    squared(lesser(3 * tuning.radius, length(Flat<S>{offset.back, offset.side}) - tuning.slack))) {
                slot = {SlotKind::floating, {}, {}, greater(offset.back, tuning.follow_distance), {}, {}, 0};
            }
            if (!bends || lost < tuning.radius) {
                break;
            }
            // Width that is lost becomes depth.
            offset.back += lost - tuning.radius +
                           lesser(2 * (lost - tuning.radius), greater(S(0), tuning.follow_distance - offset.back));
        }
        slot.ideal = ideal;
        slot.shortfall = shortfall;
        return slot;
    }

    Station station(const View& world, S back, FootprintId hint) const {
        const FootprintRing<S>& ring = world.ring;
        const Leader<S>& leader = world.leader;
        const Footprint<S>& newest = *ring.newest();
        const S head = distance(newest.position, leader.position);
        if (back <= head) {
            const S share = head > 0 ? back / head : 0;
            return {between(leader.position, newest.position, share),
                    leader.heading + (newest.heading - leader.heading) * share, leader.velocity, &newest, &newest};
        }
        const double odometer = newest.odometer + static_cast<double>(head - back);
        const Footprint<S>* print = ring.find(hint);
        print = print != nullptr && print->on_trail() && print->odometer >= start_ ? print : &newest;
        for (const Footprint<S>* older = print; older != nullptr && print->odometer > greater(odometer, start_);
             older = ring.older(*older)) {
            print = older->on_trail() ? older : print;
        }
        for (const Footprint<S>* newer = print; newer != nullptr && (!newer->on_trail() || newer->odometer <= odometer);
             newer = ring.newer(*newer)) {
            print = newer->on_trail() ? newer : print;
        }
        const auto past = static_cast<S>(odometer - print->odometer);
        const Footprint<S>* next = ring.find(print->onward.to);
        if (past < 0 || next == nullptr) {
            const Flat<S> heading = unit_or(print->heading, leader.facing);
            return {{print->position.flat + heading * lesser(past, S(0)), print->position.height},
                    heading,
                    heading * leader.speed,
                    print,
                    print};
        }
        const S share = lesser(S(1), past / static_cast<S>(next->odometer - print->odometer));
        return {between(print->position, next->position, share),
                print->heading + (next->heading - print->heading) * share,
                unit_or(next->position.flat - print->position.flat, {}) * leader.speed, print, next};
    }

    double start_ = 0;
};

}  // namespace retinue::detail
