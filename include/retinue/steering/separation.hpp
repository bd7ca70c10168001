// Keeps followers apart: each slows for whoever is ahead of it, and edges away from whoever is close.
#pragma once

#include "crowd.hpp"

namespace retinue::detail {

/// What a huddle's neighbours do to it.
template <Real S>
struct Pressure {
    /// How far it is into their elbow room, summed along its direction and to the left.
    Lane<S> along{}, aside{};
    /// By how much the gap ahead is too short for its speed.
    Lane<S> brake{};
    /// How far it is into their elbow room, summed.
    Lane<S> crush{};
};

/// What the followers of a huddle mean to do.
template <Real S>
struct Wishes {
    Lane<S> pace;
    /// Negative for one that is dodging the leader.
    Lane<S> priority;
};

/// The gap that a follower keeps for each unit of its speed.
template <Real S>
S following_time(const Tuning<S>& tuning) {
    return tuning.radius / (tuning.config.max_speed * S(0.115));
}

/// Of two followers only one is ever ahead, so a doorway does not jam. Those going opposite ways, or told to stay
/// put, hold nobody up.
template <Floors Among, Real S>
RETINUE_INLINE Pressure<S> feel(const Crowd<S>& crowd, const Huddle<S>& own, const Runs& around, const Lane<S>& pace,
                                const Tuning<S>& tuning, const Temper<S>& temper) {
    const S zero = opaque_zero(tuning.radius);
    const S headway = temper.conduct.headway;
    const S least_agreement = temper.least_agreement;
    const S tiny = tuning.radius * S(1e-6);
    const S floor = S(0.6) * tuning.floor_gap;
    // Speeds are measured here by the gap that is kept for them.
    const S gap_per_speed = following_time(tuning);
    const S per_agreement = gap_per_speed * S(1.8);
    const S relied_on = gap_per_speed * temper.conduct.reliance;
    Lane<S> lane_cost;
    Lane<S> gap_wanted;
    RETINUE_VECTOR_LOOP
    for (std::uint32_t i = 0; i < lanes; ++i) {
        // One in a hurry, which keeps less room, squeezes past a neighbour that a stroller would fall in behind.
        lane_cost[i] = temper.conduct.daring * tuning.radius / (squared(own.elbow_room[i]) + tiny * tuning.radius);
        gap_wanted[i] = pace[i] * gap_per_speed;
    }
    Pressure<S> pressure;
    for (std::uint32_t n = 0; n < around.count; ++n) {
        for (std::size_t place = around.runs[n].first, end = around.runs[n].end; place < end; ++place) {
            const Huddle<S>& huddle = (&crowd.at(0))[place / lanes];
            const std::size_t lane = place % lanes;
            const Point<S> other{{huddle.x[lane], huddle.y[lane]}, huddle.height[lane]};
            const Flat<S> way{huddle.way_x[lane], huddle.way_y[lane]};
            const S speed = huddle.speed[lane];
            const S elbow_room = huddle.elbow_room[lane];
            RETINUE_VECTOR_LOOP
            for (std::uint32_t i = 0; i < lanes; ++i) {
                const Flat<S> own_way{own.way_x[i], own.way_y[i]};
                const Flat<S> offset = other.flat - Flat<S>{own.x[i], own.y[i]};
                const auto [ahead, beside] = in_axes(own_way, offset);
                const S agreement = dot(way, own_way);
                const S leads = lesser(lesser(ahead, ahead + dot(offset, way)), agreement - least_agreement);
                const S headroom = floor - std::fabs(other.height - own.height[i]);
                const S wanted = elbow_room + own.elbow_room[i];
                const S room = Among == Floors::one ? wanted : lesser(wanted, headroom * 64);
                const S gap = speed * lesser(agreement * per_agreement, relied_on) + ahead - room * headway +
                              beside * beside * lane_cost[i];
                pressure.brake[i] = greater(lesser(gap_wanted[i] - gap, leads * S(1e4)), pressure.brake[i]);

                const S apart = rough_length(ahead, beside) + tiny;
                const S depth = greater(room - apart, zero);
                const S push = depth / apart;
                pressure.crush[i] += depth;
                pressure.along[i] -= ahead * push;
                pressure.aside[i] -= beside * push;
            }
        }
    }

    return pressure;
}

template <Real S>
struct Gaits {
    Lane<S> along, aside;
};

/// 1 for a follower that is hemmed in on every side, and 0 both for one with room and for one in a crush, which has
/// to back out of it. `crush` counts the follower's own room too.
template <Real S>
RETINUE_INLINE S hemmed_in(S crush, S room, S zero) {
    const S rooms = crush / room;
    return greater(lesser((rooms - 1) * S(1.3), zero + 1), zero) *
           greater(lesser((S(2.93) - rooms) * S(2.45), zero + 1), zero);
}

/// How the followers of a huddle give way to `pressure`.
template <Real S>
RETINUE_INLINE Gaits<S> give_way(const Huddle<S>& huddle, const Wishes<S>& wishes, const Pressure<S>& pressure,
                                 const Tuning<S>& tuning, const Temper<S>& temper) {
    const Conduct<S>& conduct = temper.conduct;
    const S zero = opaque_zero(tuning.radius);
    const S stroll = temper.stroll;
    const S stiffness = tuning.config.max_speed / tuning.radius * temper.liveliness * conduct.firmness;
    const S backing = stroll * temper.liveliness * conduct.backing;
    const S speed_per_gap = 1 / following_time(tuning);
    Gaits<S> gaits;
    RETINUE_VECTOR_LOOP
    for (std::uint32_t i = 0; i < lanes; ++i) {
        const S pace = wishes.pace[i];
        const S heed = S(0.55) + std::copysign(S(0.45), wishes.priority[i]);
        const S patience =
            conduct.patience * hemmed_in(pressure.crush[i], 2 * huddle.elbow_room[i] + tuning.radius / 64, zero);
        const S yields = heed * (stiffness * (1 - temper.courtesy)) + stiffness * temper.courtesy;
        const S brake = pressure.brake[i] * speed_per_gap * (heed * conduct.restraint);
        const S top = greater(pace, stroll);

        // This breaks the tie between left and right for one that is straight behind another.
        const S lean =
            static_cast<S>(static_cast<std::int32_t>(huddle.follower[i] & 1U) * 2 - 1) * (tuning.radius / 64);
        const S swerve = (pressure.aside[i] + lean) / (std::fabs(pressure.aside[i]) + tuning.radius / 8) *
                         (brake * (1 - patience) * (temper.liveliness * conduct.eagerness));
        const S sideways = clamped(pressure.aside[i] * (yields * S(0.31)) + swerve, top * S(-0.57), top * S(0.57));

        // Little of a push from behind is passed on, so a crowd does not pile up.
        const S push = pressure.along[i] * (yields * (S(0.21) + patience * S(0.025)));
        const S passed_on = lesser(push, push * (S(0.24) + patience * S(1.05)));
        const S forwards =
            clamped((pace - brake) * (1 - patience) + passed_on, -backing, top - sideways * sideways * (S(0.6) / top));

        // One that stands still needs more of a push to start than one that is moving does to go on.
        const S jostled = std::fabs(forwards - pace) + std::fabs(sideways);
        const S needed = temper.stir * (S(1.6) - if_positive(std::fabs(huddle.speed[i]) - stroll * S(1e-6)) * S(0.6));
        const S moves = if_positive(rough_length(forwards, sideways) - lesser(needed, jostled * 4));
        gaits.along[i] = forwards * moves;
        gaits.aside[i] = sideways * moves;
    }
    return gaits;
}

/// Sets the gait of the bodies below `end`, which are gathered about `centre`.
template <Real S>
RETINUE_SHARED void separate(Bodies<S>& bodies, std::uint32_t end, Crowd<S>& crowd, const Tuning<S>& tuning,
                             Flat<S> centre, const Temper<S>& temper) {
    crowd.gather(bodies, end, tuning, centre, temper.conduct);
    for (std::uint32_t first = 0; first < end; first += lanes) {
        const Huddle<S>& huddle = crowd.at(first);
        Group<S>& group = bodies.group_of(first);
        const std::uint32_t scattered = crowd.sorted() ? lesser(lanes, end - first) : 0;
        Wishes<S> wishes{group.pace, group.elbow_room};
        for (std::uint32_t i = 0; i < scattered; ++i) {
            const Group<S>& own = bodies.group_of(huddle.follower[i]);
            wishes.pace[i] = own.pace[huddle.follower[i] % lanes];
            wishes.priority[i] = own.elbow_room[huddle.follower[i] % lanes];
        }
        // In a horde, the bodies of a huddle are all over memory.
        for (std::uint32_t i = 0; i < lanes && end > throng_size && first + 2 * lanes <= end; ++i) {
            const Group<S>& soon = bodies.group_of(crowd.at(first + lanes).follower[i]);
            RETINUE_PREFETCH(&soon.pace);
            RETINUE_PREFETCH(&soon.aside);
        }
        const Runs around = crowd.around(first);
        const Pressure<S> pressure = crowd.floors() == Floors::one
                                         ? feel<Floors::one>(crowd, huddle, around, wishes.pace, tuning, temper)
                                         : feel<Floors::several>(crowd, huddle, around, wishes.pace, tuning, temper);
        const Gaits<S> gaits = give_way(huddle, wishes, pressure, tuning, temper);
        for (std::uint32_t i = 0; i < scattered; ++i) {
            bodies.set_gait(huddle.follower[i], {gaits.along[i], gaits.aside[i]});
        }
        if (!crowd.sorted()) {
            group.along = gaits.along;
            group.aside = gaits.aside;
        }
    }
}

}  // namespace retinue::detail
