// The second step of an update: casts go out to the game, and answers come back.
#pragma once

#include "engine.hpp"

namespace retinue::detail {

/// The game's callback behind a pointer, so that an update is compiled once for all vector types and callbacks.
template <Real S>
struct Caster {
    /// Null if casts are deferred.
    bool (*can_walk)(const void* context, const Cast<S>& cast) = nullptr;
    const void* context = nullptr;
};

/// Hands each cast that is wanted to the game, up to the cap. Returns how many there were.
template <Real S>
RETINUE_INLINE std::uint32_t serve_casts(Engine<S>& engine, const Caster<S>& caster) {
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
        if (!engine.frame.identity() &&
            engine.frame.to_world(entry->cast.from).flat == engine.frame.to_world(entry->cast.to).flat) {
            // So far from the world's origin, rounding leaves it no length.
            engine.dispatcher.receive(party, entry->cast, Verdict::blocked);
            break;
        }
        engine.log.issue(*entry);
        if (caster.can_walk != nullptr) {
            answer_cast(engine, *entry,
                        caster.can_walk(caster.context, entry->cast) ? Verdict::clear : Verdict::blocked);
        }
        ++casts;
    }
    return casts;
}

}  // namespace retinue::detail
