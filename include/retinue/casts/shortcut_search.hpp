// The budgeted, incremental search for shortcuts between footprints.
#pragma once

#include <cstdint>

#include "../trail/routes.hpp"
#include "cast.hpp"

namespace retinue {

/// A cursor goes round the footprints from oldest to newest, and from each casts to destinations it has not tried.
/// It keeps its place between updates. With `Shortcuts::worthwhile` it serves only routes kept in the ring.
template <Real S>
class ShortcutSearch {
  public:
    explicit ShortcutSearch(const FootprintRing<S>& ring, const Allocator& allocator = {})
        : row_words_((ring.capacity() + 31U) / 32U),
          rows_(ring.capacity(), allocator),
          tried_(std::size_t{ring.capacity()} * row_words_, allocator) {}

    /// False if the allocator failed, in which case nothing else may be called.
    [[nodiscard]] bool whole() const { return rows_.whole() && tried_.whole(); }

    /// One update's search, with at most `budget` calls of `can_walk`. Returns how many it made.
    template <PointCallback<S> CanWalk>
    std::uint32_t run(FootprintRing<S>& ring, const Tuning<S>& tuning, S dt, std::uint32_t budget, CanWalk&& can_walk) {
        begin_update(tuning, dt);
        std::uint32_t used = 0;
        for (Cast<S> cast; used < budget && has_work(ring) && propose(ring, tuning, cast); ++used) {
            receive(ring, tuning, cast, can_walk(cast.from, cast.to, cast.radius) ? Verdict::clear : Verdict::blocked);
        }
        return used;
    }

    /// With `has_work`, `propose` and `receive`: the steps of `run`, for engines that answer later.
    void begin_update(const Tuning<S>& tuning, S dt) {
        bool due = tuning.config.shortcuts != Shortcuts::off;
        if (tuning.config.search_interval > 0) {
            waited_ += dt > 0 ? dt : 0;
            due = due && waited_ + dt / 2 >= tuning.config.search_interval;
            waited_ = due ? 0 : waited_;
        }
        // Pairs that need no cast cost time too, so the default search looks at only so many.
        const std::int32_t pairs = tuning.config.shortcuts == Shortcuts::worthwhile ? 256 : 0x7FFFFFFF;
        effort_ = due ? pairs : 0;
    }

    [[nodiscard]] bool has_work(const FootprintRing<S>& ring) const {
        return effort_ > 0 && finished_version_ != ring.version();
    }

    /// Fills in the next cast to make, or returns false if there is none in this update.
    bool propose(FootprintRing<S>& ring, const Tuning<S>& tuning, Cast<S>& cast) {
        while (has_work(ring) && ring.size() > 0) {
            const Footprint<S>* source = ring.find(cursor_);
            if (source == nullptr || source == ring.newest()) {
                if (lap_version_ == ring.version()) {
                    finished_version_ = lap_version_;
                    return false;
                }
                lap_version_ = ring.version();
                source = first_source(ring, tuning);
                last_destination_ = {};
            }
            const Footprint<S>* destination = pick(ring, tuning, *source);
            const bool stays = destination != nullptr && ++from_source_ < tuning.config.casts_per_source;
            cursor_ = stays || source == ring.newest() ? source->id : ring.newer(*source)->id;
            from_source_ = stays ? from_source_ : 0;
            last_destination_ = stays ? destination->id : FootprintId{};
            if (destination == nullptr) {
                continue;
            }
            lap_version_ = 0;
            cast = {source->position, destination->position, tuning.shortcut_radius, detail::no_index,
                    source->id,       destination->id,       Purpose::shortcut};
            mark(*source, *destination, Verdict::blocked);
            if (!settle_without_cast(ring, tuning, cast)) {
                return true;
            }
        }
        return false;
    }

    void receive(FootprintRing<S>& ring, const Tuning<S>& tuning, const Cast<S>& cast, Verdict verdict) {
        const Footprint<S>* source = ring.find(cast.source);
        const Footprint<S>* destination = ring.find(cast.destination);
        if (source == nullptr || destination == nullptr || verdict == Verdict::blocked) {
            return;
        }
        if (verdict == Verdict::clear) {
            adopt(ring, tuning, *source, {destination->id, detail::distance(cast.from, cast.to)});
        } else {
            mark(*source, *destination, verdict);
            ring.touch();
        }
    }

    /// Forgets which casts failed, after the world has changed.
    RETINUE_RARE void forget_failures(FootprintRing<S>& ring) {
        rows_.reset();
        ring.touch();
    }

  private:
    struct Row {
        /// The footprint that this row's bits belong to.
        std::uint32_t number = 0;
        /// The version of the ring in which it last had nothing to try.
        std::uint32_t finished_version = 0;
    };

    const Footprint<S>* first_source(const FootprintRing<S>& ring, const Tuning<S>& tuning) {
        if (tuning.config.shortcuts != Shortcuts::worthwhile) {
            return ring.oldest();
        }
        const Footprint<S>* source = ring.newest();
        while (ring.older(*source) != nullptr && ring.in_use(*ring.older(*source))) {
            source = ring.older(*source);
        }
        return source;
    }

    const Footprint<S>* pick(const FootprintRing<S>& ring, const Tuning<S>& tuning, const Footprint<S>& source) {
        Row& row = rows_[source.id.index()];
        --effort_;
        if (row.finished_version == ring.version()) {
            return nullptr;
        }
        const Footprint<S>* found = tuning.config.shortcuts == Shortcuts::worthwhile
                                        ? pick_worthwhile(ring, tuning, source)
                                        : pick_in_order(ring, tuning, source);
        row.finished_version = found == nullptr && !last_destination_ ? ring.version() : 0;
        return found;
    }

