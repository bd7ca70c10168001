// The first step of an update: the leader moves, and the trail grows.
#pragma once

#include "../follow/machine.hpp"
#include "coasting.hpp"
#include "input.hpp"
#include "startle.hpp"

namespace retinue::detail {

/// After a teleport everyone is lost, and asks for a warp before looking for a way.
template <Real S>
RETINUE_RARE void strand_everyone(Party<S>& party) {
    for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
        Follower<S>& follower = party.roster[i].follower;
        const Mode before = follower.mode;
        if (!party.roster.present(i) || before == Mode::link) {
            continue;
        }
        cast_adrift(follower);
        follower.crumb_count = 0;
        follower.seen = party.bodies.position(i);
        party.wake(i);
        if (before != Mode::waiting) {
            follower.mode = Mode::lost;
            follower.reason = Reason::teleported;
            follower.errand = Purpose::none;
            follower.pause = party.tuning.config.lost_time;
            party.report_mode(i, before);
            party.want_rescue(i, Rescue::wanted);
        }
    }
}

/// Slots have moved under a leader that may not have, so a group at rest has to sort itself out again.
template <Real S>
RETINUE_RARE void unsettle(Party<S>& party) {
    for (std::uint32_t i = 0; i < party.roster.end() && !party.leader.moving(); ++i) {
        party.roster[i].venture = Venture::untried;
    }
    party.leader.still_for = party.settling_for = 0;
}

/// The leader is at `position` without having walked there: it is new, or has been replaced, or has teleported.
template <Real S>
RETINUE_RARE void restart_trail(Engine<S>& engine, Point<S> position) {
    Party<S>& party = engine.party;
    catch_up(party);
    party.leader.place(position);
    unsettle(party);
    party.calm_for = 0;
    if (party.ring.size() == 0) {
        for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
            party.bodies.set_facing(i, party.leader.facing);
        }
    } else if (party.news == LeaderNews::replaced) {
        party.recorder.mark(party.ring, party.tuning);
        double_back(party.ring, party.recorder.time(), position);
    } else {
        give_up_casts(engine, S(-1));
        party.ring.clear();
        strand_everyone(party);
    }
    party.recorder.idle(party.dt);
    party.recorder.resume_at(party.ring, party.tuning, position);
    party.spine.start_at(*party.ring.newest());
    party.news = LeaderNews::none;
}

/// Takes in the footprints laid since the last call.
template <Real S>
RETINUE_SHARED void extend_trail(Engine<S>& engine) {
    Party<S>& party = engine.party;
    FootprintRing<S>& ring = party.ring;
    const Footprint<S>* before = ring.find(party.extended_to);
    for (const Footprint<S>* print = before != nullptr ? ring.newer(*before) : ring.oldest(); print != nullptr;
         print = ring.newer(*print)) {
        if (!print->on_trail()) {
            continue;
        }
        ring.edit(*print).heading = party.leader.heading;
        if (before != nullptr && before->onward.passage >= Passage::drop) {
            party.spine.start_at(*print);
        }
        if (party.tuning.proves() && print->surveyed != Surveyed::yes) {
            engine.dispatcher.survey.start_after(ring, party.tuning, ring.edit(*print),
                                                 before != nullptr ? *before : *print);
        }
        before = print;
    }
    party.extended_to = ring.newest()->id;
    ring.release_all();
    party.straggling = party.tuning.config.shortcuts != Shortcuts::worthwhile || !party.tuning.proves();
    if (party.tuning.config.shortcuts == Shortcuts::worthwhile || party.tuning.proves()) {
        ring.keep(party.extended_to);
        for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
            keep_route(ring, party.roster[i].follower);
            party.straggling = party.straggling || straggles(party.roster[i].follower);
        }
    }
}

