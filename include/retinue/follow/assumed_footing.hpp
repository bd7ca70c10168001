// What a follower does without proofs, as in the classic method.
#pragma once

#include "footing.hpp"

namespace retinue::detail {

/// The footprint that a stuck follower takes to: the newest in range, or else the nearest.
template <Real S>
RETINUE_RARE const Footprint<S>* footprint_to_join(const World<S>& world, Point<S> p, FootprintId except) {
    const Footprint<S>* nearest = world.ring.newest();
    for (const Footprint<S>* print = nearest; print != nullptr; print = world.ring.older(*print)) {
        if (print->id != except && distance2(print->position, p) <= squared(world.tuning.join_range)) {
            return print;
        }
        nearest = distance2(print->position, p) < distance2(nearest->position, p) ? print : nearest;
    }
    return nearest;
}

/// `find_footing` without proofs: the slot is taken to be in reach until the follower gets stuck.
template <Real S>
RETINUE_RARE const Footprint<S>* assume_footing(const World<S>& world, Follower<S>& follower, const Senses<S>& senses) {
    const Point<S> p = senses.position;
    const bool has_slot = senses.slot.kind == SlotKind::placed;
    const Footprint<S>* at = world.ring.find(follower.target);
    const auto head_for = [&](const Footprint<S>* print, Point<S> from) {
        begin_leg(follower, Stance::leg, from, print->position, print->id);
        return print;
    };
    if (follower.stalled >= world.tuning.config.stuck_time || (!has_slot && follower.stance != Stance::leg)) {
        follower.stalled = 0;
        return head_for(footprint_to_join(world, p, follower.stance == Stance::leg ? follower.target : FootprintId{}),
                        p);
    }
    if (follower.stance == Stance::leg && at == nullptr) {
        return head_for(world.ring.oldest(), p);
    }
    const bool reached = follower.stance == Stance::leg && distance2(p, follower.to) <= squared(world.tuning.slack);
    const bool slot_near = has_slot && distance2(p, senses.slot.position) <= squared(world.tuning.return_range);
    if (reached && !slot_near && world.ring.next(*at) != nullptr) {
        return head_for(world.ring.next(*at), at->position);
    }
    if (follower.stance != Stance::leg || slot_near || (reached && has_slot)) {
        at = world.ring.newest();
        stand_on(follower, *at);
    }
    return at;
}

/// Where a follower without proofs aims on its way to `at`: on a shortcut it may use the room that the cast swept.
template <Real S>
RETINUE_RARE Flat<S> aim_within_sweep(const World<S>& world, Follower<S>& follower, const Senses<S>& senses,
                                      const Footprint<S>& at) {
    const Config<S>& config = world.tuning.config;
    const S margin = (world.tuning.shortcut_radius - follower.radius) * senses.lean;
    bool on_shortcut = false;
    for (const Footprint<S>* print = world.ring.older(at); print != nullptr; print = world.ring.older(*print)) {
        on_shortcut = on_shortcut || (print->shortcut.to == at.id && print->position == follower.from);
    }
    if (!on_shortcut || world.tuning.shortcut_radius <= follower.radius) {
        return follower.to.flat;
    }
    const Flat<S> line = at.position.flat - follower.from.flat;
    const Flat<S> aside = right_of(unit_or(line, {})) * margin;
    follower.to.flat = at.position.flat + aside * config.target_offset;
    const S ahead = follower.radius / (length(line) + follower.radius);
    const S share = lesser(S(1), share_along(follower.from.flat, at.position.flat, senses.position.flat) + ahead);
    const S bow = config.target_offset * share + config.way_curve * 4 * share * (1 - share);
    return follower.from.flat + line * share + aside * lesser(bow, S(1));
}

}  // namespace retinue::detail
