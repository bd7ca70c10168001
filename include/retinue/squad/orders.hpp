// What a game can tell a squad between updates, in the library's own coordinates.
#pragma once

#include "engine.hpp"

namespace retinue::detail {

template <Real S>
FollowerId add_follower(Engine<S>& engine, Point<S> position, S radius, S max_speed) {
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
    // First decisions are staggered, which spreads all later ones over the interval.
    const S delay = i < 16 ? 0 : party.tuning.config.decision_interval * static_cast<S>(i * 40503U % 65536U) / 65536;
    party.bodies.set_course(i, {}, stand(position, party.tuning).fence, delay);
    party.roster[i].decided_at = static_cast<std::uint16_t>(party.clock);
    party.slowest = lesser(party.slowest, max_speed);
    party.calm_for = 0;
    engine.recruited =
        engine.recruited || party.ring.size() == 0 || !holds(*party.ring.newest(), follower, party.tuning, position);
    return party.roster.id(i);
}

template <Real S>
void remove_follower(Engine<S>& engine, std::uint32_t i) {
    Party<S>& party = engine.party;
    engine.give_up_casts(endless<S>, i);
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

/// `Squad::set_position` when there is more to it than storing three numbers.
template <Real S>
Result take_position(Engine<S>& engine, std::uint32_t i, Point<S> p) {
    Party<S>& party = engine.party;
    if (engine.asleep() && distance2(p, party.bodies.position(i)) < squared(party.tuning.radius / 32) &&
        party.unsighted == 0) {
        return Result::ok;
    }
    const Whereabouts whereabouts = usable(p) ? Whereabouts::known : Whereabouts::unknown;
    const bool changed = party.set_whereabouts(i, whereabouts);
    if (whereabouts == Whereabouts::unknown) {
        party.bodies.halt(i);
        return Result::bad_position;
    }
    if (changed || engine.asleep()) {
        party.wake(i);
    }
    party.bodies.set_position(i, p);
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

/// Withdraws every proof in `region`. A squad that is asleep finds out when it wakes.
template <Real S>
RETINUE_RARE void invalidate(Engine<S>& engine, const Region<S>& region) {
    Party<S>& party = engine.party;
    const S calm_for = engine.asleep() ? party.calm_for : 0;
    engine.give_up_casts(-1, no_index);
    party.calm_for = engine.log.owed() == 0 ? calm_for : 0;
    doubt(party.ring, region);
    engine.dispatcher.search.forget_failures(party.ring);
    for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
        if (!party.roster.present(i)) {
            continue;
        }
        Follower<S>& follower = party.roster[i].follower;
        const bool on_line =
            follower.stance > Stance::ground && follower.stance != Stance::drop && party.tuning.proves();
        if (on_line && region.meets(Region<S>::spanning(follower.from, follower.to, follower.radius, 0))) {
            cast_adrift(follower);
        }
        follower.pause = follower.reason == Reason::teleported ? follower.pause : 0;
        party.bodies.wake(i);
    }
}

template <Real S>
RETINUE_RARE void invalidate_all(Engine<S>& engine) {
    invalidate(engine, {Box<S>::around({}, endless<S>), -endless<S>, endless<S>});
}

/// Adds `by` to every position that the squad holds.
template <Real S>
RETINUE_RARE void shift(Engine<S>& engine, Point<S> by) {
    Party<S>& party = engine.party;
    party.ring.shift(by);
    party.recorder.shift(by);
    party.leader.position.shift(by);
    engine.dispatcher.shift(by);
    for (std::uint32_t i = 0; i < engine.log.capacity(); ++i) {
        engine.log[i].cast.from.shift(by);
        engine.log[i].cast.to.shift(by);
    }
    for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
        Follower<S>& follower = party.roster[i].follower;
        party.bodies.shift(i, by);
        party.roster[i].rescue_spot.shift(by);
        follower.from.shift(by);
        follower.to.shift(by);
        follower.seen.shift(by);
        for (Point<S>& crumb : follower.crumbs) {
            crumb.shift(by);
        }
    }
}

/// How far a platform has carried the squad since it last stood still.
template <Real S>
struct Ride {
    double last_moved = 0;
    S distance = 0;
    S next_doubt = 0;
};

template <Real S>
bool anyone_walks(const Party<S>& party) {
    bool walks = party.leader.moving();
    for (std::uint32_t i = 0; i < party.roster.end() && !walks; ++i) {
        walks = party.bodies.velocity(i) != Flat<S>{};
    }
    return walks;
}

/// Proved ground moves with the platform, and some of it may have been the shore. It is measured again each time the
/// distance from the start doubles, until the shore is out of reach; but not while nobody walks on it.
template <Real S>
RETINUE_RARE void note_ride(Engine<S>& engine, Ride<S>& ride, S moved) {
    const Party<S>& party = engine.party;
    if (moved == 0) {
        return;
    }
    ride = party.recorder.time() - ride.last_moved > 0.5 ? Ride<S>{} : ride;
    ride.last_moved = party.recorder.time();
    ride.distance += moved;
    if (ride.distance > greater(ride.next_doubt, party.tuning.slack) &&
        ride.next_doubt < 2 * engine.dispatcher.survey.reach() && anyone_walks(party)) {
        ride.next_doubt = 2 * ride.distance;
        invalidate_all(engine);
    }
}

/// Names what is wrong with an update's input, and puts the last good values in place of the leader's.
/// Returns false if the update cannot go on.
template <Real S>
RETINUE_RARE bool repair_input(Engine<S>& engine, Result& result, Point<S>& position, Flat<S>& forward) {
    const bool goes_on =
        (result == Result::ok || result == Result::huge_dt) && (usable(position) || engine.party.ring.size() > 0);
    if (result == Result::ok) {
        result = usable(position) ? Result::zero_forward : Result::bad_position;
    }
    position = usable(position) ? position : engine.party.leader.position;
    forward = forward != Flat<S>{} ? forward : engine.party.leader.facing;
    engine.log.begin_update();
    return goes_on;
}

/// Changes any setting but those that size memory or fix the axes, which must be as they were.
template <Real S>
RETINUE_RARE ConfigError configure(Engine<S>& engine, const Config<S>& config) {
    Party<S>& party = engine.party;
    if (const ConfigError error = engine.error ? engine.error : validate(config)) {
        return error;
    }
    const Tuning<S> before = party.tuning;
    const Tuning<S> after(config);
    const char* const fixed = "cannot change after construction";
    if (config.max_followers != before.config.max_followers) {
        return {"max_followers", fixed};
    }
    if (after.max_footprints != before.max_footprints) {
        return {"max_footprints", fixed};
    }
    if (config.up != before.config.up) {
        return {"up", fixed};
    }
    party.tuning = after;
    party.stride = {};
    if (engine.health != Result::ok) {
        return {};
    }
    const bool new_proofs = after.radius != before.radius || config.footing != before.config.footing;
    for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
        Follower<S>& follower = party.roster[i].follower;
        follower.radius = follower.radius == before.radius ? after.radius : follower.radius;
        follower.max_speed = follower.max_speed == before.config.max_speed ? config.max_speed : follower.max_speed;
        if (new_proofs) {
            cast_adrift(follower);
        }
    }
    if (new_proofs) {
        invalidate_all(engine);
    }
    party.seating.note_new_shape();
    party.ring.touch();
    party.calm_for = 0;
    return {};
}

}  // namespace retinue::detail
