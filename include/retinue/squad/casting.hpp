// The second step of an update: casts go out to the game, and answers come back.
#pragma once

#include "engine.hpp"

namespace retinue::detail {

template <Real S>
void answer_cast(Engine<S>& engine, LoggedCast<S>& entry, Verdict verdict) {
    engine.log.close(entry, verdict);
    engine.dispatcher.receive(engine.party, entry.cast, verdict);
}

/// Gives up owed casts older than `age`, and all of `follower`'s.
template <Real S>
RETINUE_RARE void give_up_casts(Engine<S>& engine, S age, std::uint32_t follower = no_index) {
    engine.party.calm_for = 0;
    for (std::uint32_t i = 0; i < engine.log.capacity() && engine.log.owed() > 0; ++i) {
        LoggedCast<S>& entry = engine.log[i];
        const bool theirs = entry.cast.owner == follower && entry.cast.purpose < Purpose::shortcut;
        entry.age += follower == no_index ? engine.party.dt : 0;
        if (entry.verdict == Verdict::unanswered && (entry.age > age || theirs)) {
            answer_cast(engine, entry, Verdict::unanswered);
        }
    }
}

/// Hands each cast that is wanted to `ask`, up to the cap. Returns how many there were.
template <Real S, std::invocable<LoggedCast<S>&> Ask>
RETINUE_INLINE std::uint32_t serve_casts(Engine<S>& engine, Ask ask) {
    Party<S>& party = engine.party;
    engine.dispatcher.begin_update(party);
    if (engine.log.owed() > 0) {
        give_up_casts(engine, party.tuning.config.answer_timeout);
    }
    std::uint32_t casts = 0;
    for (unsigned waiting = engine.dispatcher.waiting(party); waiting != 0;
         waiting = engine.dispatcher.waiting(party)) {
        LoggedCast<S>* const entry = casts < party.tuning.config.casts_per_update ? engine.log.blank() : nullptr;
        if (entry == nullptr) {
            party.calm_for = 0;
            break;
        }
        if (!engine.dispatcher.propose(party, waiting, entry->cast)) {
            continue;
        }
        party.calm_for = 0;
        if (engine.frame.to_world(entry->cast.from).flat == engine.frame.to_world(entry->cast.to).flat) {
            // So far from the world's origin, rounding leaves it no length.
            engine.dispatcher.receive(party, entry->cast, Verdict::blocked);
            break;
        }
        engine.log.issue(*entry);
        ask(*entry);
        ++casts;
    }
    return casts;
}

}  // namespace retinue::detail