    /// The newest or oldest untried destination beyond the successor and the present shortcut.
    RETINUE_RARE const Footprint<S>* pick_in_order(const FootprintRing<S>& ring, const Tuning<S>& tuning,
                                                   const Footprint<S>& source) {
        const Footprint<S>* found = nullptr;
        const Footprint<S>* const reached = ring.next(source);
        for (const Footprint<S>* to = ring.newest(); to != reached && to != &source; to = ring.older(*to)) {
            if (!tried(source, *to)) {
                found = to;
                if (tuning.config.shortcuts == Shortcuts::newest_first) {
                    break;
                }
            }
        }
        return found;
    }

    /// The newest untried destination that would shorten the route from `source` noticeably.
    const Footprint<S>* pick_worthwhile(const FootprintRing<S>& ring, const Tuning<S>& tuning,
                                        const Footprint<S>& source) {
        if (!ring.of_interest(source)) {
            return nullptr;
        }
        const S far_back = detail::lesser(detail::route_length(source, ring), tuning.cast_range) *
                           (ring.kept(source) ? S(0.005) : S(0.02));
        const double to_beat = source.progress + static_cast<double>(tuning.radius + far_back);
        const Footprint<S>* to = ring.find(last_destination_);
        for (to = to != nullptr ? to : ring.newest(); to != &source; to = ring.older(*to)) {
            --effort_;
            const auto reach = static_cast<S>(detail::clamped(to->progress - to_beat, 0.0, double{tuning.cast_range}));
            if (detail::distance2(source.position, to->position) < reach * reach && !tried(source, *to)) {
                return to;
            }
        }
        return nullptr;
    }

    /// True if the two footprints coincide, or a way through their proved ground is nearly as short as a line.
    RETINUE_RARE bool settle_without_cast(FootprintRing<S>& ring, const Tuning<S>& tuning, const Cast<S>& cast) {
        if (const Verdict verdict = cast.obvious(tuning); verdict != Verdict::unanswered) {
            receive(ring, tuning, cast, verdict);
            return true;
        }
        const Footprint<S>& source = *ring.find(cast.source);
        const Box<S> shared = detail::portal(source, *ring.find(cast.destination), tuning);
        if (shared.empty()) {
            return false;
        }
        const Point<S> middle = detail::between(cast.from, cast.to, S(0.5));
        const Point<S> via{shared.closest_to(middle.flat), middle.height};
        const S length = detail::distance(cast.from, via) + detail::distance(via, cast.to);
        adopt(ring, tuning, source, {cast.destination, length, LinkTag::jump, Passage::unproved});
        return length < detail::distance(cast.from, cast.to) + tuning.radius;
    }

    RETINUE_RARE void adopt(FootprintRing<S>& ring, const Tuning<S>& tuning, const Footprint<S>& source,
                            const Way<S>& way) {
        const Footprint<S>& destination = *ring.find(way.to);
        const bool worthwhile = tuning.config.shortcuts == Shortcuts::worthwhile;
        const bool better =
            worthwhile ? detail::progress_by(way, ring, tuning) > source.progress
                       : ring.find(source.shortcut.to) == nullptr || ring.next(source)->rank < destination.rank;
        if (!better) {
            return;
        }
        if (worthwhile && way.passage == Passage::open) {
            // A shortcut that is bettered now may be the best again later.
            mark(source, destination, Verdict::clear);
        }
        ring.edit(source).shortcut = way;
        detail::reprice(ring, tuning, worthwhile ? detail::Extent::in_use : detail::Extent::whole_ring);
    }

    /// A pair's bit is in the row of whichever footprint was laid later, so reusing storage clears only one row.
    std::uint32_t& word_of(const Footprint<S>& a, const Footprint<S>& b, std::uint32_t& bit) {
        const FootprintId later = a.id.number() > b.id.number() ? a.id : b.id;
        const FootprintId earlier = later == a.id ? b.id : a.id;
        const std::size_t first = std::size_t{later.index()} * row_words_;
        if (Row& row = rows_[later.index()]; row.number != static_cast<std::uint32_t>(later.number())) {
            row.number = static_cast<std::uint32_t>(later.number());
            std::memset(&tried_[first], 0, row_words_ * sizeof(std::uint32_t));
        }
        bit = 1U << (earlier.index() % 32U);
        return tried_[first + earlier.index() / 32U];
    }

    bool tried(const Footprint<S>& a, const Footprint<S>& b) {
        std::uint32_t bit = 0;
        const std::uint32_t word = word_of(a, b, bit);
        return (word & bit) != 0;
    }

    /// Only a blocked pair is remembered as tried.
    void mark(const Footprint<S>& a, const Footprint<S>& b, Verdict verdict) {
        std::uint32_t bit = 0;
        std::uint32_t& word = word_of(a, b, bit);
        word = verdict == Verdict::blocked ? word | bit : word & ~bit;
    }

    std::uint32_t row_words_;
    detail::Buffer<Row> rows_;
    detail::Buffer<std::uint32_t> tried_;
    FootprintId cursor_;
    /// Where the look down the ring from the source at the cursor has got to.
    FootprintId last_destination_;
    std::uint32_t from_source_ = 0;
    /// The ring's version when this lap began, or 0 once the lap has found work.
    std::uint32_t lap_version_ = 0;
    std::uint32_t finished_version_ = 0;
    std::int32_t effort_ = 0;
    S waited_ = 0;
};

}  // namespace retinue
