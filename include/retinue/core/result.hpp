// What a call answers when it cannot do what was asked.
#pragma once

#include <cstdint>

namespace retinue {

/// The outcome of a call. A call that is refused changes nothing, unless `describe` says what it did instead.
enum class Result : std::uint8_t {
    ok,
    invalid_config,
    out_of_memory,
    squad_full,
    stale_handle,
    bad_position,
    bad_value,
    zero_forward,
    zero_dt,
    negative_dt,
    huge_dt,
    nan_dt,
    no_such_slot,
    slot_taken,
    too_many_offsets,
    link_already_begun,
    link_not_begun,
    no_rescue_offered,
    no_leader_yet,
    empty_path,
    path_too_long,
    unknown_cast,
    expired_cast,
    more_events,
};

constexpr const char* describe(Result result) {
    switch (result) {
        case Result::ok: return "ok";
        case Result::invalid_config: return "the config is invalid: validate() gives the field and the reason";
        case Result::out_of_memory: return "the allocator returned no memory";
        case Result::squad_full: return "the squad already has max_followers followers";
        case Result::stale_handle: return "the follower was removed, or never added";
        case Result::bad_position: return "a position is NaN, infinite or beyond 1e12; the last good one stands";
        case Result::bad_value: return "a radius, speed, offset or setting is not finite or is out of range";
        case Result::zero_forward: return "the leader's forward has no direction on the ground; the last one stands";
        case Result::zero_dt: return "dt is zero; nothing advanced";
        case Result::negative_dt: return "dt is negative; nothing advanced";
        case Result::huge_dt: return "dt is over half a second; timers advanced by half a second only";
        case Result::nan_dt: return "dt is NaN; nothing advanced";
        case Result::no_such_slot: return "the slot is not below max_followers";
        case Result::slot_taken: return "another follower is pinned to that slot";
        case Result::too_many_offsets: return "there are more offsets than max_followers, or than 256";
        case Result::link_already_begun: return "the leader is already in a link";
        case Result::link_not_begun: return "no link is under way";
        case Result::no_rescue_offered: return "the follower has no rescue spot on offer";
        case Result::no_leader_yet: return "there is no trail before the first update";
        case Result::empty_path: return "the path has no points";
        case Result::path_too_long: return "the path has more points than the trail can spare footprints";
        case Result::unknown_cast: return "no cast with that id was handed out";
        case Result::expired_cast: return "the cast was already answered, or is no longer needed";
        case Result::more_events: return "more events are waiting; call again";
    }
    return "not a Result";
}

}  // namespace retinue
