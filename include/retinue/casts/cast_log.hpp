// The casts that have been handed to the engine: this update's, and those still unanswered.
#pragma once

#include "../core/result.hpp"
#include "cast.hpp"

namespace retinue {

/// Names a deferred cast until it is answered or given up.
enum class CastId : std::uint64_t {};

namespace detail {

template <Real S>
struct LoggedCast {
    Cast<S> cast;
    CastId id{};
    /// Seconds for which the engine has owed an answer.
    S age = 0;
    /// `unanswered` while the engine owes one.
    Verdict verdict = Verdict::blocked;
};

template <Real S>
class CastLog {
  public:
    using Entry = LoggedCast<S>;

    /// Room for every cast of several updates, so that answers can be that late without slowing anything.
    CastLog(std::uint32_t casts_per_update, const Allocator& allocator)
        : entries_(greater(32U, 4 * casts_per_update), allocator), fresh_(entries_.size(), allocator) {}

    [[nodiscard]] bool whole() const { return entries_.whole() && fresh_.whole(); }
    [[nodiscard]] std::uint32_t capacity() const { return static_cast<std::uint32_t>(fresh_.size()); }
    [[nodiscard]] std::uint32_t owed() const { return owed_; }
    /// The casts of this update.
    [[nodiscard]] std::uint32_t fresh_count() const { return lesser(fresh_count_, capacity()); }
    [[nodiscard]] const Entry& fresh(std::uint32_t i) const { return entries_[fresh_[i]]; }
    Entry& operator[](std::uint32_t i) { return entries_[i]; }

    void begin_update() { fresh_count_ = 0; }

    /// An entry to fill in, or null if all are owed.
    Entry* blank() {
        if (owed_ == capacity()) {
            return nullptr;
        }
        next_ = owed_ == 0 && fresh_count_ == 0 ? 0 : next_;
        while (next_ >= capacity() || entries_[next_].verdict == Verdict::unanswered) {
            next_ = next_ >= capacity() ? 0 : next_ + 1;
        }
        return &entries_[next_];
    }

    /// Records that the entry from `blank` has gone to the engine.
    void issue(Entry& entry) {
        entry.id = static_cast<CastId>(++issued_ << 16U | next_);
        entry.age = 0;
        entry.verdict = Verdict::unanswered;
        ++owed_;
        fresh_[lesser(fresh_count_++, capacity() - 1)] = static_cast<std::uint16_t>(next_++);
    }

    void close(Entry& entry, Verdict verdict) {
        entry.verdict = verdict == Verdict::clear ? Verdict::clear : Verdict::blocked;
        --owed_;
    }

    /// Finds the entry that is waiting for `id`.
    Result find(CastId id, Entry*& entry) {
        const auto bits = static_cast<std::uint64_t>(id);
        const auto index = static_cast<std::uint16_t>(bits);
        if (bits >> 16U == 0 || bits >> 16U > issued_ || index >= capacity()) {
            return Result::unknown_cast;
        }
        entry = &entries_[index];
        return entry->id == id && entry->verdict == Verdict::unanswered ? Result::ok : Result::expired_cast;
    }

  private:
    Buffer<Entry> entries_;
    Buffer<std::uint16_t> fresh_;
    std::uint64_t issued_ = 0;
    std::uint32_t next_ = 0;
    std::uint32_t owed_ = 0;
    std::uint32_t fresh_count_ = 0;
};

}  // namespace detail
}  // namespace retinue
