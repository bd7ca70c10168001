// How one box of proved ground grows, cast by cast.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "../core/box.hpp"
#include "cast.hpp"

namespace retinue::detail {

/// Sides are numbered +x, +y, -x, -y, so `side ^ 2` is opposite, and `side ^ 1` and `side ^ 3` are its flanks.
using Side = std::uint32_t;
/// A bit for each side.
using Sides = std::uint32_t;
inline constexpr Sides all_sides = 0xFU;

/// A box as each side's coordinate, measured outwards.
template <Real S>
using Edges = std::array<S, 4>;

template <Real S>
Edges<S> edges_of(const Box<S>& box) {
    return {box.high.x, box.high.y, -box.low.x, -box.low.y};
}

template <Real S>
Side side_toward(Flat<S> way) {
    if (std::fabs(way.x) >= std::fabs(way.y)) {
        return way.x >= 0 ? 0 : 2;
    }
    return way.y >= 0 ? 1 : 3;
}

/// What the casts of a step have to rule out.
enum class Terrain : std::uint8_t { flat, with_heights };

/// The longest step that leaves no gap between sweeps, in radii. On flat terrain only their round ends cover one flank.
/// Those meet 0.6 radii out, which is as far back as the sweep of the next step on that flank reaches.
template <Real S>
S full_step(const Tuning<S>& tuning, Terrain terrain) {
    return S(terrain == Terrain::flat ? 1.6 : 1.9) * tuning.radius;
}

/// A box grows one side at a time: a short cast out from a corner, then one along the new edge. The two sweeps overlap
/// the last edge's, so nothing hides between them, and each starts where a body is known to fit. In 3D a third cast
/// comes back in at the far corner, which rules out a ramp or a ledge that runs alongside.
///
/// A point first grows into a line, which has no edge to prove and so can take long steps.
template <Real S>
class BoxGrowth {
  public:
    /// How it starts.
    struct Plan {
        Edges<S> proved{};
        Edges<S> goal{};
        /// The longest step to try while the box is a point, and the side to try it on.
        S first_step = 0;
        Side first_side = 0;
        /// The longest step to try while it is a line. A long line saves casts, but may find no room to widen.
        S line_step = 0;
        /// The sides that met something a footprint ago, on which one try is enough.
        Sides cramped = 0;
    };

    BoxGrowth() = default;
    BoxGrowth(const Plan& plan, const Tuning<S>& tuning, Terrain terrain)
        : proved_(plan.proved),
          goal_(plan.goal),
          first_step_(plan.first_step),
          line_step_(plan.line_step),
          full_step_(full_step(tuning, terrain)),
          side_(plan.first_side),
          careful_(plan.cramped ^ all_sides),
          bold_(careful_),
          terrain_(terrain) {
        for (Side side = 0; side < 4; ++side) {
            open_ |= static_cast<Sides>(falls_short(side)) << side;
        }
    }

    [[nodiscard]] Box<S> box() const { return {{-proved_[2], -proved_[3]}, {proved_[0], proved_[1]}}; }
    /// The side that the present step is on.
    [[nodiscard]] Side side() const { return side_; }
    [[nodiscard]] bool stepping() const { return legs_ > 0; }
    /// True if every cast of the present step has gone out.
    [[nodiscard]] bool awaiting_answers() const { return asked_ == legs_; }

    void shift(Flat<S> by) {
        const Edges<S> step = edges_of(Box<S>::around(by));
        for (Side side = 0; side < 4; ++side) {
            goal_[side] += step[side];
            proved_[side] += step[side];
        }
    }

    /// Picks the next side to push out. Returns false if the box is done.
    RETINUE_INLINE bool begin_step() {
        const std::uint32_t legs = terrain_ == Terrain::flat ? 2 : 3;
        constexpr std::array<S, finest + 1> shares{1, S(0.5), S(0.25)};
        if (open_ == 0) {
            return false;
        }
        side_ = (side_ + static_cast<Side>(std::countr_zero((open_ | open_ << 4U) >> side_))) & 3U;
        const S left = goal_[side_] - proved_[side_];
        const S edge = breadth(side_ ^ 1U);
        if (edge == 0) {
            step_ = lesser(breadth(side_) == 0 ? first_step_ : line_step_, left) * shares[halvings_[side_]];
            run_ = 1;
            legs_ = legs - 1;
        } else {
            // On a side that has met nothing yet, one cast out serves several steps.
            const auto steps = static_cast<std::uint32_t>(lesser(left, 2 * edge) / full_step_ + S(0.5));
            const std::uint32_t runs = bold_ >> side_ & static_cast<std::uint32_t>(credit_ == 0);
            step_ = full_step_ * shares[halvings_[side_]];
            run_ = clamped(steps * runs, 1U, longest_run);
            legs_ = legs;
        }
        asked_ = cleared_ = credit_ > 0 ? 1 : 0;
        return true;
    }

