// All of a squad's state, in the library's own types.
#pragma once

#include "../casts/cast_log.hpp"
#include "../core/frame.hpp"
#include "../core/validate.hpp"
#include "dispatcher.hpp"

namespace retinue::detail {

/// How far a platform has carried the squad since it last stood still.
template <Real S>
struct Ride {
    double last_moved = 0;
    S distance = 0;
    S next_doubt = 0;
};

template <Real S>
struct Engine {
    /// A refused config gets the default's tuning and no room for followers.
    RETINUE_RARE Engine(const Config<S>& config, int dimensions, const Allocator& allocator)
        : error(validate(config)),
          party(Tuning<S>(error ? Config<S>{} : config), error ? 0 : config.max_followers, allocator),
          dispatcher(party.ring, dimensions, allocator),
          log(party.tuning.config.casts_per_update, allocator) {
        check_memory();
    }

    /// Sets `health` after construction, a copy or a move.
    RETINUE_RARE void check_memory() {
        const bool whole = party.whole() && dispatcher.search.whole() && log.whole();
        health = error ? Result::invalid_config : Result::ok;
        health = whole ? health : Result::out_of_memory;
        if (!whole) {
            party.roster.abandon();
            party.ring.clear();
            party.usual_step.reset();
            log.begin_update();
            direct_end = dozing_end = 0;
        }
    }

    /// Call after an update, and after anything that may need care.
    void choose_intake() {
        const std::uint32_t plain_end = frame.identity() && party.unsighted == 0 ? party.roster.end() : 0;
        dozing_end = party.asleep() ? plain_end : 0;
        direct_end = plain_end - dozing_end;
    }

    ConfigError error;
    Result health = Result::ok;
    /// Followers below this need only have their positions stored and their velocities read.
    std::uint32_t direct_end = 0;
    /// Followers below this are asleep. Their velocities are zero, and a position matters only if it has changed.
    std::uint32_t dozing_end = 0;
    Frame<S> frame;
    Party<S> party;
    Dispatcher<S> dispatcher;
    CastLog<S> log;
    Ride<S> ride;
};

template <Real S>
void answer_cast(Engine<S>& engine, LoggedCast<S>& entry, Verdict verdict) {
    engine.log.close(entry, verdict);
    engine.dispatcher.receive(engine.party, entry.cast, verdict);
}

/// Gives up owed casts older than `age`, and all of `follower`'s.
template <Real S>
RETINUE_RARE void give_up_casts(Engine<S>& engine, S age, std::uint32_t follower = no_index) {
    engine.party.rouse();
    for (std::uint32_t i = 0; i < engine.log.capacity() && engine.log.owed() > 0; ++i) {
        LoggedCast<S>& entry = engine.log[i];
        const bool theirs = entry.cast.owner == follower && entry.cast.purpose < Purpose::shortcut;
        entry.age += follower == no_index ? engine.party.dt : 0;
        if (entry.verdict == Verdict::unanswered && (entry.age > age || theirs)) {
            answer_cast(engine, entry, Verdict::unanswered);
        }
    }
}

}  // namespace retinue::detail
