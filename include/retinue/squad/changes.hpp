// Changes to the world or the settings, and what they do to what a squad has proved.
#pragma once

#include "../follow/footing.hpp"
#include "engine.hpp"

namespace retinue::detail {

/// Withdraws every proof in `region`. A squad that is asleep finds out when it wakes.
template <Real S>
RETINUE_RARE void invalidate(Engine<S>& engine, const Region<S>& region) {
    Party<S>& party = engine.party;
    const S calm_for = party.asleep() ? party.calm_for : 0;
    give_up_casts(engine, S(-1));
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
RETINUE_RARE void note_ride(Engine<S>& engine, S moved) {
    const Party<S>& party = engine.party;
    Ride<S>& ride = engine.ride;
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
    party.usual_step.reset();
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
    party.straggling = true;
    party.ring.touch();
    party.rouse();
    return {};
}

}  // namespace retinue::detail
