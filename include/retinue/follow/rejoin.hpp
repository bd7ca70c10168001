// How a follower with no way picks footprints to cast to.
#pragma once

#include "../core/scatter.hpp"
#include "footing.hpp"

namespace retinue::detail {

/// A little under the body's radius, so that a body resting against a wall can still cast.
template <Real S>
S own_cast_radius(const Follower<S>& follower) {
    return S(0.95) * follower.radius;
}

/// The radius for the first step of a way back. Every other round it is thin, for a body that overlaps something.
template <Real S>
S escape_radius(const Follower<S>& follower, const Tuning<S>& tuning) {
    const bool thin = follower.need == Need::any_footprint && follower.radius <= tuning.radius &&
                      follower.round % (follower.trust == Trust::shared_proofs ? 2 : 8) ==
                          (follower.trust == Trust::shared_proofs ? 1 : 7);
    return thin ? follower.radius / 2 : own_cast_radius(follower);
}

/// The `progress` that a footprint must exceed to meet the follower's need.
template <Real S>
RETINUE_RARE double progress_needed(const World<S>& world, const Follower<S>& follower) {
    const Footprint<S>* at = world.ring.find(follower.target);
    if (at == nullptr || follower.need == Need::any_footprint) {
        return dead_end / 2;
    }
    const S gain = follower.need == Need::way_past_obstacle ? world.tuning.blocked_cost / 2 : world.tuning.slack;
    return greater(at->progress + static_cast<double>(gain), dead_end / 2);
}

/// True if `print` gets the follower on. Route lengths count shortcuts that a large body may not fit, so one of those
/// goes by the order of the trail instead, and never turns back.
template <Real S>
RETINUE_RARE bool gets_on(const World<S>& world, const Follower<S>& follower, const Footprint<S>& print,
                          double needed) {
    const bool large = follower.radius > world.tuning.radius && follower.need == Need::later_footprint;
    const Footprint<S>* at = large ? world.ring.find(follower.target) : nullptr;
    if (at == nullptr) {
        return print.progress > needed;
    }
    if (at->rank == print.rank) {
        // A branch is laid from the trail outwards.
        return print.id.number() < at->id.number();
    }
    return print.on_trail() && print.rank > at->rank &&
           print.progress > at->progress - static_cast<double>(world.tuning.blocked_cost / 2);
}

/// The spot on a footprint's ground that is nearest to `p`.
template <Real S>
RETINUE_RARE Point<S> landing(const Footprint<S>& print, const Follower<S>& follower, const Tuning<S>& tuning,
                              Point<S> p) {
    return {room(print, follower, tuning).inset(tuning.slack).closest_to(p.flat), print.ground_height};
}

/// A footprint near `p` that meets the follower's need. `variety` 0 gives the best; others give other good ones.
template <Real S>
RETINUE_RARE const Footprint<S>* footprint_near(const World<S>& world, const Follower<S>& follower, Point<S> p,
                                                std::uint32_t variety) {
    const Tuning<S>& tuning = world.tuning;
    const double needed = progress_needed(world, follower);
    const Footprint<S>* best = nullptr;
    S least = endless<S>;
    // Many good footprints beyond a shut door would crowd out the one that leads away from it, so later tries favour
    // one side.
    const Flat<S> look = variety > 0 && follower.round > 0 ? direction_at(scatter_share<S>(variety)) : Flat<S>{};
    for (std::uint32_t i = 0; i < world.ring.size(); ++i) {
        const Footprint<S>& print = *world.ring.at(i);
        const Flat<S> way = print.ground.closest_to(p.flat) - p.flat;
        const S away2 = length2(way) + squared(2 * (print.ground_height - p.height));
        if (away2 > squared(lesser(least, tuning.cast_range)) || !gets_on(world, follower, print, needed)) {
            continue;
        }
        const S doubt = variety == 0 ? 1 : 1 + 3 * scatter_share<S>(variety * footprint_limit + i);
        const S cost = (root(away2) + tuning.radius) * doubt +
                       lesser(route_length(print, world.ring), tuning.cast_range) / 8 +
                       (dot(way, look) < 0 ? tuning.link_cost : 0);
        best = cost < least ? &print : best;
        least = lesser(cost, least);
    }
    return best;
}

/// Candidates in turn: its target, the best footprints near it, then its own crumbs. After those it wants a scout.
template <Real S>
RETINUE_RARE bool propose_join(const World<S>& world, Follower<S>& follower, Cast<S>& cast) {
    constexpr std::uint8_t footprints_tried = 4;
    const Footprint<S>* at = world.ring.find(follower.target);
    const bool adrift = follower.need == Need::any_footprint;
    cast.radius = escape_radius(follower, world.tuning);
    while (follower.attempt < footprints_tried + (adrift ? follower.crumb_count : 0)) {
        const std::uint8_t attempt = follower.attempt++;
        if (attempt >= footprints_tried) {
            cast.to = follower.crumbs[attempt - footprints_tried];
            cast.purpose = Purpose::retrace;
            if (distance2(cast.from, cast.to) > squared(2 * world.tuning.slack)) {
                return true;
            }
            continue;
        }
        const std::uint32_t variety = attempt == 1 ? 0U : std::uint32_t{follower.round} * footprints_tried + attempt;
        const Footprint<S>* print = adrift || at == nullptr ? at : next_for(world, follower, *at);
        print = attempt == 0 ? print : footprint_near(world, follower, cast.from, variety);
        // The leader may have come into plain sight, far beyond footprints that are near but walled off.
        const bool in_range = distance2(world.ring.newest()->position, cast.from) < squared(world.tuning.cast_range);
        print = attempt == 2 && follower.round > 0 && in_range ? world.ring.newest() : print;
        if (print != nullptr && gets_on(world, follower, *print, progress_needed(world, follower)) &&
            (follower.reason != Reason::teleported ||
             distance2(print->position, cast.from) < squared(world.tuning.cast_range))) {
            const Point<S> towards = attempt % 2 == 0 ? print->position : cast.from;
            cast.to = landing(*print, follower, world.tuning, towards);
            cast.to = attempt == 0 && !proves_own_legs(follower, world.tuning) ? print->position : cast.to;
            cast.destination = print->id;
            if (adrift && follower.round > 0 && print->ground.low != print->ground.high &&
                distance2(cast.from, cast.to) < squared(follower.radius)) {
                // The body already covers that spot. No cast would pass if it also overlaps a wall or an edge.
                begin_leg(follower, Stance::leg, cast.from, cast.to, print->id);
                return false;
            }
            return true;
        }
    }
    follower.attempt = 0;
    follower.round = follower.round == 0xFF ? 0x80 : static_cast<std::uint8_t>(follower.round + 1);
    follower.pause = S(0.25);
    follower.errand = follower.round <= 8 || follower.round % 8 == 0 ? Purpose::scout : Purpose::none;
    return false;
}

}  // namespace retinue::detail
