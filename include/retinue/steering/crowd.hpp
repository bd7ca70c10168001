// A snapshot of the followers, sorted by cell, in which the neighbours of any few in a row are three short runs.
#pragma once

#include <bit>
#include <cstdint>

#include "../core/index_set.hpp"
#include "bodies.hpp"

namespace retinue::detail {

/// Followers that are next to each other in a `Crowd`.
template <Real S>
struct Huddle {
    /// Where each will be by the time that a change of gait takes effect.
    Lane<S> x{}, y{}, height{};
    Lane<S> way_x{}, way_y{}, speed{}, elbow_room{};
    std::array<std::uint32_t, lanes> follower{};
};

/// Places in a `Crowd`. Past the last, they go on from the first.
struct Run {
    std::uint32_t first = 0;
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
    /// The huddle in which `place` is lane `place % lanes`.
    [[nodiscard]] const Huddle<S>& at(std::uint32_t place) const { return huddles_[place / lanes]; }

    /// Some follower that was close to `p`, a different one for each `variety`; or `no_index`.
    [[nodiscard]] std::uint32_t someone_near(Flat<S> p, std::uint32_t variety) const {
        const std::uint32_t place = cells_ == 0 ? variety % few : starts_[cell_of(p)] + variety % 4 - 1;
        return place < size_ ? at(place).follower[place % lanes] : no_index;
    }

    /// Takes the snapshot of the bodies below `end`. Absent ones must be far above everyone.
    RETINUE_INLINE void gather(const Bodies<S>& bodies, std::uint32_t end, const Tuning<S>& tuning, Flat<S> centre) {
        size_ = end;
        cells_ = 0;
        foresight_ = tuning.config.response_time * S(0.58);
        if (end > few) {
            sort(bodies, tuning, centre);
        }
        const S most_room = cells_ == 0 ? endless<S> : S(0.56) / per_cell_;
        const S first_height = bodies.position(0).height;
        S spread = 0;
        const S jitter = tuning.radius / 2048;
        for (std::uint32_t first = 0; first < end; first += lanes) {
            Huddle<S>& huddle = huddles_[first / lanes];
            for (std::uint32_t lane = 0; lane < lanes; ++lane) {
                // The last huddle is filled up with copies of its first follower.
                const std::uint32_t source = first + lane < end ? lane : 0;
                const std::uint32_t i = huddle.follower[lane] = cells_ == 0 ? first + source : huddle.follower[source];
                const Flat<S> p = soon(bodies, i);
                const Intent<S> intent = bodies.intent(i);
                // Bodies on the very same point need some direction to part in.
                huddle.x[lane] = p.x + static_cast<S>(static_cast<std::int32_t>(i * 0x9E3779B9U >> 26U)) * jitter;
                huddle.y[lane] = p.y + static_cast<S>(static_cast<std::int32_t>(i * 0x6A09E667U >> 26U)) * jitter;
                huddle.height[lane] = bodies.position(i).height;
                spread = greater(spread, std::fabs(huddle.height[lane] - first_height));
                huddle.way_x[lane] = intent.direction.x;
                huddle.way_y[lane] = intent.direction.y;
                huddle.speed[lane] = bodies.gait(i).along;
                huddle.elbow_room[lane] = lesser(intent.elbow_room, most_room);
            }
        }
        floors_ = spread < tuning.floor_gap / 8 ? Floors::one : Floors::several;
    }

