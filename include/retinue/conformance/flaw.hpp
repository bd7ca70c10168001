// The ways in which a walk callback can break its contract.
#pragma once

#include <cstddef>
#include <cstdint>

namespace retinue {

/// The first two are mistakes in the spots, and the rest in the callback. `describe` gives the symptom and the cure.
enum class Flaw : std::uint8_t {
    no_spots,
    bad_spot,
    changes_its_answer,
    refuses_open_ground,
    refuses_short_casts,
    needs_exact_heights,
    walks_into_walls,
    one_sided_walls,
    body_too_thin,
    body_too_wide,
    ignores_radius,
    sticks_along_walls,
    sticks_leaving_walls,
    ignores_walls_it_touches,
    walks_out_of_solids,
    crosses_pits,
    stops_at_triggers,
    stops_at_characters,
    refuses_slopes,
    refuses_stairs,
    climbs_steep_slopes,
    climbs_ledges,
    walks_off_ledges,
    confuses_floors,
    ignores_headroom,
};

inline constexpr std::size_t flaw_count = static_cast<std::size_t>(Flaw::ignores_headroom) + 1;

/// The flaw's name, what was seen, and what usually cures it.
constexpr const char* describe(Flaw flaw) {
    switch (flaw) {
        case Flaw::no_spots: return "no_spots: nothing was tried: give at least one spot";
        case Flaw::bad_spot:
            return "bad_spot: a spot or size is not finite, not positive, or has ends under two radii apart";
        case Flaw::changes_its_answer:
            return "changes_its_answer: the same cast got two answers: look for a stale or uninitialised result";
        case Flaw::refuses_open_ground:
            return "refuses_open_ground: open ground is refused: lift the sweep off the floor, and return true for "
                   "clear";
        case Flaw::refuses_short_casts: return "refuses_short_casts: a cast shorter than the radius is refused";
        case Flaw::needs_exact_heights:
            return "needs_exact_heights: an end a little above or below the ground is refused: look for the ground "
                   "first";
        case Flaw::walks_into_walls: return "walks_into_walls: a wall is not seen: look at the collision mask";
        case Flaw::one_sided_walls:
            return "one_sided_walls: a wall is seen from one side only: make the query hit back faces";
        case Flaw::body_too_thin:
            return "body_too_thin: the body may end half inside a wall: sweep a shape of the given radius, not a ray";
        case Flaw::body_too_wide:
            return "body_too_wide: a place just clear of a wall is refused: add no margin to the radius";
        case Flaw::ignores_radius:
            return "ignores_radius: a narrower body is refused where it fits: use the radius that is passed";
        case Flaw::sticks_along_walls:
            return "sticks_along_walls: a body touching a wall cannot walk along it: sweep a slightly thinner shape";
        case Flaw::sticks_leaving_walls:
            return "sticks_leaving_walls: a body touching a wall cannot leave it: ignore a shallow overlap that is "
                   "being left";
        case Flaw::ignores_walls_it_touches:
            return "ignores_walls_it_touches: a body overlapping a wall may walk on into it: the sweep skips shapes "
                   "that it starts in";
        case Flaw::walks_out_of_solids:
            return "walks_out_of_solids: a cast from inside a solid is allowed: test the start for overlap";
        case Flaw::crosses_pits: return "crosses_pits: a hole is not seen: look for ground all along the line";
        case Flaw::stops_at_triggers:
            return "stops_at_triggers: a trigger blocks the way: filter out triggers and sensors";
        case Flaw::stops_at_characters:
            return "stops_at_characters: a character blocks the way: filter out the leader, the followers and other "
                   "characters";
        case Flaw::refuses_slopes:
            return "refuses_slopes: a walkable slope is refused: sweep along the ground, not along the straight line";
        case Flaw::refuses_stairs: return "refuses_stairs: stairs are refused: lift the sweep by the height of a step";
        case Flaw::climbs_steep_slopes:
            return "climbs_steep_slopes: a slope that is too steep is allowed: test the ground's normal";
        case Flaw::climbs_ledges: return "climbs_ledges: a rise higher than a step is allowed";
        case Flaw::walks_off_ledges: return "walks_off_ledges: a drop higher than a step is allowed";
        case Flaw::confuses_floors:
            return "confuses_floors: a point on the floor above is reached from below: compare the height at which the "
                   "walk ends";
        case Flaw::ignores_headroom:
            return "ignores_headroom: something at head height is not seen: sweep the whole body";
    }
    return "not a Flaw";
}

}  // namespace retinue
