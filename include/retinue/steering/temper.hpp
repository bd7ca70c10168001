// How followers treat their neighbours.
#pragma once

#include "../core/math.hpp"

namespace retinue::detail {

/// How a group moves through itself. The defaults keep everyone at their ease.
template <Real S>
struct Conduct {
    /// The gap that a follower keeps to the one ahead, as a share of the room that both would like.
    S headway = 1;
    /// The share of the braking called for that it does. Under 1, a queue presses through a narrow place.
    S restraint = 1;
    /// The share of the speed of the one ahead that it counts on. Under 1, a surge dies out down a queue.
    S reliance = 1;
    /// How fast it will back out of a crush, as a share of a stroll.
    S backing = 1;
    /// How much of its braking it turns into a step aside.
    S eagerness = S(0.5);
    /// How closely it will pass a neighbour rather than fall in behind.
    S daring = S(1.4);
    /// How hard neighbours push it.
    S firmness = 1;
    /// From 0 to 1: how far it gives up its own course when hemmed in, so that the pushes can sort the crowd out.
    S patience = 0;
    /// In a dense crowd, cells shrink to this many radii, and elbow room is held to this share of a cell.
    S least_cell = S(1.3);
    S room_per_cell = S(0.56);
};

/// How a group behaves for the moment.
template <Real S>
struct Temper {
    Conduct<S> conduct{};
    /// A speed that every follower can reach.
    S stroll = 0;
    /// The least speed at which jostling moves a follower at all.
    S stir = 0;
    /// From 1 down to 0 as a group settles: how much followers still push each other about.
    S liveliness = 1;
    /// How much one that is dodging the leader still yields to a push.
    S courtesy = 1;
    /// It slows only for those whose direction agrees with its own by at least this cosine.
    S least_agreement = S(0.1);
};

}  // namespace retinue::detail
