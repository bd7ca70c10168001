// Works out what a follower is standing on, from where its body has ended up.
#pragma once

#include "../trail/routes.hpp"
#include "state.hpp"

namespace retinue::detail {

/// True if the ways that were proved for everyone do not count for this follower.
template <Real S>
bool proves_own_legs(const Follower<S>& follower, const Tuning<S>& tuning) {
    return follower.radius > tuning.radius || follower.trust == Trust::own_casts;
}

template <Real S>
RETINUE_RARE Box<S> room_for_larger(const Footprint<S>& print, S by) {
    const Box<S> box = print.ground.grown(-by);
    return box.empty() ? Box<S>::around(print.position.flat) : box;
}

/// The part of a footprint's ground that this follower may use. It is never empty.
template <Real S>
RETINUE_INLINE Box<S> room(const Footprint<S>& print, const Follower<S>& follower, const Tuning<S>& tuning) {
    return follower.radius <= tuning.radius ? print.ground : room_for_larger(print, follower.radius - tuning.radius);
}

template <Real S>
RETINUE_SHARED bool holds(const Footprint<S>& print, const Follower<S>& follower, const Tuning<S>& tuning, Point<S> p) {
    return room(print, follower, tuning).outside_by(p.flat) <= tuning.slack / 2 &&
           tuning.same_floor(p.height, print.ground_height);
}

/// The slot that a follower is casting for. It is on proved ground then, and has no use for its crumbs.
template <Real S>
Point<S>& wanted_post(Follower<S>& follower) {
    return follower.crumbs.back();
}

template <Real S>
void forget_need(Follower<S>& follower) {
    follower.attempt = follower.round = 0;
    follower.pause = 0;
    follower.need = Need::nothing;
}

template <Real S>
void stand_on(Follower<S>& follower, const Footprint<S>& print) {
    follower.stance = Stance::ground;
    follower.target = print.id;
    follower.crumb_count = 0;
}

template <Real S>
void begin_leg(Follower<S>& follower, Stance stance, Point<S> from, Point<S> to, FootprintId target) {
    follower.origin = follower.stance == Stance::ground ? follower.target.index() : follower.origin;
    follower.stance = stance;
    follower.from = from;
    follower.to = to;
    follower.target = target;
    follower.crumb_count = stance == Stance::retrace ? follower.crumb_count : 0;
}

/// Remembers `seen` as the corner of the way to `p`, if it is further off the straight line than the one before.
template <Real S>
RETINUE_RARE void drop_crumb(Follower<S>& follower, Point<S> p) {
    auto& crumbs = follower.crumbs;
    const auto bend = [&](Point<S> corner) { return distance2(closest_on(crumbs[0], p, corner.flat), corner); };
    if (follower.crumb_count < crumbs.size()) {
        crumbs[follower.crumb_count++] = follower.seen;
    } else if (bend(follower.seen) > bend(crumbs[1])) {
        crumbs[1] = follower.seen;
    }
}

/// Takes a follower off whatever it stood on, remembering the way back.
template <Real S>
RETINUE_RARE void cast_adrift(Follower<S>& follower) {
    if (follower.stance > Stance::ground && follower.crumb_count == 0) {
        follower.crumbs[follower.crumb_count++] = follower.from;
    }
    follower.stance = Stance::adrift;
    forget_need(follower);
}

template <Real S>
RETINUE_INLINE bool still_there(const Follower<S>& follower, const Footprint<S>& at, const Tuning<S>& tuning,
                                Point<S> p) {
    const S tolerance = 2 * tuning.slack;
    if (follower.stance == Stance::ground) {
        return room(at, follower, tuning).outside_by(p.flat) <= tolerance &&
               std::fabs(p.height - at.ground_height) <= tuning.floor_gap;
    }
    // Ground may rise and dip along a line, by more the longer the line is.
    const Point<S> on_line = closest_on(follower.from, follower.to, p.flat);
    const S from_ends = lesser(length2(p.flat - follower.from.flat), length2(p.flat - follower.to.flat));
    const bool level = follower.stance == Stance::drop
                           ? p.height >= follower.to.height - tuning.floor_gap
                           : squared(p.height - on_line.height) <= squared(tuning.floor_gap) + from_ends;
    return level && length2(p.flat - on_line.flat) <= squared(tolerance);
}

/// The way on from `print` for this follower. A branch may lead through a gap that a large body does not fit, and
/// from which it could not turn back, so one of those takes no shortcut onto another branch.
template <Real S>
RETINUE_INLINE const Way<S>& way_for(const World<S>& world, const Follower<S>& follower, const Footprint<S>& print) {
    const Footprint<S>* cut = world.ring.find(print.shortcut.to);
    const bool takes =
        cut != nullptr && (follower.radius <= world.tuning.radius || cut->on_trail() || cut->rank == print.rank);
    return takes ? print.shortcut : print.onward;
}

template <Real S>
RETINUE_INLINE const Footprint<S>* next_for(const World<S>& world, const Follower<S>& follower,
                                            const Footprint<S>& print) {
    return world.ring.find(way_for(world, follower, print).to);
}

/// The footprint whose ground the follower has stepped onto, or null. `look` takes it further along the route.
template <Real S>
RETINUE_INLINE const Footprint<S>* new_ground(const World<S>& world, const Follower<S>& follower,
                                              const Footprint<S>* at, const Senses<S>& senses, int looked_at) {
    const Tuning<S>& tuning = world.tuning;
    const Point<S> p = senses.position;
    if (const Footprint<S>* on = world.ring.find(senses.slot.on); on != nullptr && holds(*on, follower, tuning, p)) {
        return on;
    }
    if (holds(*world.ring.newest(), follower, tuning, p)) {
        return world.ring.newest();
    }
    for (int step = 0; step < looked_at && at != nullptr; ++step) {
        if (holds(*at, follower, tuning, p)) {
            return at;
        }
        const Footprint<S>* onward = world.ring.find(at->onward.to);
        if (onward != nullptr && onward->progress > at->progress - static_cast<double>(tuning.link_cost / 4) &&
            holds(*onward, follower, tuning, p)) {
            return onward;
        }
        at = next_for(world, follower, *at);
    }
    return nullptr;
}

template <Real S>
bool at_leg_end(const Follower<S>& follower, const Tuning<S>& tuning, Point<S> p) {
    const Flat<S> along = follower.to.flat - follower.from.flat;
    const S short_by = dot(follower.to.flat - p.flat, along);
    const bool level = follower.stance != Stance::drop || tuning.same_floor(p.height, follower.to.height);
    return level && (short_by <= 0 || squared(short_by) <= squared(tuning.slack) * length2(along));
}

template <Real S>
void end_leg(Follower<S>& follower, const Footprint<S>& at) {
    if (follower.stance == Stance::relay) {
        begin_leg(follower, Stance::leg, follower.to, at.position, at.id);
    } else if (follower.stance == Stance::retrace) {
        if (follower.crumb_count > 0 && follower.crumbs[follower.crumb_count - 1U] == follower.to) {
            --follower.crumb_count;
        }
        follower.stance = Stance::adrift;
    } else {
        stand_on(follower, at);
    }
}

/// Updates the follower's stance and target. Returns the target, which is null only for an empty ring.
template <Real S>
RETINUE_INLINE const Footprint<S>* find_footing(const World<S>& world, Follower<S>& follower, const Senses<S>& senses) {
    const Tuning<S>& tuning = world.tuning;
    const Point<S> p = senses.position;
    const Footprint<S>* at = world.ring.find(follower.target);
    const bool leaves_post =
        follower.stance == Stance::post && (world.leader.moving() || senses.slot.shortfall == 0 ||
                                            length2(senses.slot.ideal - follower.to.flat) > squared(tuning.radius));
    const bool placed =
        !leaves_post && follower.stance != Stance::adrift && at != nullptr && still_there(follower, *at, tuning, p);
    const bool keeps_line =
        placed && (tuning.retraces() || follower.stance == Stance::retreat || follower.stance == Stance::post);
    const int looked_at = placed && follower.stance == Stance::ground ? 0 : 3;
    if (const Footprint<S>* best = keeps_line ? nullptr : new_ground(world, follower, at, senses, looked_at)) {
        stand_on(follower, *best);
        return best;
    }
    if (placed) {
        if (follower.stance != Stance::ground && follower.stance != Stance::post && at_leg_end(follower, tuning, p)) {
            end_leg(follower, *at);
        }
        return at;
    }
    if (follower.stance != Stance::adrift) {
        cast_adrift(follower);
    }
    if (distance2(p, follower.seen) > squared(tuning.slack / 4)) {
        drop_crumb(follower, p);
        forget_need(follower);
    }
    at = at != nullptr ? at : world.ring.newest();
    follower.target = at->id;
    return at;
}

}  // namespace retinue::detail
