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
            log.begin_update();
        }
    }

    ConfigError error;
    Result health = Result::ok;
    Frame<S> frame;
    Party<S> party;
    Dispatcher<S> dispatcher;
    CastLog<S> log;
    Ride<S> ride;
};

}  // namespace retinue::detail
