// Finds the followers near a follower, at a bounded cost.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "bodies.hpp"

namespace retinue::detail {

/// Up to `most` followers that are close to one, on its floor.
struct Neighbours {
    static constexpr std::uint32_t most = 32;

    std::array<std::uint32_t, most> index;
    std::uint32_t count = 0;
};

/// Followers sorted by cell of a wrapping grid. It is rebuilt once per decision interval, and queried with each
/// follower's cell at that time: neighbours move much alike, so they stay neighbours.
template <Real S>
class NeighbourGrid {
  public:
    /// Up to this many followers are simply all compared.
    static constexpr std::uint32_t few = 16;

    NeighbourGrid(std::uint32_t capacity, const Allocator& allocator)
        : starts_(capacity > few ? cells_for(capacity) + 2 : 0, allocator),
          sorted_(capacity > few ? capacity : 0, allocator),
          cell_of_(capacity > few ? capacity : 0, allocator) {}

    [[nodiscard]] bool whole() const { return starts_.whole() && sorted_.whole() && cell_of_.whole(); }

    /// Call once per update. `present(i)` says which followers below `end` count.
    template <std::invocable<std::uint32_t> Present>
    void refresh(const Bodies<S>& bodies, std::uint32_t end, const Tuning<S>& tuning, S dt, Present present) {
        age_ += dt;
        if (end <= few || (end <= end_ && age_ + dt / 2 < tuning.config.decision_interval)) {
            end_ = end <= few ? 0 : end_;
            return;
        }
        age_ = 0;
        end_ = end;
        cells_ = cells_for(end);
        row_ = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(cells_)) * 1.618) | 1U;
        std::memset(&starts_[0], 0, (cells_ + 2) * sizeof(std::uint32_t));
        const S per_cell = 1 / (cell_radii_ * tuning.radius);
        const auto whole_cells = [&](S at) {
            return static_cast<std::uint32_t>(static_cast<std::int64_t>(static_cast<double>(at * per_cell) + 0x1p40));
        };
        std::uint64_t sharing = 0;
        for (std::uint32_t i = 0; i < end; ++i) {
            const Flat<S> p = bodies.flat(i);
            const std::uint32_t cell = (whole_cells(p.y) * row_ + whole_cells(p.x)) & (cells_ - 1);
            cell_of_[i] = present(i) ? cell : cells_;
            sharing += starts_[cell_of_[i]]++ * (cell_of_[i] == cell ? 1U : 0U);
        }
        for (std::uint32_t cell = 1; cell <= cells_ + 1; ++cell) {
            starts_[cell] += starts_[cell - 1];
        }
        for (std::uint32_t i = end; i-- > 0;) {
            sorted_[--starts_[cell_of_[i]]] = i;
        }
        // Cells shrink as a crowd packs, which keeps the nearest neighbours among the few that are looked at.
        const S scale = sharing > end + end / 4 ? S(0.9) : S(1.05);
        cell_radii_ = clamped(cell_radii_ * scale, S(1.3), S(3));
    }

    /// Those below `end` that are within `range` of follower `self`. Absent followers must be far above everyone.
    RETINUE_INLINE void find(const Bodies<S>& bodies, std::uint32_t end, std::uint32_t self, const Tuning<S>& tuning,
                             S range, Neighbours& found) const {
        const Point<S> p = bodies.position(self);
        std::uint32_t count = 0;
        const auto consider = [&](std::uint32_t other) {
            const Point<S> q = bodies.position(other);
            found.index[count] = other;
            count += static_cast<std::uint32_t>(length2(q.flat - p.flat) < range * range) &
                     static_cast<std::uint32_t>(tuning.same_floor(p.height, q.height)) &
                     static_cast<std::uint32_t>(other != self);
        };
        if (end_ == 0) {
            for (std::uint32_t other = 0; other < end; ++other) {
                consider(other);
            }
        } else if (const std::uint32_t own = cell_of_[self]; own < cells_) {
            constexpr std::uint32_t per_row = Neighbours::most / 3;
            for (const std::uint32_t step : {0U, row_, cells_ - row_}) {
                const std::uint32_t cell = (own + step) & (cells_ - 1);
                std::uint32_t first = starts_[cell - (cell > 0 ? 1U : 0U)];
                std::uint32_t last = starts_[lesser(cell + 2, cells_)];
                if (last - first > per_row) {
                    first += (self + turn_) % (last - first - per_row + 1);
                    last = first + per_row;
                }
                for (; first < last; ++first) {
                    consider(sorted_[first]);
                }
            }
        }
        found.count = count;
    }

    /// Varies which followers of an overfull cell are looked at.
    void next_turn() { turn_ += 7; }

  private:
    static std::uint32_t cells_for(std::uint32_t followers) {
        return greater(256U, std::bit_ceil(followers * 3 / 4 + 1));
    }

    Buffer<std::uint32_t> starts_;
    Buffer<std::uint32_t> sorted_;
    Buffer<std::uint32_t> cell_of_;
    /// How many followers the grid covers; 0 while it is not used.
    std::uint32_t end_ = 0;
    std::uint32_t cells_ = 0;
    std::uint32_t row_ = 0;
    std::uint32_t turn_ = 0;
    S cell_radii_ = 3;
    S age_ = 0;
};

}  // namespace retinue::detail
