// The followers of a squad, and the handles that name them.
#pragma once

#include <cstdint>

#include "../core/index_set.hpp"
#include "../core/result.hpp"
#include "../follow/state.hpp"

namespace retinue {

/// Names a follower in the squad that added it, and in copies of that squad, until it is removed.
class FollowerId {
  public:
    constexpr FollowerId() = default;
    /// Rebuilds a handle from its `index()` and `generation()`, which is always odd.
    constexpr FollowerId(std::uint32_t index, std::uint32_t generation)
        : index_((generation & 1U) != 0 ? index : detail::no_index),
          generation_((generation & 1U) != 0 ? generation : static_cast<std::uint32_t>(Result::stale_handle)) {}
    /// The handle that is returned when a follower is refused.
    constexpr explicit FollowerId(Result refusal) : generation_(static_cast<std::uint32_t>(refusal)) {}

    /// `ok`, or why no follower was added.
    [[nodiscard]] constexpr Result result() const {
        return index_ != detail::no_index ? Result::ok : static_cast<Result>(generation_);
    }
    constexpr explicit operator bool() const { return result() == Result::ok; }

    /// Below `max_followers`, and reused after a removal: fit for indexing the game's own arrays.
    [[nodiscard]] constexpr std::uint32_t index() const { return index_; }
    [[nodiscard]] constexpr std::uint32_t generation() const { return generation_; }
    friend constexpr bool operator==(FollowerId, FollowerId) = default;

  private:
    std::uint32_t index_ = detail::no_index;
    std::uint32_t generation_ = static_cast<std::uint32_t>(Result::stale_handle);
};

namespace detail {

/// One that dithers round a leader that has long stood still makes do with where it is.
enum class Arrival : std::uint8_t { on_its_way, arrived, making_do };
/// Whether, since the leader last moved, it has cast for a slot that the shared ground does not reach.
enum class Venture : std::uint8_t { untried, tried };
enum class Whereabouts : std::uint8_t { known, unknown };
enum class Rescue : std::uint8_t { not_wanted, wanted, offered };

/// A follower, with what only a squad needs to know of it.
template <Real S>
struct Member {
    Follower<S> follower;
    Point<S> rescue_spot;
    /// Length of its way to the leader, and the squad's clock, at its last decision.
    S distance = endless<S>;
    std::uint16_t decided_at = 0;
    Contact contact : 2 = Contact::free;
    Whereabouts whereabouts : 2 = Whereabouts::known;
    Venture venture : 2 = Venture::untried;
    Arrival arrival : 4 = Arrival::on_its_way;
    Rescue rescue : 4 = Rescue::not_wanted;
};

template <Real S>
class Roster {
  public:
    Roster(std::uint32_t capacity, const Allocator& allocator)
        : members_(capacity, allocator), generations_(capacity, allocator), vacant_(capacity, allocator) {}

    [[nodiscard]] bool whole() const { return members_.whole() && generations_.whole() && vacant_.whole(); }
    [[nodiscard]] std::uint32_t size() const { return end_ - vacant_.size(); }
    [[nodiscard]] bool full() const { return size() == members_.size(); }
    /// Every follower's index is below this.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    /// Generations are odd while their index is in use.
    [[nodiscard]] bool present(std::uint32_t index) const { return (generations_[index] & 1U) != 0; }
    [[nodiscard]] FollowerId id(std::uint32_t index) const { return {index, generations_[index]}; }
    [[nodiscard]] bool knows(FollowerId id) const { return knows_below(id, end_); }
    [[nodiscard]] bool knows_below(FollowerId id, std::uint32_t end) const {
        return RETINUE_USUALLY(id.index() < end) && RETINUE_USUALLY(generations_[id.index()] == id.generation());
    }

    Member<S>& operator[](std::uint32_t index) { return members_[index]; }
    const Member<S>& operator[](std::uint32_t index) const { return members_[index]; }

    /// The roster must not be full.
    std::uint32_t add(const Follower<S>& follower) {
        const std::uint32_t index = vacant_.empty() ? end_++ : vacant_.pop();
        ++generations_[index];
        members_[index] = Member<S>{follower, {}};
        return index;
    }

    void remove(std::uint32_t index) {
        ++generations_[index];
        members_[index] = Member<S>{};
        vacant_.insert(index);
        while (end_ > 0 && !present(end_ - 1)) {
            vacant_.erase(--end_);
        }
    }

    /// Leaves it with nobody, for a squad whose memory is gone.
    void abandon() { end_ = 0; }

  private:
    Buffer<Member<S>> members_;
    Buffer<std::uint32_t> generations_;
    IndexSet vacant_;
    std::uint32_t end_ = 0;
};

}  // namespace detail
}  // namespace retinue
