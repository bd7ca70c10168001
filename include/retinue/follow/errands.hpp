// The casts that a follower makes for itself, and what it does with the answers.
#pragma once

#include "rejoin.hpp"
#include "sight.hpp"

namespace retinue::detail {

/// Seconds before a way that is unproved or blocked is cast again. Rechecks from its footprint restart the same clock,
/// so they must wait longer, or a crowd's would keep that cast from ever being made.
template <Real S>
S retry_time(const Tuning<S>& tuning) {
    return lesser(S(0.15), tuning.config.recheck_time * S(0.375));
}

/// True if the way on from `print` has to be cast before it is walked, and has not just been.
template <Real S>
bool wants_proof(const World<S>& world, const Follower<S>& follower, const Footprint<S>& print) {
    const Passage passage = world.ring.way_from(print).passage;
    return (passage == Passage::unproved || passage == Passage::blocked) &&
           (print.checked <= 0 || world.unchecked_for(print) >= retry_time(world.tuning)) &&
           (world.tuning.retraces() || !adjoins(print, world.ring.next(print), follower, world.tuning));
}

/// The first of the next few footprints of the route from `print` that `wants_proof`, or null.
template <Real S>
RETINUE_RARE const Footprint<S>* next_to_prove(const World<S>& world, const Follower<S>& follower,
                                               const Footprint<S>* print) {
    for (int step = 0; step < 6 && print != nullptr; ++step, print = world.ring.next(*print)) {
        if (world.ring.next(*print) != nullptr && wants_proof(world, follower, *print)) {
            return print;
        }
    }
    return nullptr;
}

template <Real S>
RETINUE_RARE bool propose_way(const World<S>& world, const Follower<S>& follower, Cast<S>& cast) {
    const Footprint<S>* print = next_to_prove(world, follower, world.ring.find(follower.target));
    if (print != nullptr) {
        const Footprint<S>& next = *world.ring.next(*print);
        world.stamp(*print);
        // The trail cuts the leader's corners by up to `slack`.
        const S radius = world.tuning.radius - world.tuning.slack;
        cast = {print->position, next.position, radius, cast.owner, print->id, next.id, Purpose::way};
    }
    return print != nullptr;
}

/// The footprint whose ground a follower is on, or to which its proved line leads; or null if it is on neither.
template <Real S>
const Footprint<S>* proved_target(const World<S>& world, const Follower<S>& follower) {
    return follower.stance == Stance::adrift || follower.stance == Stance::drop ? nullptr
                                                                                : world.ring.find(follower.target);
}

/// The nearest point to `p` of the ground or line that a follower is on. Its casts start there: were each new line to
/// start from the body, which may be `slack` off the last, a quick run of them could lead over an edge.
template <Real S>
RETINUE_SHARED Point<S> proved_spot(const World<S>& world, const Follower<S>& follower, Point<S> p) {
    const Footprint<S>* at = proved_target(world, follower);
    if (at == nullptr) {
        return p;
    }
    return {follower.stance == Stance::ground ? room(*at, follower, world.tuning).closest_to(p.flat)
                                              : closest_on(follower.from, follower.to, p.flat).flat,
            p.height};
}

template <Real S>
bool propose_recheck(const World<S>& world, const Follower<S>& follower, Cast<S>& cast) {
    if (proved_target(world, follower) == nullptr) {
        return false;
    }
    cast.to = follower.to;
    if (cast.purpose == Purpose::obstacle) {
        cast.to = between(cast.from, cast.to,
                          lesser(S(1), 2 * follower.radius / (distance(cast.from, cast.to) + follower.radius)));
    } else {
        // Thin, because the follower's line may graze what the proofs allowed; a door or a crate still stops it.
        cast.radius = follower.radius / 2;
    }
    return true;
}

/// A footprint by way of which `p` would have more progress than `progress`. Near ones are favoured, to a degree that
/// changes with `variety`, because they are likelier to be in sight.
template <Real S>
RETINUE_RARE const Footprint<S>* better_route(const World<S>& world, Point<S> p, double progress,
                                              std::uint32_t variety) {
    const S weight = S(1.02) + 2 * squared(scatter_share<S>(variety));
    const auto to_beat = static_cast<S>(lesser(world.ring.newest()->progress - progress, double{endless<S>}));
    const Footprint<S>* best = nullptr;
    S least = endless<S>;
    for (const Footprint<S>* print = world.ring.newest(); print != nullptr && world.ring.in_use(*print);
         print = world.ring.older(*print)) {
        const S rest = route_length(*print, world.ring);
        const S away2 = distance2(p, print->position);
        if (rest < to_beat && away2 < squared(lesser(to_beat - rest, world.tuning.cast_range))) {
            const S cost = root(away2) * weight + rest;
            best = cost < least ? print : best;
            least = lesser(cost, least);
        }
    }
    return best;
}

/// Candidates in turn: a better route, the footprint after the last in view, then half and a quarter of the way to it.
/// After those, one on a long detour wants a scout.
template <Real S>
RETINUE_RARE bool propose_ahead(const World<S>& world, Follower<S>& follower, Cast<S>& cast) {
    const Footprint<S>* last = world.ring.find(follower.target);
    if (last == nullptr || follower.stance == Stance::adrift || follower.stance > Stance::relay) {
        return false;
    }
    const double progress = last->progress - static_cast<double>(distance(cast.from, last->position));
    const S route = route_length(*last, world.ring) + distance(cast.from, last->position);
    const S direct = distance(cast.from, world.leader.position);
    for (int step = 0; follower.stance == Stance::ground && step < 4; ++step) {
        const Footprint<S>* next = world.ring.next(*last);
        last = adjoins(*last, next, follower, world.tuning) ? next : last;
    }
    const bool relayed = follower.stance == Stance::relay;
    const Footprint<S>* next = relayed ? last : world.ring.next(*last);
    const bool divisible = !proves_own_legs(follower, world.tuning) && next != nullptr &&
                           (relayed || world.ring.way_from(*last).passage == Passage::open);
    while (follower.attempt < (divisible ? 4 : 2)) {
        const std::uint8_t attempt = follower.attempt++;
        const Footprint<S>* print = next != nullptr ? next : last;
        print = attempt == 0 ? better_route(world, cast.from, progress + static_cast<double>(2 * world.tuning.radius),
                                            static_cast<std::uint32_t>(static_cast<std::uint64_t>(world.now * 64)))
                             : print;
        if (print == nullptr || (print == last && follower.stance == Stance::leg) ||
            (follower.radius > world.tuning.radius && (print->rank < last->rank || !print->on_trail()))) {
            continue;
        }
        const S share = attempt == 2 ? S(0.5) : S(0.25);
        cast.to =
            attempt < 2 ? print->position : between(relayed ? follower.to : last->position, print->position, share);
        cast.destination = print->id;
        // A line is too narrow to swing onto at speed, so a mere corner is cut only at a shallow angle.
        const bool swerves = attempt > 0 && dot(unit_or(cast.to.flat - cast.from.flat, {}),
                                                unit_or(follower.to.flat - cast.from.flat, {})) < S(0.75);
        if (!swerves && distance2(cast.from, cast.to) < squared(world.tuning.cast_range)) {
            return true;
        }
    }
    follower.attempt = 0;
    const bool detours = route > direct * S(1.15) + 10 * world.tuning.radius && route > 30 * world.tuning.radius &&
                         direct < world.tuning.cast_range;
    follower.errand = detours && !proves_own_legs(follower, world.tuning) ? Purpose::scout : Purpose::none;
    return false;
}

/// A footprint close by that is further from the leader than the follower is.
template <Real S>
RETINUE_RARE bool propose_retreat(const World<S>& world, Follower<S>& follower, Cast<S>& cast) {
    const S reach = follower.attempt++ == 0 ? 10 * world.tuning.radius : 5 * world.tuning.radius;
    const Flat<S> away = cast.from.flat - world.leader.position.flat;
    S most = distance2(cast.from, world.leader.position) + squared(world.tuning.radius);
    for (std::uint32_t i = 0; i < world.ring.size() && follower.attempt <= 2; ++i) {
        const Footprint<S>& print = *world.ring.at(i);
        const S clearance = distance2(print.position, world.leader.position);
        if (clearance > most && distance2(print.position, cast.from) < reach * reach &&
            dot(print.position.flat - cast.from.flat, away) > 0 && print.progress > dead_end / 2) {
            most = clearance;
            cast.to = print.position;
            cast.destination = print.id;
        }
    }
    follower.attempt = cast.destination ? follower.attempt : 0;
    return static_cast<bool>(cast.destination);
}

/// Fills in the cast that the follower wants, if it still wants one.
template <Real S>
bool propose_errand(const World<S>& world, Follower<S>& follower, Point<S> p, Cast<S>& cast) {
    const Purpose errand = follower.errand;
    follower.errand = Purpose::none;
    // A recheck is of the line that it decided on, which a crowd may since have jostled it off.
    p = errand == Purpose::recheck ? follower.seen : p;
    p = errand == Purpose::join ? p : proved_spot(world, follower, p);
    cast = {p, p, own_cast_radius(follower), cast.owner, {}, {}, errand};
    bool proposed = false;
    switch (errand) {
        case Purpose::join: proposed = follower.need != Need::nothing && propose_join(world, follower, cast); break;
        case Purpose::way: proposed = propose_way(world, follower, cast); break;
        case Purpose::recheck:
        case Purpose::obstacle: proposed = propose_recheck(world, follower, cast); break;
        case Purpose::ahead: proposed = propose_ahead(world, follower, cast); break;
        case Purpose::post:
            // A slot out of the leader's sight is no use, so that is asked first.
            cast.from = follower.attempt++ == 0 ? world.leader.position : p;
            cast.to = wanted_post(follower);
            cast.destination = follower.target;
            proposed = true;
            break;
        case Purpose::retreat: proposed = propose_retreat(world, follower, cast); break;
        default: break;
    }
    follower.asked = proposed ? errand : Purpose::none;
    return proposed;
}

/// Whether an answer changed things enough that the follower should decide again at once.
enum class Urgency : std::uint8_t { none, decide_now };

/// Sets the follower on a line that has just been proved, unless it has since been moved off it.
template <Real S>
RETINUE_RARE void take_line(const World<S>& world, Follower<S>& follower, Point<S> p, const Cast<S>& cast) {
    const Footprint<S>* print = world.ring.find(cast.destination);
    const S off_line2 = length2(closest_on(cast.from, cast.to, p.flat).flat - p.flat);
    if (off_line2 > squared(2 * world.tuning.slack) || follower.stance == Stance::drop || follower.mode == Mode::link) {
        follower.attempt = 0;
        return;
    }
    if (cast.purpose == Purpose::retrace) {
        std::uint8_t older = 0;
        while (older < follower.crumb_count && follower.crumbs[older] != cast.to) {
            ++older;
        }
        // The crumb itself is kept until it is reached, in case the follower is knocked off this line too.
        follower.crumb_count = lesser(static_cast<std::uint8_t>(older + 1), follower.crumb_count);
        begin_leg(follower, Stance::retrace, cast.from, cast.to, follower.target);
    } else if (print != nullptr) {
        Stance stance = cast.purpose == Purpose::ahead && cast.to != print->position ? Stance::relay : Stance::leg;
        stance = cast.purpose == Purpose::retreat ? Stance::retreat : stance;
        stance = cast.purpose == Purpose::post ? Stance::post : stance;
        begin_leg(follower, stance, cast.from, cast.to, print->id);
        world.ring.keep(print->id);
        // What put it off its way may have shut the route too, which is best known before it walks there.
        follower.errand = cast.purpose == Purpose::join ? Purpose::way : follower.errand;
    }
    forget_need(follower);
}

template <Real S>
Urgency receive_errand(const World<S>& world, Follower<S>& follower, Point<S> p, const Cast<S>& cast, Verdict verdict) {
    const Purpose asked = follower.asked;
    follower.asked = Purpose::none;
    if (verdict == Verdict::unanswered || asked == Purpose::none) {
        follower.attempt = 0;
        return Urgency::none;
    }
    const bool clear = verdict == Verdict::clear;
    if (cast.purpose == Purpose::way) {
        if (const Footprint<S>* print = world.ring.find(cast.source)) {
            // What has shut the leader's own way may also stand on the ground at its ends. Others may never have been
            // straight.
            const bool walked = print->on_trail() && print->onward.to == cast.destination;
            if (!clear && walked && print->onward.passage != Passage::blocked) {
                doubt(world.ring, Region<S>::spanning(cast.from, cast.to, 0, world.tuning.floor_gap));
            }
            settle_way(world.ring, world.tuning, *print, cast.destination, clear ? Passage::open : Passage::blocked);
        }
        const bool rejoins = follower.mode == Mode::seeking || follower.reason == Reason::rejoining;
        follower.errand = clear && rejoins ? Purpose::way : follower.errand;
        return follower.reason == Reason::awaiting_cast ? Urgency::decide_now : Urgency::none;
    }
    if (cast.purpose == Purpose::recheck || cast.purpose == Purpose::obstacle) {
        if (clear) {
            return Urgency::none;
        }
        doubt(world.ring, Region<S>::spanning(cast.from, cast.to, follower.radius, world.tuning.floor_gap));
        cast_adrift(follower);
        follower.trust = cast.purpose == Purpose::obstacle ? Trust::own_casts : follower.trust;
        return Urgency::decide_now;
    }
    if (!clear) {
        follower.errand = asked == Purpose::post ? Purpose::none : asked;
        return Urgency::none;
    }
    if (cast.purpose == Purpose::post && follower.attempt == 1) {
        follower.errand = Purpose::post;
        return Urgency::none;
    }
    take_line(world, follower, p, cast);
    return Urgency::decide_now;
}

}  // namespace retinue::detail