    /// Sets the ends of the step's next cast in the ground plane.
    RETINUE_INLINE void next_leg(Cast<S>& cast) {
        // The loop goes out at one corner, along the new edge, and in at the other. Tables spare it any branch.
        static constexpr std::array<Flat<S>, 4> outwards{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        static constexpr std::array<Side, 4> flanks{1, 1, 3, 3};
        const std::uint32_t leg = asked_ << (breadth(side_ ^ 1U) == 0 ? 1U : 0U);
        const auto corner = [&](std::uint32_t number, std::uint32_t steps) {
            const Side flank = side_ ^ flanks[number];
            return outwards[side_] * (proved_[side_] + step_ * static_cast<S>(static_cast<std::int32_t>(steps))) +
                   outwards[flank] * proved_[flank];
        };
        cast.from.flat = corner(leg, lesser(leg, 1U));
        cast.to.flat = corner(leg + 1, std::array<std::uint32_t, 3>{run_, 1, 0}[leg]);
        ++asked_;
    }

    /// Takes the answer to one of the step's casts. The step ends at the last, or at one that is not clear.
    RETINUE_INLINE void receive(Verdict verdict) {
        if (verdict == Verdict::clear && ++cleared_ < legs_) {
            return;
        }
        legs_ = 0;
        if (verdict == Verdict::clear) {
            advance();
        } else if (verdict == Verdict::blocked) {
            retreat();
        }
    }

  private:
    /// A side is done after its step has been halved this often.
    static constexpr std::uint32_t finest = 2;
    /// The most steps that one cast out is for.
    static constexpr std::uint32_t longest_run = 11;

    [[nodiscard]] S breadth(Side side) const { return proved_[side] + proved_[side ^ 2U]; }
    [[nodiscard]] bool point() const { return breadth(0) + breadth(1) == 0; }
    [[nodiscard]] bool falls_short(Side side) const { return goal_[side] - proved_[side] >= full_step_ / 2; }

    RETINUE_INLINE void advance() {
        const auto was_point = static_cast<std::uint32_t>(point());
        proved_[side_] += step_;
        credit_ += run_ - 1 - lesser(credit_, 1U);
        // After a short step has passed, only a shorter one can.
        const std::uint32_t halvings = halvings_[side_];
        halve_to((halvings + lesser(halvings, 1U)) * (1 - was_point));
        const auto lengthens = was_point & static_cast<std::uint32_t>(line_step_ > full_step_);
        side_ = (side_ + static_cast<Side>(credit_ == 0) + lengthens) & 3U;
    }

    RETINUE_INLINE void retreat() {
        credit_ = 0;
        bold_ &= ~(1U << side_);
        if (run_ == 1) {
            halve_to(halvings_[side_] + 1U + finest * (~careful_ >> side_ & 1U));
            side_ = (side_ + static_cast<Side>(!point())) & 3U;
        }
    }

    RETINUE_INLINE void halve_to(std::uint32_t halvings) {
        const Sides open = static_cast<Sides>(halvings <= finest) & static_cast<Sides>(falls_short(side_));
        halvings_[side_] = static_cast<std::uint8_t>(halvings);
        careful_ |= 1U << side_;
        open_ ^= (open ^ 1U) << side_;
        credit_ *= open;
    }

    Edges<S> proved_{};
    Edges<S> goal_{};
    S first_step_ = 0;
    S line_step_ = 0;
    S full_step_ = 0;
    S step_ = 0;
    Side side_ = 0;
    /// The sides that may still grow, that are worth halving steps for, and that have met nothing yet.
    Sides open_ = 0;
    Sides careful_ = 0;
    Sides bold_ = 0;
    /// Steps that the present cast out is for, and steps left of an earlier one.
    std::uint32_t run_ = 1;
    std::uint32_t credit_ = 0;
    /// The present step's casts: all of them, those that have gone out, and those that were clear.
    std::uint32_t legs_ = 0;
    std::uint32_t asked_ = 0;
    std::uint8_t cleared_ = 0;
    Terrain terrain_ = Terrain::flat;
    std::array<std::uint8_t, 4> halvings_{};
};

}  // namespace retinue::detail
