// Keeps followers apart: each slows for whoever is ahead of it, and edges away from whoever is close.
#pragma once

#include "crowd.hpp"

namespace retinue::detail {

/// How a group behaves for the moment.
template <Real S>
struct Temper {
    /// A speed that every follower can reach.
    S stroll = 0;
    /// The least speed at which jostling moves a follower at all.
    S stir = 0;
    /// From 1 down to 0 as a group settles: how much followers still push each other about.
    S liveliness = 1;
    /// The gap that a follower keeps to the one ahead, as a share of the room that both would like.
    S headway = 1;
    /// The share of the braking called for that it does. Under 1, a queue presses through a narrow place.
    S restraint = 1;
    /// How much of its braking a follower turns into a step aside.
    S eagerness = 0;
    /// How much one that is dodging the leader still yields to a push.
    S courtesy = 1;
    /// It slows only for those whose direction agrees with its own by at least this cosine.
    S least_agreement = S(0.1);
};

/// What a huddle's neighbours do to it.
template <Real S>
struct Pressure {
    /// How far it is into their elbow room, summed along its direction and to the left.
    Lane<S> along{}, aside{};
    /// How much too fast it is for the gap ahead.
    Lane<S> brake{};
};

/// Of two followers only one is ever ahead, so a doorway does not jam. Those going opposite ways, or told to stay
/// put, hold nobody up.
template <Floors Among, Real S>
RETINUE_INLINE Pressure<S> feel(const Crowd<S>& crowd, std::uint32_t first, const Lane<S>& pace,
                                const Tuning<S>& tuning, const Temper<S>& temper) {
    const Huddle<S> own = crowd.at(first);
    const S zero = opaque_zero(tuning.radius);
    const S one = zero + 1;
    const S headway = temper.headway;
    const S least_agreement = temper.least_agreement;
    const S tiny = tuning.radius * S(1e-6);
    const S floor = S(0.6) * tuning.floor_gap;
    const S rate = tuning.config.max_speed / tuning.radius * S(0.107);
    const S decisive = rate * S(1e4);
    // One in a hurry, which keeps less room, squeezes past a neighbour that a stroller would fall in behind.
    Lane<S> lane_cost;
    for (std::uint32_t i = 0; i < lanes; ++i) {
        lane_cost[i] = S(2.776) * tuning.radius / (own.elbow_room[i] * own.elbow_room[i] + tiny * tuning.radius);
    }
    Pressure<S> pressure;
    for (const Run run : crowd.around(first)) {
        for (std::uint32_t n = run.first; n < run.first + run.count; ++n) {
            const std::uint32_t place = n < crowd.size() ? n : n - crowd.size();
            const Huddle<S>& huddle = crowd.at(place);
            const std::uint32_t lane = place % lanes;
            const Point<S> other{{huddle.x[lane], huddle.y[lane]}, huddle.height[lane]};
            const Flat<S> way{huddle.way_x[lane], huddle.way_y[lane]};
            const S speed = huddle.speed[lane];
            const S elbow_room = huddle.elbow_room[lane];
            for (std::uint32_t i = 0; i < lanes; ++i) {
                const S dx = other.flat.x - own.x[i];
                const S dy = other.flat.y - own.y[i];
                const S ahead = dx * own.way_x[i] + dy * own.way_y[i];
                const S beside = dy * own.way_x[i] - dx * own.way_y[i];
                const S headroom = floor - std::fabs(other.height - own.height[i]);
                const S wanted = elbow_room + own.elbow_room[i];
                const S room = Among == Floors::one ? wanted : lesser(wanted, headroom * 64);
                const S apart = rough_length(ahead, beside) + tiny;
                const S push = greater(room - apart, zero) / apart;
                pressure.along[i] -= ahead * push;
                pressure.aside[i] -= beside * push;

                const S agreement = way.x * own.way_x[i] + way.y * own.way_y[i];
                const S leads = lesser(lesser(ahead, ahead + dx * way.x + dy * way.y), agreement - least_agreement);
                const S allowed = speed * lesser(agreement * S(1.384), one) +
                                  (ahead - room * headway + beside * beside * lane_cost[i]) * rate;
                pressure.brake[i] = greater(pressure.brake[i], lesser(pace[i] - allowed, leads * decisive));
            }
        }
    }
    return pressure;
}

/// Sets the gait of the bodies below `end`, which are gathered about `centre`.
template <Real S>
void separate(Bodies<S>& bodies, std::uint32_t end, Crowd<S>& crowd, const Tuning<S>& tuning, Flat<S> centre,
              Temper<S> temper) {
    const S stroll = temper.stroll;
    const S stir = temper.stir;
    crowd.gather(bodies, end, tuning, centre);
    const S restraint = temper.restraint;
    const S eagerness = temper.eagerness;
    const S courtesy = temper.courtesy;
    const S liveliness = temper.liveliness;
    const S stiffness = tuning.config.max_speed / tuning.radius * liveliness;
    for (std::uint32_t first = 0; first < crowd.size(); first += lanes) {
        const Huddle<S>& huddle = crowd.at(first);
        Lane<S> pace;
        Lane<S> lean;
        Lane<S> heed;
        for (std::uint32_t i = 0; i < lanes; ++i) {
            const Intent<S> intent = bodies.intent(huddle.follower[i]);
            pace[i] = intent.pace;
            heed[i] = intent.priority == Priority::dodges ? S(0.2) : 1;
            // Breaks the tie between left and right for one that is straight behind another.
            lean[i] =
                static_cast<S>(static_cast<std::int32_t>(huddle.follower[i] & 1U) * 2 - 1) * tuning.radius / S(64);
        }
        const Pressure<S> pressure = crowd.floors() == Floors::one
                                         ? feel<Floors::one>(crowd, first, pace, tuning, temper)
                                         : feel<Floors::several>(crowd, first, pace, tuning, temper);
        Lane<S> along;
        Lane<S> aside;
        for (std::uint32_t i = 0; i < lanes; ++i) {
            const S yields = stiffness * (heed[i] + (1 - heed[i]) * courtesy);
            const S push = pressure.along[i] * yields * S(0.21);
            const S brake = pressure.brake[i] * heed[i] * restraint;
            const S top = greater(pace[i], stroll);
            const S swerve = (pressure.aside[i] + lean[i]) / (std::fabs(pressure.aside[i]) + tuning.radius / 8) *
                             brake * liveliness * eagerness;
            const S sideways = clamped(pressure.aside[i] * yields * S(0.31) + swerve, top * S(-0.571), top * S(0.571));
            // Little of a push from behind is passed on, so a crowd does not pile up.
            const S forwards = clamped(pace[i] - brake + lesser(push, push * S(0.24)), -stroll * liveliness,
                                       top - sideways * sideways * S(0.6) / top);
            const S jostled = std::fabs(forwards - pace[i]) + std::fabs(sideways);
            const S needed = stir * (S(1.6) - if_positive(std::fabs(huddle.speed[i]) - stroll * S(1e-6)) * S(0.6));
            const S moves = if_positive(rough_length(forwards, sideways) - lesser(needed, jostled * 4));
            along[i] = forwards * moves;
            aside[i] = sideways * moves;
        }
        for (std::uint32_t i = 0; i < lanes; ++i) {
            bodies.set_gait(huddle.follower[i], {along[i], aside[i]});
        }
    }
}

}  // namespace retinue::detail