template <Real S>
RETINUE_RARE void leader_stopped(Engine<S>& engine) {
    Party<S>& party = engine.party;
    const Tuning<S>& tuning = party.tuning;
    // The group gathers on ground round the leader. And a follower that is far behind may have a short way to where
    // the leader stands, and none to any footprint.
    bool marks = !party.ring.newest()->ground.contains(party.leader.position.flat);
    for (std::uint32_t i = 0; i < party.roster.end() && !marks; ++i) {
        marks = party.roster.present(i) && party.roster[i].follower.mode != Mode::slot;
    }
    if (marks) {
        party.recorder.mark(party.ring, tuning);
        extend_trail(engine);
    }
    // A crowd that has caught up with its leader stands further out than it walked, and mostly on one side.
    const S crowd = root(static_cast<S>(party.roster.size())) * tuning.slot_spacing;
    if (crowd > engine.dispatcher.survey.reach() + tuning.radius) {
        engine.dispatcher.survey.widen(party.ring, tuning, party.ring.edit(*party.ring.newest()),
                                       lesser(crowd * S(1.5), 64 * tuning.radius));
    }
}

/// Takes in a change of followers or formation.
template <Real S>
RETINUE_RARE void rearrange(Engine<S>& engine) {
    Party<S>& party = engine.party;
    party.seating.close_up(party.roster.end());

    unsettle(party);
    const S reach = party.seating.reach(party.tuning);
    Footprint<S>& newest = party.ring.edit(*party.ring.newest());
    if (reach > engine.dispatcher.survey.reach() + party.tuning.radius && newest.surveyed == Surveyed::yes) {
        // The ground where the leader stands is too narrow for the new shape.
        newest.surveyed = Surveyed::no;
        party.ring.want_survey(newest);
    }
    engine.dispatcher.survey.set_reach(reach);
    party.widest_berth = (root(static_cast<S>(party.roster.size())) - 1) * party.tuning.radius * S(0.55);
    // A newcomer may be in sight of the leader, and of no footprint.
    if (party.recruited && party.tuning.proves() && party.recorder.time() - newest.time > 0.1) {
        party.recorder.mark(party.ring, party.tuning);
    }
    party.recruited = false;
}

/// What is left of an update once the leader has been followed.
enum class Work : std::uint8_t {
    nothing,   ///< Its input is unusable, or the squad stays asleep.
    steering,  ///< It passes in a lull.
    everything,
};

template <Real S>
RETINUE_INLINE Work follow_leader(Engine<S>& engine, S dt, Point<S> position, Flat<S> forward, Result& result) {
    constexpr S stop_time = S(0.1);
    Party<S>& party = engine.party;
    Leader<S>& leader = party.leader;
    const Tuning<S>& tuning = party.tuning;
    engine.log.begin_update();
    if (party.usual_step != dt || !usable(position) || forward == Flat<S>{}) {
        // Copies, so that the usual case keeps these in registers.
        Point<S> good_position = position;
        Flat<S> good_forward = forward;
        if (!review_input(engine, dt, good_position, good_forward, result)) {
            return Work::nothing;
        }
        position = good_position;
        forward = good_forward;
    }
    const bool turned = tuning.config.placement == Placement::rigid && forward != leader.facing;
    leader.facing = forward;
    const S step2 = distance2(position, leader.position);
    if (party.asleep() && step2 < squared(tuning.tremor) && !turned) {
        party.recorder.idle(party.dt);
        return Work::nothing;
    }
    party.clock += party.clock_step;
    if (!turned && coast(party, position)) {
        return Work::steering;
    }
    if (party.lull.owed() > 0 && position.height != leader.position.height) {
        catch_up(party);
    }
    const S elapsed = party.lull.owed() + party.dt;
    party.since_separation += elapsed;

    if (party.ring.size() == 0 || party.news != LeaderNews::none ||
        (step2 > party.longest_move2 && !party.recorder.in_link())) {
        restart_trail(engine, position);
    } else {
        party.lull.close();
        track_leader(party, position, elapsed);
    }
    if (leader.moving()) {
        party.calm_for = party.settling_for = 0;
    } else {
        party.calm_for = turned || party.recorder.in_link() ? 0 : party.calm_for + party.dt;
        party.settling_for += party.mood.squeezing() ? party.dt / 4 : party.dt;
    }
    if (turned) {
        unsettle(party);
    }
    if (party.seating.changed()) {
        rearrange(engine);
    }
    if (party.ring.newest()->id != party.extended_to) {
        extend_trail(engine);
    }
    if (leader.still_for >= stop_time && leader.still_for - elapsed < stop_time && tuning.proves()) {
        leader_stopped(engine);
    }
    watch_leader(party, elapsed);
    return Work::everything;
}

}  // namespace retinue::detail
