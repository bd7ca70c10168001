// Swaps slots between followers that would otherwise have to pass each other.
#pragma once

#include "party.hpp"

namespace retinue::detail {

/// True if the lines from two followers to their placed slots lead past each other.
template <Real S>
bool would_cross(Party<S>& party, std::uint32_t self, Flat<S> own_slot, std::uint32_t other) {
    const Follower<S>& them = party.roster[other].follower;
    // Their slot has moved with them since they last looked.
    const Flat<S> their_slot = them.to.flat + (party.bodies.flat(other) - them.seen.flat);
    return them.reason == Reason::slot && dot(party.bodies.flat(other) - party.bodies.flat(self),
                                              their_slot - own_slot) < -squared(party.tuning.radius);
}

/// True if a follower without a place of its own stands between this one and its slot.
template <Real S>
bool in_the_way(const Party<S>& party, std::uint32_t self, Flat<S> own_slot, std::uint32_t other) {
    if (party.leader.moving() || party.roster[other].follower.reason != Reason::leader) {
        return false;
    }
    const S lead = length(own_slot - party.bodies.flat(self)) - length(own_slot - party.bodies.flat(other));
    return lead > party.tuning.slot_spacing * S(0.66);
}

/// True if the one that is nearer the leader has the later slot. The game's own slots are in no order.
template <Real S>
RETINUE_INLINE bool out_of_order(const Party<S>& party, std::uint32_t self, S distance, std::uint32_t other) {
    const Member<S>& them = party.roster[other];
    const S lead = distance - them.distance;
    const S margin = them.follower.reason == Reason::slot ? 2 * party.tuning.slot_spacing : party.tuning.radius;
    return (party.seating.slot_of(other) > party.seating.slot_of(self) ? lead : -lead) > margin &&
           them.distance < party.tuning.blocked_cost / 2 && party.tuning.config.formation != Formation::custom;
}

/// Compares a follower with a few others: the holders of the slots next to its own, a neighbour, and some picked in
/// turn. Returns true if it should decide again at once.
template <Real S>
RETINUE_INLINE bool trade_slots(Party<S>& party, std::uint32_t self, const Course<S>& course) {
    SlotTable<S>& seating = party.seating;
    const Follower<S>& follower = party.roster[self].follower;
    const bool placed = follower.reason == Reason::slot;
    const std::uint32_t end = seating.end();
    const std::uint32_t slot = seating.slot_of(self);
    const std::uint32_t luck = scatter(party.decisions++);
    // These run through memory in order.
    std::uint32_t picked = (party.decisions + (luck >> 26U)) % party.roster.end();
    const bool nearby = party.habits().rivals == Rivals::nearby_too;
    // One that is merely held up in a crowd is seldom out of order, and in a party the next slot is enough.
    const bool glances = !placed && (!party.crowded() || course.lag > 0);
    const std::uint32_t glance = party.crowded() ? (luck >> 4U) % 3 : 1;
    const std::uint32_t first = glances ? glance : 0;
    const std::uint32_t last = placed ? 3 + lesser(end, 9U) : (glances ? first + 1 : 3);
    for (std::uint32_t n = first; n < last && end > 0; ++n) {
        picked = picked + 1 < party.roster.end() ? picked + 1 : 0;
        std::uint32_t other = n == 1 && nearby ? seating.holder(lesser(slot + (luck & 2U) - 1, end - 1)) : picked;
        other = n == 2 && nearby ? party.crowd.someone_near(follower.seen.flat, luck) : other;
        if (seating.may_swap(self, other) &&
            (placed
                 ? would_cross(party, self, follower.to.flat, other) || in_the_way(party, self, follower.to.flat, other)
                 : out_of_order(party, self, course.distance, other)) &&
            party.roster[other].follower.stance != Stance::post) {
            seating.swap(self, other);
            if (placed) {
                // Until it has looked again, it has no slot to compare.
                party.roster[other].follower.reason = Reason::route;
                party.wake(other);
            }
            return placed;
        }
    }
    return false;
}

}  // namespace retinue::detail
