// Keeps followers apart: each slows for whoever is ahead of it, and edges away from whoever is beside it.
#pragma once

#include "../core/scatter.hpp"
#include "crowd.hpp"

namespace retinue::detail {

/// Nobody is pressed from behind, so a crowd does not pile up. Of two followers only one is ever ahead, so a doorway
/// does not jam; and those going opposite ways, or told to stay put, hold nobody up.
template <Real S>
class Separator {
  public:
    /// `stroll` is a speed that every follower can reach.
    Separator(const Crowd<S>& crowd, const Tuning<S>& tuning, const Leader<S>& leader, S stroll)
        : crowd_(crowd),
          max_speed_(tuning.config.max_speed),
          floor_(S(0.6) * tuning.floor_gap),
          stroll_(stroll),
          per_radius_(S(0.9) / tuning.radius),
          // The longer the leader stands, the more it takes to stir a follower that is only being jostled.
          stir_(leader.moving() ? 0 : max_speed_ * S(0.05) * clamped(leader.still_for - 3, S(1), S(6))) {}

    /// The gait of the follower at `place`, which means to go at `pace` and was going at `before`.
    [[nodiscard]] RETINUE_INLINE Gait<S> gait(std::uint32_t place, S pace, Gait<S> before) const {
        const Pressure pressure = feel(place, pace);
        const S brake = largest(pressure.brake) * S(0.9);
        const S push = sum(pressure.along) * max_speed_ * size(place) * S(0.37);
        Gait<S> gait{pace - brake + (push > 0 ? push * S(0.2) : push), sum(pressure.aside) * max_speed_ * size(place)};
        if (gait.along == pace && gait.aside == 0) {
            return gait;
        }
        const S top = greater(pace, stroll_);
        gait.aside = clamped(gait.aside, top * S(-0.796), top * S(0.796));
        gait.along = clamped(gait.along, stroll_ * S(-0.496), top - gait.aside * gait.aside * S(0.6) / top);
        const bool rested = before.along == 0 && before.aside == 0;
        return rough_length(gait.along, gait.aside) < (rested ? stir_ * S(1.6) : stir_) ? Gait<S>{} : gait;
    }

  private:
    /// Speeds go with the room that is wanted, or a packed crowd would overshoot and shake.
    [[nodiscard]] S size(std::uint32_t place) const {
        return lesser(crowd_.column(Crowd<S>::elbow_room)[place] * per_radius_, S(1));
    }

    struct Pressure {
        /// Pushes, as shares of the top speed.
        Lane<S> along{};
        Lane<S> aside{};
        /// How much too fast it is for the gap ahead.
        Lane<S> brake{};
    };

    [[nodiscard]] RETINUE_INLINE Pressure feel(std::uint32_t place, S pace) const {
        using C = Crowd<S>;
        const S* const xs = crowd_.column(C::x);
        const S* const ys = crowd_.column(C::y);
        const S* const heights = crowd_.column(C::height);
        const S* const radii = crowd_.column(C::elbow_room);
        const S* const ways_x = crowd_.column(C::way_x);
        const S* const ways_y = crowd_.column(C::way_y);
        const S* const speeds = crowd_.column(C::speed);
        const Flat<S> p{xs[place], ys[place]};
        const Flat<S> way{ways_x[place], ways_y[place]};
        const S height = heights[place];
        const S radius = radii[place];
        // Distances are in units of the room that the two would like between them.
        const S room = 1;
        const S gap = S(0.85);
        const S rate = max_speed_ * size(place) * S(0.461);
        const S floor = floor_;
        // Breaks the tie between left and right for one that is straight behind another.
        const S lean = (crowd_.follower(place) & 1U) != 0 ? S(0.7) : S(-0.7);
        const S sidestep = S(0.213) / max_speed_;
        const S stiffness = S(1.289);
        const S hard = S(0.492);
        const S lane_cost = S(3.161);
        const Lane<S> lane_number{S(0.5), S(1.5), S(2.5), S(3.5)};
        Pressure pressure;
        crowd_.around(place, [&](Run run) {
            for (std::uint32_t first = run.first; first < run.last; first += lanes) {
                const auto left = static_cast<S>(static_cast<std::int32_t>(run.last - first));
                const auto order = static_cast<S>(static_cast<std::int32_t>(first - place)) - S(0.5);
                for (std::size_t i = 0; i < lanes; ++i) {
                    const std::size_t other = first + i;
                    const S scale = 1 / (radius + radii[other]);
                    // Bodies on the very same point part by their order in the snapshot.
                    const S nudge = (order + lane_number[i]) * S(1e-5);
                    const S dx = (xs[other] - p.x) * scale + nudge;
                    const S dy = (ys[other] - p.y) * scale + nudge * lean;
                    const S ahead = dx * way.x + dy * way.y;
                    const S beside = dy * way.x - dx * way.y;
                    const S counts =
                        if_positive(lesser(left - lane_number[i], floor - std::fabs(heights[other] - height)));
                    const S apart = rough_length(ahead, beside);
                    const S per_apart = counts / (apart + S(1e-9));
                    const S push =
                        positive_part(room - apart) * per_apart * (stiffness + hard * positive_part(room - apart));

                    const S agreement = way.x * ways_x[other] + way.y * ways_y[other];
                    const S leads = lesser(lesser(ahead, ahead + dx * ways_x[other] + dy * ways_y[other]) - S(1e-7),
                                           agreement - S(0.1));
                    const S allowed = speeds[other] * agreement + (ahead - gap + beside * beside * lane_cost) * rate;
                    const S brake = positive_part(pace - allowed) * if_positive(leads) * counts;
                    pressure.along[i] -= ahead * push;
                    pressure.aside[i] -= beside * push + (beside + lean * S(0.1)) * brake * per_apart * sidestep;
                    pressure.brake[i] = greater(pressure.brake[i], brake);
                }
            }
        });
        return pressure;
    }

    const Crowd<S>& crowd_;
    S max_speed_;
    S floor_;
    S stroll_;
    S per_radius_;
    S stir_;
};

}  // namespace retinue::detail
