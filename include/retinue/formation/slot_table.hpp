// Who has which slot.
#pragma once

#include <span>

#include "../core/index_set.hpp"
#include "../core/result.hpp"
#include "shapes.hpp"

namespace retinue {

/// A slot of the formation. Slot 0 is nearest the leader.
enum class SlotIndex : std::uint32_t {};

namespace detail {

enum class Tenure : std::uint32_t { none, movable, pinned };

template <Real S>
class SlotTable {
  public:
    SlotTable(std::uint32_t capacity, const Allocator& allocator)
        : seats_(capacity, allocator),
          holders_(capacity, allocator),
          offsets_(lesser(capacity, offset_limit), allocator) {}

    [[nodiscard]] bool whole() const { return seats_.whole() && holders_.whole() && offsets_.whole(); }
    /// `unseated` until the next `close_up` for a follower that has been added to a full table.
    [[nodiscard]] std::uint32_t slot_of(std::uint32_t follower) const { return seats_[follower].slot; }
    static constexpr std::uint32_t unseated = 0xFFFFFF;
    /// Slots from here up hold nobody, or only pinned followers.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] std::uint32_t holder(std::uint32_t slot) const { return holders_[slot].follower; }
    /// True if followers or the formation have changed since `close_up`.
    [[nodiscard]] bool changed() const { return changed_; }

    /// The slot is given by the next `close_up` if none is free at the end.
    void add(std::uint32_t follower) {
        while (end_ < holders_.size() && holder(end_) != no_index) {
            ++end_;
        }
        seats_[follower] = Seat{unseated, Tenure::movable};
        if (end_ < holders_.size()) {
            give(end_++, follower);
        } else {
            gaps_ = true;
        }
        changed_ = true;
    }

    void remove(std::uint32_t follower) {
        vacate(follower);
        seats_[follower] = Seat{};
    }

    Result pin(std::uint32_t follower, std::uint32_t slot) {
        if (slot >= holders_.size()) {
            return Result::no_such_slot;
        }
        const std::uint32_t other = holder(slot);
        if (other != no_index && other != follower && seats_[other].tenure == Tenure::pinned) {
            return Result::slot_taken;
        }
        const std::uint32_t vacated = seats_[follower].slot;
        vacate(follower);
        if (other != no_index && other != follower) {
            vacate(other);
            if (vacated != unseated) {
                give(vacated, other);
                end_ = greater(end_, vacated + 1);
            }
        }
        give(slot, follower);
        seats_[follower].tenure = Tenure::pinned;
        return Result::ok;
    }

    void unpin(std::uint32_t follower) {
        seats_[follower].tenure = Tenure::movable;
        end_ = slot_of(follower) == unseated ? end_ : greater(end_, slot_of(follower) + 1);
        gaps_ = changed_ = true;
    }

    [[nodiscard]] bool may_swap(std::uint32_t a, std::uint32_t b) const {
        return b != no_index && a != b && seats_[a].tenure == Tenure::movable && seats_[b].tenure == Tenure::movable;
    }

    void swap(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t slot = seats_[a].slot;
        give(seats_[b].slot, a);
        give(slot, b);
    }

    /// Moves everyone who is not pinned up into the gaps, keeping their order. Followers are below `follower_end`.
    void close_up(std::uint32_t follower_end) {
        changed_ = false;
        if (!gaps_) {
            return;
        }
        gaps_ = false;
        std::uint32_t free = 0;
        const auto seat_next = [&](std::uint32_t follower) {
            while (holder(free) != no_index) {
                ++free;
            }
            give(free++, follower);
        };
        for (std::uint32_t slot = 0; slot < end_; ++slot) {
            if (const std::uint32_t follower = holder(slot);
                follower != no_index && seats_[follower].tenure == Tenure::movable) {
                holders_[slot] = {};
                seat_next(follower);
            }
        }
        for (std::uint32_t follower = 0; follower < follower_end; ++follower) {
            if (seats_[follower].tenure == Tenure::movable && seats_[follower].slot == unseated) {
                seat_next(follower);
            }
        }
        while (free < holders_.size() && holder(free) != no_index) {
            ++free;
        }
        end_ = free;
    }

    RETINUE_RARE Result set_offsets(std::span<const Offset<S>> offsets) {
        if (offsets.size() > offsets_.size()) {
            return Result::too_many_offsets;
        }
        for (const Offset<S>& offset : offsets) {
            if (!usable(offset.back) || !usable(offset.side)) {
                return Result::bad_value;
            }
        }
        for (offset_count_ = 0; offset_count_ < offsets.size(); ++offset_count_) {
            offsets_[offset_count_] = offsets[offset_count_];
        }
        return Result::ok;
    }

    void note_new_shape() { changed_ = true; }

    /// Slots beyond the game's own offsets are those of a cluster.
    [[nodiscard]] RETINUE_INLINE Place<S> place(std::uint32_t slot, const Tuning<S>& tuning) const {
        if (tuning.config.formation == Formation::custom && slot < offset_count_) {
            return {offsets_[slot], Anchoring::exact};
        }
        return place_in(tuning.config.formation, slot, end_, tuning);
    }

    /// How far from the trail the formation wants proved ground.
    [[nodiscard]] RETINUE_RARE S reach(const Tuning<S>& tuning) const {
        const S r = tuning.radius;
        S reach = clamped(4 + root(static_cast<S>(end_)) * S(1.4), S(7), S(56)) * r;
        const std::uint32_t first_slots =
            tuning.config.formation == Formation::custom ? offset_count_ : lesser(end_, rank_width);
        for (std::uint32_t slot = 0; slot < first_slots; ++slot) {
            const Place<S> at = place(slot, tuning);
            const S extent = greater(greater(std::fabs(at.offset.side), -at.offset.back) + tuning.footprint_spacing,
                                     lesser(at.offset.back, 16 * r));
            reach = at.anchoring == Anchoring::floating ? reach : greater(reach, extent + 2 * r);
        }
        reach += tuning.config.formation == Formation::ring && end_ > rank_width ? reach : 0;
        return lesser(reach, 64 * r);
    }

  private:
    struct Seat {
        std::uint32_t slot : 24 = unseated;
        Tenure tenure : 8 = Tenure::none;
    };

    struct Holder {
        std::uint32_t follower = no_index;
    };

    void give(std::uint32_t slot, std::uint32_t follower) {
        holders_[slot].follower = follower;
        seats_[follower].slot = slot & unseated;
    }

    void vacate(std::uint32_t follower) {
        if (seats_[follower].slot != unseated) {
            holders_[seats_[follower].slot] = {};
        }
        seats_[follower].slot = unseated;
        gaps_ = changed_ = true;
    }

    Buffer<Seat> seats_;
    Buffer<Holder> holders_;
    Buffer<Offset<S>> offsets_;
    std::uint32_t offset_count_ = 0;
    std::uint32_t end_ = 0;
    bool gaps_ = false;
    bool changed_ = true;
};

}  // namespace detail
}  // namespace retinue
