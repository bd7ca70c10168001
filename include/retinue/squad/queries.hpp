// What a game can ask of a squad, in the library's own coordinates.
#pragma once

#include "../trail/routes.hpp"
#include "party.hpp"

namespace retinue::detail {

/// Lets debug drawing read a squad.
struct Inspector;

template <Real S>
struct Segment {
    Point<S> from;
    Point<S> to;
    LinkTag tag = LinkTag::jump;
};

/// The two ends that an event names.
template <Real S>
RETINUE_RARE Segment<S> segment_of(const Party<S>& party, std::uint32_t i, EventKind kind) {
    const Member<S>& member = party.roster[i];
    const Point<S> p = party.bodies.position(i);
    const Footprint<S>* start = party.ring.find(member.follower.target);
    if (kind == EventKind::warp_requested) {
        return {p, member.rescue_spot};
    }
    if (kind == EventKind::mode_changed || kind == EventKind::arrived || start == nullptr) {
        return {p, kind <= EventKind::arrived ? member.follower.to : party.leader.position};
    }
    if (kind != EventKind::link_requested && member.follower.need == Need::any_footprint) {
        return {p, start->position};
    }
    if (const Footprint<S>* obstacle = first_obstacle(start, party.ring);
        obstacle != nullptr && kind != EventKind::link_requested) {
        start = obstacle;
    }
    const Footprint<S>* end =
        kind == EventKind::link_requested ? party.ring.find(start->onward.to) : party.ring.next(*start);
    return {start->position, end != nullptr ? end->position : party.leader.position, start->onward.tag};
}

/// Where a follower's slot is. For a floating one, that is as far along the follower's way as it has left to go.
template <Real S>
RETINUE_RARE Point<S> slot_position(const Party<S>& party, std::uint32_t i) {
    const std::uint32_t index = party.seating.slot_of(i);
    const Member<S>& member = party.roster[i];
    const Point<S> p = party.bodies.position(i);
    if (index == SlotTable<S>::unseated || party.ring.size() == 0) {
        return p;
    }
    if (member.follower.stance == Stance::post) {
        return member.follower.to;
    }
    Slot<S> slot;
    party.spine.locate({party.ring, party.tuning, party.leader}, party.seating.place(index, party.tuning), p.flat,
                       member.follower.target, slot);
    if (slot.kind == SlotKind::placed) {
        return slot.position;
    }
    const S lag = member.arrival == Arrival::arrived ? 0 : greater(S(0), member.distance - slot.distance);
    return {p.flat + limited(member.follower.to.flat - p.flat, lag), p.height};
}

/// True if every follower that has not been told to wait is near its slot, or has arrived as near as it can get.
template <Real S>
bool gathered(const Party<S>& party) {
    for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
        const Member<S>& member = party.roster[i];
        if (!party.roster.present(i) || member.follower.mode == Mode::waiting || member.arrival == Arrival::arrived) {
            continue;
        }
        const bool far_off = member.follower.reason == Reason::slot &&
                             distance2(member.follower.to, member.follower.seen) > squared(party.tuning.slot_range);
        if (member.follower.mode != Mode::slot || member.follower.stance == Stance::adrift || far_off) {
            return false;
        }
    }
    return true;
}

}  // namespace retinue::detail
