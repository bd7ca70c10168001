// A snapshot of the followers, sorted by cell, in which the neighbours of any few in a row are a few short runs.
#pragma once

#include <bit>
#include <cstdint>

#include "../core/index_set.hpp"
#include "bodies.hpp"
#include "temper.hpp"

namespace retinue::detail {

/// Followers that are next to each other in a `Crowd`.
template <Real S>
struct Huddle {
    /// Where each will be by the time that a change of gait takes effect.
    Lane<S> x{}, y{}, height{};
    Lane<S> way_x{}, way_y{}, speed{}, elbow_room{};
    IndexLane follower{};
};

/// The places in a `Crowd` from `first` up to `end`.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// One run for each of three rows of cells, and one more where a row passes the end of the grid.
struct Runs {
    std::array<Run, 4> runs;
    std::uint32_t count = 0;
};

/// Whether heights have to be compared at all.
enum class Floors : std::uint8_t { one, several };

/// The grid wraps, so its memory depends on the number of followers and not on the size of the world.
template <Real S>
class Crowd {
  public:
    Crowd(std::uint32_t capacity, const Allocator& allocator)
        : huddles_((capacity + lanes - 1) / lanes, allocator), starts_(cells_for(capacity) + 1, allocator) {}

    [[nodiscard]] bool whole() const { return huddles_.whole() && starts_.whole(); }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Floors floors() const { return floors_; }
    /// How many others stood on each square radius round the average follower, when they were last sorted.
    [[nodiscard]] S packing() const { return packing_; }
    /// False while there are so few followers that each has the place of its own index.
    [[nodiscard]] bool sorted() const { return cells_ != 0; }
    /// The huddle in which `place` is lane `place % lanes`.
    [[nodiscard]] const Huddle<S>& at(std::uint32_t place) const { return huddles_[place / lanes]; }

    /// Some follower that was close to `p`, a different one for each `variety`; or `no_index`.
    [[nodiscard]] std::uint32_t someone_near(Flat<S> p, std::uint32_t variety) const {
        const std::uint32_t place = sorted() ? starts_[cell_of(p.x, p.y)] + variety % 4 - 1 : variety % few;
        return place < size_ ? at(place).follower[place % lanes] : no_index;
    }

    /// Takes the snapshot of the bodies below `end`. Absent ones must be far above everyone. Their gaits must be set
    /// afterwards: each one's `aside` holds its cell meanwhile, which spares the sort an array.
    RETINUE_INLINE void gather(Bodies<S>& bodies, std::uint32_t end, const Tuning<S>& tuning, Flat<S> centre,
                               const Conduct<S>& conduct) {
        size_ = end;
        cells_ = 0;
        foresight_ = tuning.config.response_time * S(0.58);
        jitter_ = tuning.radius / 2048;
        most_room_ = endless<S>;
        if (end > few) {
            count(bodies, tuning, centre, conduct);
        }
        const S first_height = bodies.position(0).height;
        Lane<S> rise{};
        for (std::uint32_t first = 0; first < end; first += lanes) {
            const Huddle<S> huddle = snapshot(bodies, first);
            RETINUE_VECTOR_LOOP
            for (std::uint32_t i = 0; i < lanes; ++i) {
                // A lane past the end counts for nothing.
                const S apart = std::fabs(huddle.height[i] - first_height);
                rise[i] =
                    greater(rise[i], lesser(apart, apart * static_cast<S>(static_cast<std::int32_t>(end - first - i))));
            }
            if (sorted()) {
                deal(huddle, bodies.group_of(first).aside);
            } else {
                huddles_[first / lanes] = huddle;
            }
        }
        const S most_rise = greater(greater(rise[0], rise[1]), greater(rise[2], rise[3]));
        floors_ = most_rise < tuning.floor_gap / 8 ? Floors::one : Floors::several;
    }

    /// The places of everyone who may be near one of the huddle at `first`, up to a limit.
    [[nodiscard]] RETINUE_INLINE Runs around(std::uint32_t first) const {
        constexpr std::uint32_t most_per_row = 24;
        if (!sorted()) {
            return {{{{0, size_}}}, 1};
        }
        const Huddle<S>& own = at(first);
        const std::uint32_t last = lesser(lanes, size_ - first) - 1;
        const std::uint32_t one = cell_of(own.x[0], own.y[0]);
        const std::uint32_t other = cell_of(own.x[last], own.y[last]);
        std::uint32_t from = lesser(one, other) + cells_ - row_ - 1;
        std::uint32_t to = lesser(greater(one, other) + cells_ - row_ + 2, from + cells_ - 2 * row_);
        Runs found{{}, 3};
        for (std::uint32_t row = 0; row < 3; ++row) {
            Run& run = found.runs[row];
            run = {starts_[from & (cells_ - 1)], starts_[to & (cells_ - 1)] + ((to ^ from) >= cells_ ? size_ : 0)};
            if (run.end - run.first > most_per_row) {
                // Of an overfull row it takes a part, which varies from one snapshot to the next.
                run.first += (first + turn_) % (run.end - run.first - most_per_row + 1);
                run.end = run.first + most_per_row;
            }
            if (run.end > size_) {
                found.runs[3] = {greater(run.first, size_) - size_, run.end - size_};
                found.count = 4;
                run.end = size_;
            }
            from = greater(to, from + row_);
            to += row_;
        }
        return found;
    }

  private:
    /// Up to this many followers are simply all compared.
    static constexpr std::uint32_t few = 4 * lanes;

    static std::uint32_t cells_for(std::uint32_t followers) {
        return greater(followers > 128 ? 256U : 128U, std::bit_ceil(followers / 2 + 1));
    }