    /// The places of everyone who may be near one of the huddle at `first`, up to a limit.
    [[nodiscard]] RETINUE_INLINE std::array<Run, 3> around(std::uint32_t first) const {
        constexpr std::uint32_t most_per_row = 24;
        std::array<Run, 3> runs{{{0, size_}, {}, {}}};
        if (cells_ == 0) {
            return runs;
        }
        const Huddle<S>& own = at(first);
        const std::uint32_t last = lesser(lanes, size_ - first) - 1;
        const std::uint32_t one = cell_of({own.x[0], own.y[0]});
        const std::uint32_t other = cell_of({own.x[last], own.y[last]});
        std::uint32_t from = lesser(one, other) + cells_ - row_ - 1;
        std::uint32_t to = lesser(greater(one, other) + cells_ - row_ + 2, from + cells_ - 2 * row_);
        for (Run& run : runs) {
            run.first = starts_[from & (cells_ - 1)];
            run.count = starts_[to & (cells_ - 1)] - run.first + ((to ^ from) >= cells_ ? size_ : 0);
            if (run.count > most_per_row) {
                // Of an overfull row it takes a part, which varies from one snapshot to the next.
                run = {run.first + (first + turn_) % (run.count - most_per_row + 1), most_per_row};
            }
            from = greater(to, from + row_);
            to += row_;
        }
        return runs;
    }

  private:
    /// Up to this many followers are simply all compared.
    static constexpr std::uint32_t few = 4 * lanes;

    static std::uint32_t cells_for(std::uint32_t followers) {
        return greater(followers > 128 ? 256U : unsigned(128), std::bit_ceil(followers / 2 + 1));
    }

    [[nodiscard]] RETINUE_INLINE Flat<S> soon(const Bodies<S>& bodies, std::uint32_t i) const {
        return bodies.flat(i) + bodies.velocity(i) * foresight_;
    }

    [[nodiscard]] RETINUE_INLINE std::uint32_t cell_of(Flat<S> p) const {
        const auto whole_cells = [&](S offset) {
            return static_cast<std::uint32_t>(
                static_cast<std::int64_t>(lesser(std::fabs(offset * per_cell_ + 8192), S(1e18))));
        };
        return (whole_cells(p.y - centre_.y) * row_ + whole_cells(p.x - centre_.x)) & (cells_ - 1);
    }

    /// Fills in who is at each place, and where each cell starts.
    void sort(const Bodies<S>& bodies, const Tuning<S>& tuning, Flat<S> centre) {
        cells_ = cells_for(size_);
        row_ = static_cast<std::uint32_t>(root(static_cast<double>(cells_)) * 1.118) | 1U;
        per_cell_ = 1 / (cell_radii_ * tuning.radius);
        centre_ = centre;
        turn_ += 7;
        std::uint32_t* const starts = &starts_[0];
        std::memset(starts, 0, (cells_ + 1) * sizeof(std::uint32_t));
        // Until the snapshot is taken, `speed` holds each follower's cell.
        const auto cell = [&](std::uint32_t i) -> S& { return huddles_[i / lanes].speed[i % lanes]; };
        const std::uint32_t size = size_;
        std::uint64_t sharing = 0;
        for (std::uint32_t i = 0; i < size; ++i) {
            const std::uint32_t own = cell_of(soon(bodies, i));
            cell(i) = static_cast<S>(own);
            sharing += starts[own]++;
        }
        for (std::uint32_t i = 0, sum = 0, cells = cells_; i <= cells; ++i) {
            starts[i] = sum += starts[i];
        }
        for (std::uint32_t i = 0; i < size; ++i) {
            const std::uint32_t place = --starts[static_cast<std::uint32_t>(cell(i))];
            huddles_[place / lanes].follower[place % lanes] = i;
        }
        // Cells shrink as a crowd packs, which keeps the nearest neighbours among the few that are looked at.
        cell_radii_ = clamped(
            cell_radii_ * (static_cast<S>(sharing) > static_cast<S>(size) * S(1.38) ? S(0.9) : S(1.05)), S(1.3), S(3));
    }

    Buffer<Huddle<S>> huddles_;
    Buffer<std::uint32_t> starts_;
    std::uint32_t size_ = 0;
    /// 0 while there are too few followers to sort.
    std::uint32_t cells_ = 0;
    std::uint32_t row_ = 0;
    std::uint32_t turn_ = 0;
    Flat<S> centre_;
    S cell_radii_ = 3;
    S per_cell_ = 1;
    S foresight_ = 0;
    Floors floors_ = Floors::several;
};

}  // namespace retinue::detail
