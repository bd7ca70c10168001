// What a game can tell its followers between updates, in the library's own coordinates.
#pragma once

#include "../follow/machine.hpp"
#include "coasting.hpp"

namespace retinue::detail {

template <Real S>
RETINUE_RARE FollowerId add_follower(Engine<S>& engine, Point<S> position, S radius, S max_speed) {
    Party<S>& party = engine.party;
    if (engine.health != Result::ok) {
        return FollowerId(engine.health);
    }
    if (!usable(position)) {
        return FollowerId(Result::bad_position);
    }
    if (!sensible_size(radius) || !sensible_size(max_speed)) {
        return FollowerId(Result::bad_value);
    }
    if (party.roster.full()) {
        return FollowerId(Result::squad_full);
    }
    Follower<S> follower(position, party.tuning);
    follower.radius = radius;
    follower.max_speed = max_speed;
    const std::uint32_t i = party.roster.add(follower);

    party.seating.add(i);
    party.bodies.set_position(i, position);
    party.bodies.set_facing(i, party.leader.facing);
    party.bodies.set_gait(i, {});
    // First decisions are staggered, which spreads all later ones over the interval.
    const S delay = i < 16 ? 0 : party.tuning.config.decision_interval * golden_share<S>(i);
    party.bodies.set_course(i, {}, fence_at(position, party.tuning), delay);
    party.roster[i].decided_at = static_cast<std::uint16_t>(party.clock);
    party.slowest = lesser(party.slowest, max_speed);
    party.rouse();
    party.recruited =
        party.recruited || party.ring.size() == 0 || !holds(*party.ring.newest(), follower, party.tuning, position);
    return party.roster.id(i);
}

template <Real S>
void remove_follower(Engine<S>& engine, std::uint32_t i) {
    Party<S>& party = engine.party;
    give_up_casts(engine, endless<S>, i);
    engine.dispatcher.forget(i);
    party.events.forget(i);
    for (IndexSet* queue : {&party.seekers, &party.askers, &party.stranded, &party.castaways}) {
        queue->erase(i);
    }
    party.seating.remove(i);
    party.set_whereabouts(i, Whereabouts::known);
    party.roster.remove(i);
    // An absent body never decides, and is on nobody's floor.
    party.bodies.halt(i);
    party.bodies.set_position(i, {{}, endless<S>});
}

template <Real S>
Result begin_link(Party<S>& party, LinkTag tag) {
    catch_up(party);
    party.rouse();
    return party.recorder.begin_link(party.ring, party.tuning, tag);
}

/// True if a follower that is put at `p` has not moved enough to wake a squad.
template <Real S>
RETINUE_INLINE bool undisturbed(const Party<S>& party, std::uint32_t i, Point<S> p) {
    const Point<S> before = party.bodies.position(i);
    const S moved =
        std::fabs(p.flat.x - before.flat.x) + std::fabs(p.flat.y - before.flat.y) + std::fabs(p.height - before.height);
    return moved < party.tuning.tremor;
}

/// `Squad::set_position` when there is more to it than storing three numbers. They are in the world's coordinates.
template <Real S>
RETINUE_SHARED Result take_position(Engine<S>& engine, std::uint32_t i, S x, S y, S height) {
    Party<S>& party = engine.party;
    const Point<S> p = engine.frame.to_local(Point<S>{{x, y}, height});
    if (party.asleep() && party.unsighted == 0 && undisturbed(party, i, p)) {
        return Result::ok;
    }
    const Whereabouts whereabouts = usable(p) ? Whereabouts::known : Whereabouts::unknown;
    const bool changed = party.set_whereabouts(i, whereabouts);
    if (whereabouts == Whereabouts::unknown) {
        party.bodies.halt(i);
        engine.choose_intake();
        return Result::bad_position;
    }
    if (changed || party.asleep()) {
        party.wake(i);
    }
    party.bodies.set_position(i, p);
    return Result::ok;
}

template <Real S>
void set_max_speed(Party<S>& party, std::uint32_t i, S speed) {
    party.roster[i].follower.max_speed = speed;
    party.slowest = lesser(party.slowest, speed);
    party.wake(i);
}

template <Real S>
Result pin(Party<S>& party, std::uint32_t i, std::uint32_t slot) {
    const Result result = party.seating.pin(i, slot);
    if (result == Result::ok) {
        party.wake(i);
    }
    return result;
}

template <Real S>
Result refuse_rescue(Party<S>& party, std::uint32_t i) {
    if (party.roster[i].rescue != Rescue::offered) {
        return Result::no_rescue_offered;
    }
    party.want_rescue(i, Rescue::not_wanted);
    party.roster[i].follower.pause = 0;
    return Result::ok;
}

/// Puts a follower in `mode` on the game's word.
template <Real S>
RETINUE_RARE void order(Party<S>& party, std::uint32_t i, Mode mode, Reason reason) {
    Follower<S>& follower = party.roster[i].follower;
    const Mode before = follower.mode;
    follower.mode = mode;
    follower.reason = reason;
    follower.errand = Purpose::none;
    follower.astray = 0;
    forget_need(follower);
    keep_route(party.ring, follower);
    party.ring.touch();
    party.report_mode(i, before);
    party.wake(i);
}

template <Real S>
RETINUE_RARE Result finish_link(Party<S>& party, std::uint32_t i) {
    Follower<S>& follower = party.roster[i].follower;
    if (follower.mode != Mode::link) {
        return Result::link_not_begun;
    }
    const Footprint<S>* start = party.ring.find(follower.target);
    cast_adrift(follower);
    follower.target = start != nullptr ? start->onward.to : FootprintId{};
    follower.crumb_count = 0;
    follower.seen = party.bodies.position(i);
    order(party, i, Mode::footprint, Reason::route);
    return Result::ok;
}

/// Lays `count` points, from `point_at(0)` near the follower on, as a branch that ends at the nearest footprint.
template <Real S, std::invocable<std::size_t> PointAt>
RETINUE_RARE Result give_path(Party<S>& party, std::uint32_t i, std::size_t count, PointAt point_at) {
    FootprintRing<S>& ring = party.ring;
    if (count == 0 || ring.size() == 0) {
        return count == 0 ? Result::empty_path : Result::no_leader_yet;
    }
    if (count > ring.capacity()) {
        return Result::path_too_long;
    }
    for (std::size_t n = 0; n < count; ++n) {
        if (!usable(point_at(n))) {
            return Result::bad_position;
        }
    }
    const Point<S> end = point_at(count - 1);
    const Footprint<S>* print = ring.newest();
    for (const Footprint<S>* other = print; other != nullptr; other = ring.older(*other)) {
        const bool leads_on = route_length(*other, ring) < party.tuning.blocked_cost / 2;
        print = leads_on && distance2(other->position, end) < distance2(print->position, end) ? other : print;
    }
    ring.keep(print->id);
    if (count > ring.spare_count()) {
        return Result::path_too_long;
    }
    for (std::size_t n = count; n-- > 0;) {
        print =
            ring.branch(point_at(n), party.recorder.time(), *print, n + 1 == count ? Passage::unproved : Passage::open);
    }
    begin_leg(party.roster[i].follower, Stance::leg, party.bodies.position(i), print->position, print->id);
    order(party, i, Mode::footprint, Reason::rejoining);
    return Result::ok;
}

}  // namespace retinue::detail
