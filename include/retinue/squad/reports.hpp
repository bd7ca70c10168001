// What a squad hands to the game, in the game's own vector type.
#pragma once

#include <optional>

#include "../casts/cast_log.hpp"
#include "../core/vector_traits.hpp"
#include "../formation/slot_table.hpp"
#include "events.hpp"
#include "roster.hpp"

namespace retinue {

/// What sets one follower apart. A field left empty is the squad's.
template <Real S>
struct FollowerSettings {
    std::optional<S> radius{};
    std::optional<S> max_speed{};
};

struct UpdateReport {
    Result result = Result::ok;
    /// Callbacks made, or requests handed out.
    std::uint32_t casts = 0;
};

/// A deferred cast: the callback's arguments, and the id to answer with.
template <Vector V>
struct CastRequest {
    CastId id;
    V from;
    V to;
    ScalarOf<V> radius;
};

/// `mode`, `from` and `to` are as of when the event is read, so read events after every update.
template <Vector V>
struct Event {
    EventKind kind;
    FollowerId follower;
    Mode mode;
    V from;
    V to;
    LinkTag tag;
};

struct EventBatch {
    /// `ok`, or `more_events` if the buffer was too small for all. The rest stay queued.
    Result result = Result::ok;
    std::uint32_t count = 0;
};

template <Vector V>
struct FollowerState {
    /// `ok` or `stale_handle`. The rest means nothing after the latter.
    Result result;
    Mode mode;
    Reason reason;
    V position;
    /// The point that it is heading for.
    V target;
    SlotIndex slot;
    /// Where its slot is. A floating slot, as in a cluster, is the nearest point at its distance from the leader.
    V slot_position;
    /// Length of its known way to the leader; over 10,000 radii if that is blocked or there is none.
    ScalarOf<V> distance;
    /// The footprint that it is on or heading for.
    FootprintId footprint;
};

}  // namespace retinue
