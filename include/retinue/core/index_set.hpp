// A set of small integers that are served in turn.
#pragma once

#include <bit>
#include <cstdint>

#include "buffer.hpp"

namespace retinue::detail {

/// Stands for "no element" wherever an array index is expected.
inline constexpr std::uint32_t no_index = 0xFFFFFFFFU;

/// Hands out its members round-robin, so that each is served before any is served twice.
class IndexSet {
  public:
    IndexSet(std::uint32_t capacity, const Allocator& allocator) : words_((capacity + 63U) / 64U, allocator) {}

    [[nodiscard]] bool whole() const { return words_.whole(); }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::uint32_t size() const { return count_; }
    [[nodiscard]] bool contains(std::uint32_t index) const { return (words_[index / 64] & bit(index)) != 0; }

    void insert(std::uint32_t index) {
        count_ += contains(index) ? 0U : 1U;
        words_[index / 64] |= bit(index);
    }

    void erase(std::uint32_t index) {
        count_ -= contains(index) ? 1U : 0U;
        words_[index / 64] &= ~bit(index);
    }

    /// The member whose turn it is. The set must not be empty.
    [[nodiscard]] std::uint32_t front() const {
        std::size_t word = turn_ / 64 < words_.size() ? turn_ / 64 : 0;
        std::uint64_t bits = words_[word] & ~(bit(turn_) - 1);
        while (bits == 0) {
            word = word + 1 < words_.size() ? word + 1 : 0;
            bits = words_[word];
        }
        return static_cast<std::uint32_t>(word * 64) + static_cast<std::uint32_t>(std::countr_zero(bits));
    }

    /// Removes and returns `front()`.
    std::uint32_t pop() {
        const std::uint32_t index = front();
        erase(index);
        turn_ = index + 1;
        return index;
    }

  private:
    static constexpr std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << (index % 64); }

    Buffer<std::uint64_t> words_;
    std::uint32_t count_ = 0;
    std::uint32_t turn_ = 0;
};

}  // namespace retinue::detail
