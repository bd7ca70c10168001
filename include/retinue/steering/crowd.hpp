// A snapshot of the followers, sorted by cell, in which each one's neighbours are three short runs.
#pragma once

#include <bit>
#include <cstdint>

#include "../core/index_set.hpp"
#include "bodies.hpp"

namespace retinue::detail {

/// Places in a `Crowd`, from `first` up to `last`.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// The grid wraps, so its memory depends on the number of followers and not on the size of the world.
template <Real S>
class Crowd {
  public:
    /// One array of each, with a lane's worth of padding, indexed by place.
    enum Column : std::uint8_t { x, y, height, elbow_room, way_x, way_y, speed, column_count };

    Crowd(std::uint32_t capacity, const Allocator& allocator)
        : stride_(capacity + lanes),
          columns_(std::size_t{stride_} * column_count, allocator),
          starts_(capacity > few ? cells_for(capacity) + 1 : 0, allocator),
          followers_(capacity, allocator) {}

    [[nodiscard]] bool whole() const { return columns_.whole() && starts_.whole() && followers_.whole(); }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] const S* column(Column which) const { return &columns_[std::size_t{stride_} * which]; }
    [[nodiscard]] std::uint32_t follower(std::uint32_t place) const { return followers_[place]; }

    /// Some follower that was close to `p`, a different one for each `variety`; or `no_index`.
    [[nodiscard]] std::uint32_t someone_near(Flat<S> p, std::uint32_t variety) const {
        const std::uint32_t place = cells_ == 0 ? variety % few : starts_[cell_of(p)] + variety % 4 - 1;
        return place < size_ ? followers_[place] : no_index;
    }

    /// Takes the snapshot of the bodies below `end`. Absent ones must be far above everyone.
    RETINUE_INLINE void gather(const Bodies<S>& bodies, std::uint32_t end, const Tuning<S>& tuning) {
        size_ = end;
        cells_ = 0;
        if (end > few) {
            sort(bodies, tuning);
        }
        const S most_room = cells_ == 0 ? endless<S> : S(0.55) / per_cell_;
        S* const out = &columns_[0];
        const std::size_t stride = stride_;
        for (std::uint32_t i = 0; i < end; ++i) {
            const Flat<S> soon = ahead(bodies, i, tuning);
            const std::uint32_t place = cells_ == 0 ? i : --starts_[cell_of(soon)];
            const Point<S> p = bodies.position(i);
            const Flat<S> direction = bodies.intent(i).direction;
            followers_[place] = i;
            out[stride * x + place] = soon.x;
            out[stride * y + place] = soon.y;
            out[stride * height + place] = p.height;
            out[stride * elbow_room + place] = lesser(bodies.intent(i).elbow_room, most_room);
            out[stride * way_x + place] = direction.x;
            out[stride * way_y + place] = direction.y;
            out[stride * speed + place] = bodies.gait(i).along;
        }
    }

    /// Calls `visit` with each run that holds neighbours of the follower at `place`.
    template <std::invocable<Run> Visit>
    RETINUE_INLINE void around(std::uint32_t place, Visit visit) const {
        constexpr std::uint32_t most_per_row = 3 * lanes;
        const std::uint32_t own = cells_ == 0 ? 0 : cell_of({column(x)[place], column(y)[place]});
        for (std::uint32_t row = 0; row < (cells_ == 0 ? 1U : 3U); ++row) {
            Run run{0, size_};
            if (cells_ != 0) {
                const std::uint32_t cell = (own + (row - 1) * row_) & (cells_ - 1);
                run = {starts_[cell - (cell > 0 ? 1U : 0U)], starts_[lesser(cell + 2, cells_)]};
            }
            if (const std::uint32_t count = run.last - run.first; count > most_per_row) {
                // Of an overfull row it takes a part, which varies from one snapshot to the next.
                run.first += (place + turn_) % (count - most_per_row + 1);
                run.last = run.first + most_per_row;
            }
            visit(run);
        }
    }

  private:
    /// Up to this many followers are simply all compared.
    static constexpr std::uint32_t few = 3 * lanes;

    /// Where a body will be by the time that a change of gait takes effect.
    RETINUE_INLINE static Flat<S> ahead(const Bodies<S>& bodies, std::uint32_t i, const Tuning<S>& tuning) {
        return bodies.flat(i) + bodies.velocity(i) * (tuning.config.response_time * S(0.657));
    }

    static std::uint32_t cells_for(std::uint32_t followers) {
        return greater(followers > 128 ? 256U : 128U, std::bit_ceil(followers / 2 + 1));
    }

    [[nodiscard]] RETINUE_INLINE std::uint32_t cell_of(Flat<S> p) const {
        const auto whole_cells = [](S cells) {
            return static_cast<std::uint32_t>(static_cast<std::int64_t>(static_cast<double>(cells) + 0x1p40));
        };
        return (whole_cells(p.y * per_cell_) * row_ + whole_cells(p.x * per_cell_)) & (cells_ - 1);
    }

    /// Leaves the end of each cell in `starts_`.
    void sort(const Bodies<S>& bodies, const Tuning<S>& tuning) {
        cells_ = cells_for(size_);
        row_ = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(cells_)) * 1.118) | 1U;
        per_cell_ = 1 / (cell_radii_ * tuning.radius);
        turn_ += 7;
        std::memset(&starts_[0], 0, (cells_ + 1) * sizeof(std::uint32_t));
        std::uint64_t sharing = 0;
        for (std::uint32_t i = 0; i < size_; ++i) {
            sharing += starts_[cell_of(ahead(bodies, i, tuning))]++;
        }
        for (std::uint32_t cell = 1; cell <= cells_; ++cell) {
            starts_[cell] += starts_[cell - 1];
        }
        // Cells shrink as a crowd packs, which keeps the nearest neighbours among the few that are looked at.
        cell_radii_ = clamped(cell_radii_ * (sharing > size_ ? S(0.9) : S(1.05)), S(1.3), S(3));
    }

    std::uint32_t stride_;
    Buffer<S> columns_;
    Buffer<std::uint32_t> starts_;
    Buffer<std::uint32_t> followers_;

    std::uint32_t size_ = 0;
    /// 0 while there are too few followers to sort.
    std::uint32_t cells_ = 0;
    std::uint32_t row_ = 0;
    std::uint32_t turn_ = 0;
    S cell_radii_ = 3;
    S per_cell_ = 1;
};

}  // namespace retinue::detail
