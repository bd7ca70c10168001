// Puts a slot on the ground: along the trail, and only where that is proved.
#pragma once

#include "../trail/leader.hpp"
#include "../trail/routes.hpp"
#include "shapes.hpp"
#include "slot.hpp"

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
    RETINUE_INLINE void locate(const View& world, const Place<S>& place, Flat<S> follower, FootprintId hint,
                               Slot<S>& slot) const {
        slot.distance = place.offset.back;
        if (world.tuning.config.placement == Placement::flowing) {
            const S top = world.tuning.config.max_speed;
            const S speed = lesser(world.leader.speed, top);
            slot.distance += place.headway * speed + place.stagger * (4 * speed < top ? 4 * speed / top : 1);
        }
        if (place.anchoring != Anchoring::floating) {
            put_on_ground(world, {slot.distance, place.offset.side}, place.anchoring, follower, hint, slot);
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

    /// Where a slot would be if all ground were proved.
    static Point<S> ideal_at(const View& world, const Station& at, Offset<S> offset, Anchoring anchoring,
                             Flat<S> follower) {
        const Leader<S>& leader = world.leader;
        const bool rigid = world.tuning.config.placement == Placement::rigid;
        const bool compass = anchoring == Anchoring::compass;
        Flat<S> heading = rigid ? leader.facing : unit_or(at.heading, leader.facing);
        heading = compass ? Flat<S>{1, 0} : heading;
        const Flat<S> base =
            !rigid && !compass && offset.back > 0 ? at.position.flat : leader.position.flat - heading * offset.back;
        const bool swaps = anchoring == Anchoring::either_side && !rigid && cross(heading, follower - base) > 0;
        return {base + right_of(heading) * (swaps ? -offset.side : offset.side), at.position.height};
    }

    /// Moves a slot onto proved ground. Where that is no use, the slot floats and the follower just keeps its distance.
    RETINUE_SHARED void put_on_ground(const View& world, Offset<S> offset, Anchoring anchoring, Flat<S> follower,
                                      FootprintId hint, Slot<S>& slot) const {
        const Tuning<S>& tuning = world.tuning;
        const Leader<S>& leader = world.leader;
        const bool rigid = tuning.config.placement == Placement::rigid;
        const bool bends = !rigid && anchoring != Anchoring::compass;

        for (int pass = 0; pass < 2; ++pass) {
            const Station at = station(world, rigid || bends ? greater(offset.back, S(0)) : 0, hint);
            const Point<S> ideal = ideal_at(world, at, offset, anchoring, follower);
            const S reach = length(Flat<S>{offset.back, offset.side});
            slot.kind = SlotKind::placed;
            slot.position = ideal;
            slot.distance = greater(reach, tuning.follow_distance);
            if (!tuning.proves()) {
                break;
            }
            const Footprint<S>& on = at.before->ground.outside_by(ideal.flat) < at.after->ground.outside_by(ideal.flat)
                                         ? *at.before
                                         : *at.after;
            slot.position = {on.ground.inset(tuning.slack).closest_to(ideal.flat), on.ground_height};
            slot.on = on.id;
            // A slot that the edge of the ground holds back does not move on into it.
            const Flat<S> cut = ideal.flat - slot.position.flat;
            const Flat<S> velocity = bends ? at.velocity : leader.velocity;
            slot.velocity = {cut.x * velocity.x > 0 ? 0 : velocity.x, cut.y * velocity.y > 0 ? 0 : velocity.y};

            const S lost = length(cut);
            const bool moved = lost > tuning.radius / 2;
            const bool folded = bends && dot(at.heading, leader.heading) < S(-0.1);
            const bool cut_off = route_length(on, world.ring) > tuning.blocked_cost / 2;
            const bool no_ground = on.ground.low == on.ground.high ||
                                   (bends && moved && on.ground.outside_by(at.position.flat) > tuning.radius);
            const bool no_circle = !bends && !rigid && lost > 2 * tuning.radius;
            const bool underfoot = length2(slot.position.flat - leader.position.flat) <
                                   squared(lesser(3 * tuning.radius, reach - tuning.slack));
            if (pass == 0 && moved && !folded && !cut_off) {
                slot.ideal = ideal.flat;
                slot.shortfall = lost;
            }
            if (folded || cut_off || no_ground || no_circle || underfoot) {
                slot.kind = SlotKind::floating;
                slot.on = {};
                slot.distance = greater(offset.back, tuning.follow_distance);
            }
            if (!bends || lost < tuning.radius) {
                break;
            }
            // Width that is lost becomes depth.
            offset.back += lost - tuning.radius +
                           lesser(2 * (lost - tuning.radius), greater(S(0), tuning.follow_distance - offset.back));
        }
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