    [[nodiscard]] RETINUE_INLINE Huddle<S> snapshot(const Bodies<S>& bodies, std::uint32_t first) const {
        // Bodies on the very same point need some direction to part in.
        constexpr Lane<S> lane_x{0, 39, 15, 54};
        constexpr Lane<S> lane_y{0, 26, 53, 15};
        const auto group_x = static_cast<S>(static_cast<std::int32_t>(first * 0x9E3779B9U >> 26U));
        const auto group_y = static_cast<S>(static_cast<std::int32_t>(first * 0x6A09E667U >> 26U));
        const Group<S>& group = bodies.group_of(first);
        const Flat<S>* const flats = &bodies.flat(first);
        const Flat<S>* const velocities = &bodies.velocity(first);
        const S* const heights = &bodies.height(first);
        Huddle<S> huddle{{}, {}, {}, group.way_x, group.way_y, group.along};
        RETINUE_VECTOR_LOOP
        for (std::uint32_t i = 0; i < lanes; ++i) {
            huddle.x[i] = flats[i].x + velocities[i].x * foresight_ + (group_x + lane_x[i]) * jitter_;
            huddle.height[i] = heights[i];
            huddle.y[i] = flats[i].y + velocities[i].y * foresight_ + (group_y + lane_y[i]) * jitter_;
            huddle.elbow_room[i] = lesser(std::fabs(group.elbow_room[i]), most_room_);
            huddle.follower[i] = first + i;
        }
        return huddle;
    }

    [[nodiscard]] RETINUE_INLINE std::uint32_t cell_of(S x, S y) const {
        const auto whole_cells = [&](S offset) {
            return static_cast<std::uint32_t>(
                static_cast<std::int32_t>(lesser(std::fabs(offset * per_cell_ + 8192), most_cells_)));
        };
        return (whole_cells(y - centre_.y) * row_ + whole_cells(x - centre_.x)) & (cells_ - 1);
    }

    /// Lays out the grid, and finds where each cell ends.
    RETINUE_SHARED void count(Bodies<S>& bodies, const Tuning<S>& tuning, Flat<S> centre, const Conduct<S>& conduct) {
        const std::uint32_t size = size_;
        const std::uint32_t cells = cells_ = cells_for(size);
        row_ = static_cast<std::uint32_t>(root(static_cast<double>(cells)) * 1.118) | 1U;
        per_cell_ = 1 / (cell_radii_ * tuning.radius);
        most_room_ = conduct.room_per_cell / per_cell_;
        centre_ = centre;
        turn_ += 7;
        std::uint32_t* const starts = &starts_[0];
        std::memset(starts, 0, (cells + 1) * sizeof(std::uint32_t));
        std::uint64_t sharing = 0;
        for (std::uint32_t first = 0; first < size; first += lanes) {
            const Huddle<S> huddle = snapshot(bodies, first);
            Lane<S>& kept = bodies.group_of(first).aside;
            IndexLane own;
            RETINUE_VECTOR_LOOP
            for (std::uint32_t i = 0; i < lanes; ++i) {
                own[i] = cell_of(huddle.x[i], huddle.y[i]);
            }
            RETINUE_VECTOR_LOOP
            for (std::uint32_t i = 0; i < lanes; ++i) {
                kept[i] = static_cast<S>(static_cast<std::int32_t>(own[i]));
            }
            for (std::uint32_t i = 0; i < lesser(lanes, size - first); ++i) {
                sharing += starts[own[i]]++;
            }
        }
        for (std::uint32_t i = 0, sum = 0; i <= cells; ++i) {
            starts[i] = sum += starts[i];
        }
        packing_ = 2 * static_cast<S>(sharing) / (static_cast<S>(size) * squared(cell_radii_));
        // Cells shrink as a crowd packs, which keeps the nearest neighbours among the few that are looked at.
        cell_radii_ =
            clamped(cell_radii_ * (static_cast<S>(sharing) > static_cast<S>(size) * S(1.38) ? S(0.9) : S(1.05)),
                    conduct.least_cell, S(3));
    }

    /// Puts each follower of a group in the last free place of its cell.
    RETINUE_INLINE void deal(const Huddle<S>& group, const Lane<S>& cells) {
        for (std::uint32_t i = 0, count = lesser(lanes, size_ - group.follower[0]); i < count; ++i) {
            const std::uint32_t place = --starts_[static_cast<std::uint32_t>(cells[i])];
            Huddle<S>& huddle = huddles_[place / lanes];
            const std::uint32_t lane = place % lanes;
            huddle.x[lane] = group.x[i];
            huddle.y[lane] = group.y[i];
            huddle.height[lane] = group.height[i];
            huddle.way_x[lane] = group.way_x[i];
            huddle.way_y[lane] = group.way_y[i];
            huddle.speed[lane] = group.speed[i];
            huddle.elbow_room[lane] = group.elbow_room[i];
            huddle.follower[lane] = group.follower[i];
        }
    }

    Buffer<Huddle<S>> huddles_;
    Buffer<std::uint32_t> starts_;
    std::uint32_t size_ = 0;
    std::uint32_t cells_ = 0;
    std::uint32_t row_ = 0;
    std::uint32_t turn_ = 0;
    Flat<S> centre_;
    S cell_radii_ = 3;
    S per_cell_ = 1;
    /// A variable, because GCC does not vectorise `lesser` with a literal.
    S most_cells_ = S(1e9);
    S foresight_ = 0;
    S jitter_ = 0;
    S most_room_ = 0;
    S packing_ = 0;
    Floors floors_ = Floors::several;
};

}  // namespace retinue::detail
