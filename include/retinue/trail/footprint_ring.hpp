// The footprint ring buffer: storage, order and eviction.
#pragma once

#include <cstdint>

#include "../core/buffer.hpp"
#include "../core/compiler.hpp"
#include "../core/config.hpp"
#include "footprint.hpp"

namespace retinue {

/// How hard the default search works on a kept route.
enum class Interest : std::uint8_t {
    keen,  ///< It tries every footprint from the route's start on, in case one off the route is better.
    idle,  ///< It tries only the route's own.
};

/// A fixed number of footprints, from oldest to newest. Every way leads to a later one, so routes cannot loop.
/// When the ring is full, a new footprint replaces the oldest that no kept route needs, or else the oldest.
template <Real S>
class FootprintRing {
  public:
    using Print = Footprint<S>;

    /// `capacity` is brought into the range from 3 to `footprint_limit`.
    explicit FootprintRing(std::uint32_t capacity, const Allocator& allocator = {})
        : prints_(detail::clamped(capacity, 3U, footprint_limit), allocator) {}

    /// False if the allocator failed, in which case nothing else may be called.
    [[nodiscard]] bool whole() const { return prints_.whole(); }
    [[nodiscard]] std::uint32_t capacity() const { return static_cast<std::uint32_t>(prints_.size()); }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    /// Changes whenever a footprint is added or a route's length changes.
    [[nodiscard]] std::uint32_t version() const { return version_; }

    /// Each of these is null if there is no such footprint.
    [[nodiscard]] const Print* find(FootprintId id) const {
        return id.index() < size_ && prints_[id.index()].id == id ? &prints_[id.index()] : nullptr;
    }
    [[nodiscard]] const Print* oldest() const { return at(oldest_); }
    [[nodiscard]] const Print* newest() const { return at(newest_); }
    [[nodiscard]] const Print* older(const Print& print) const { return at(print.older); }
    [[nodiscard]] const Print* newer(const Print& print) const { return at(print.newer); }
    /// The footprint stored at `index`; every index below `size()` holds one.
    [[nodiscard]] const Print* at(std::uint32_t index) const { return index < size_ ? &prints_[index] : nullptr; }

    /// The way that a route takes from `print`: its shortcut if it has one, else the way the leader went.
    [[nodiscard]] const Way<S>& way_from(const Print& print) const {
        return find(print.shortcut.to) != nullptr ? print.shortcut : print.onward;
    }
    [[nodiscard]] const Print* next(const Print& print) const { return find(way_from(print).to); }

    /// Write access to a footprint of this ring.
    Print& edit(const Print& print) { return prints_[print.id.index()]; }

    /// Adds the newest footprint. `arrival` says how it is reached from the one before, and any cost beyond its length.
    Print& push(Point<S> position, double time, Way<S> arrival = {}) {
        const Print* victim = size_ < capacity() ? nullptr : spare();
        Print& print = claim(size_ < capacity() || victim != nullptr ? victim : oldest(), position, time);
        print.rank = static_cast<std::uint32_t>(print.id.number());
        if (newest_ != none) {
            Print& before = prints_[newest_];
            const S length = detail::distance(before.position, position);
            before.onward = {print.id, arrival.cost + length, arrival.tag, arrival.passage};
            print.progress = before.progress + static_cast<double>(before.onward.cost);
            print.odometer = before.odometer + static_cast<double>(length);
            print.kept_in = before.kept_in;
        }
        link(print, newest_, none);
        return print;
    }

    /// Adds a kept footprint off the trail, with a way to `to`. Null if every footprint is needed.
    RETINUE_RARE Print* branch(Point<S> position, double time, const Print& to, Passage passage) {
        keep(to.id);
        const Print* victim = size_ < capacity() ? nullptr : spare();
        if (size_ == capacity() && victim == nullptr) {
            return nullptr;
        }
        Print& print = claim(victim, position, time);
        print.rank = to.rank;
        print.onward = {to.id, detail::distance(position, to.position), LinkTag::jump, passage};
        print.progress = to.progress - static_cast<double>(print.onward.cost);
        const Print* first = &to;
        while (older(*first) != nullptr && older(*first)->rank == to.rank) {
            first = older(*first);
        }
        link(print, first->older, first->id.index());
        keep(print.id);
        return &print;
    }

