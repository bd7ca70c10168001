// What a squad reports, and the queue that cannot overflow.
#pragma once

#include <bit>
#include <cstdint>

#include "../core/index_set.hpp"

namespace retinue {

/// One follower's events are given in this order.
enum class EventKind : std::uint8_t {
    mode_changed,    ///< `Event::mode` is the new mode.
    arrived,         ///< It has come to rest with a leader that stands still.
    blocked,         ///< It cannot walk from `from` to `to`, and has found no other way yet.
    lost,            ///< It has had no way for `lost_time`, or the leader teleported.
    link_requested,  ///< Take it from `from` to `to` as `tag` says, then call `finish_link`.
    warp_requested,  ///< It is lost, and `to` is a checked spot near the leader. Move it there, or `refuse_rescue`.
};

constexpr const char* describe(EventKind kind) {
    switch (kind) {
        case EventKind::mode_changed: return "mode changed";
        case EventKind::arrived: return "arrived";
        case EventKind::blocked: return "blocked";
        case EventKind::lost: return "lost";
        case EventKind::link_requested: return "link requested";
        case EventKind::warp_requested: return "warp requested";
    }
    return "not an EventKind";
}

namespace detail {

/// A bit for each follower and kind. An event that happens again before it is read is reported once.
class EventQueue {
  public:
    struct Entry {
        std::uint32_t follower;
        EventKind kind;
    };

    EventQueue(std::uint32_t capacity, const Allocator& allocator)
        : kinds_(capacity, allocator), followers_(capacity, allocator) {}

    [[nodiscard]] bool whole() const { return kinds_.whole() && followers_.whole(); }
    [[nodiscard]] bool empty() const { return followers_.empty(); }

    void raise(std::uint32_t follower, EventKind kind) {
        kinds_[follower] |= bit(kind);
        followers_.insert(follower);
    }

    /// Takes back a request that no longer makes sense.
    void withdraw(std::uint32_t follower, EventKind kind) {
        kinds_[follower] &= static_cast<std::uint8_t>(~bit(kind));
        if (kinds_[follower] == 0) {
            followers_.erase(follower);
        }
    }

    void forget(std::uint32_t follower) {
        kinds_[follower] = 0;
        followers_.erase(follower);
    }

    /// The queue must not be empty.
    Entry pop() {
        const std::uint32_t follower = followers_.front();
        const auto kind = static_cast<EventKind>(std::countr_zero(kinds_[follower]));
        kinds_[follower] &= static_cast<std::uint8_t>(~bit(kind));
        if (kinds_[follower] == 0) {
            followers_.pop();
        }
        return {follower, kind};
    }

  private:
    static constexpr std::uint8_t bit(EventKind kind) {
        return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind));
    }

    Buffer<std::uint8_t> kinds_;
    IndexSet followers_;
};

}  // namespace detail
}  // namespace retinue