    /// How many more branches there is room for.
    [[nodiscard]] RETINUE_RARE std::uint32_t spare_count() const {
        std::uint32_t count = capacity();
        for (std::uint32_t i = 0; i < size_; ++i) {
            count -= kept(prints_[i]) || i == newest_ ? 1U : 0U;
        }
        return count;
    }

    /// Forgets every footprint. Ids go on increasing.
    void clear() {
        size_ = 0;
        oldest_ = newest_ = none;
        release_all();
        ++version_;
    }

    /// Protects the route from `id` to the newest footprint from eviction, and marks it as worth shortening.
    RETINUE_SHARED void keep(FootprintId id, Interest interest = Interest::keen) {
        if (const Print* start = find(id); start != nullptr && interest == Interest::keen) {
            first_keen_rank_ = detail::lesser(first_keen_rank_, start->rank);
        }
        for (const Print* print = find(id); print != nullptr && !kept(*print); print = next(*print)) {
            edit(*print).kept_in = keeping_;
            version_ += print->rank < first_kept_rank_ ? 1U : 0U;
            first_kept_rank_ = detail::lesser(first_kept_rank_, print->rank);
        }
    }

    void release_all() {
        ++keeping_;
        first_kept_rank_ = first_keen_rank_ = 0xFFFFFFFFU;
    }

    [[nodiscard]] bool kept(const Print& print) const { return print.kept_in == keeping_; }
    /// True if `print` is no older than the start of some kept route.
    [[nodiscard]] bool in_use(const Print& print) const { return print.rank >= first_kept_rank_; }

    /// True if shortcuts from `print` may be of use to someone.
    [[nodiscard]] bool of_interest(const Print& print) const { return print.rank >= first_keen_rank_ || kept(print); }

    /// Adds `by` to every position.
    RETINUE_RARE void shift(Point<S> by) {
        for (std::uint32_t i = 0; i < size_; ++i) {
            prints_[i].position.shift(by);
            prints_[i].ground.shift(by.flat);
            prints_[i].ground_height += by.height;
        }
    }

    /// Call after editing ways or `progress`.
    void touch() { ++version_; }

    /// Asks for the ground round `print` to be measured, if it has not been.
    void want_survey(const Print& print) {
        if (print.surveyed == Surveyed::no) {
            edit(print).surveyed = Surveyed::wanted;
            survey_wanted_ = true;
        }
    }

    [[nodiscard]] bool survey_wanted() const { return survey_wanted_; }

    /// The newest footprint whose survey is wanted, or null.
    RETINUE_RARE Print* take_wanted_survey() {
        for (const Print* print = newest(); print != nullptr; print = older(*print)) {
            if (print->surveyed == Surveyed::wanted) {
                return &edit(*print);
            }
        }
        survey_wanted_ = false;
        return nullptr;
    }

  private:
    static constexpr std::uint16_t none = 0xFFFF;

    [[nodiscard]] const Print* spare() const {
        const Print* print = oldest();
        while (print != newest() && kept(*print)) {
            print = newer(*print);
        }
        return print != newest() ? print : nullptr;
    }

    /// Makes an unlinked footprint in the place of `victim`, or in unused storage if that is null.
    Print& claim(const Print* victim, Point<S> position, double time) {
        const auto index = victim != nullptr ? victim->id.index() : static_cast<std::uint16_t>(size_++);
        if (victim != nullptr) {
            (victim->older != none ? prints_[victim->older].newer : oldest_) = victim->newer;
            (victim->newer != none ? prints_[victim->newer].older : newest_) = victim->older;
        }
        Print& print = prints_[index] = {};
        print.id = {++laid_, index};
        print.time = time;
        print.position = position;
        print.ground = Box<S>::around(position.flat);
        print.ground_height = position.height;
        ++version_;
        return print;
    }

    void link(Print& print, std::uint16_t before, std::uint16_t after) {
        print.older = before;
        print.newer = after;
        (before != none ? prints_[before].newer : oldest_) = print.id.index();
        (after != none ? prints_[after].older : newest_) = print.id.index();
    }

    detail::Buffer<Print> prints_;
    std::uint64_t laid_ = 0;
    std::uint32_t size_ = 0;
    std::uint32_t version_ = 1;
    std::uint32_t keeping_ = 1;
    std::uint32_t first_kept_rank_ = 0xFFFFFFFFU;
    std::uint32_t first_keen_rank_ = 0xFFFFFFFFU;
    std::uint16_t oldest_ = none;
    std::uint16_t newest_ = none;
    bool survey_wanted_ = false;
};

}  // namespace retinue
