// How a follower comes to rest behind a leader that stands still, and when it has arrived.
#pragma once

#include "turn.hpp"

namespace retinue::detail {

/// A follower at rest that the game has moved is on its way again, and clear of whoever held it back.
template <Real S>
RETINUE_INLINE void notice_shove(Turn<S>& turn) {
    if (turn.member.arrival != Arrival::on_its_way && turn.senses.velocity == Flat<S>{} &&
        distance2(turn.senses.position, turn.follower.seen) > squared(turn.tuning.slack / 2)) {
        turn.member.arrival = Arrival::on_its_way;
        turn.member.venture = Venture::untried;
        turn.senses.company = Company::alone;
    }
}

/// True if it is between a standing leader and the edge of what it stands on.
template <Real S>
bool wedged(const Turn<S>& turn, const Course<S>& course) {
    const Flat<S> p = in_axes(course.fence.axis, turn.senses.position.flat);
    const Flat<S> way = in_axes(course.fence.axis, course.direction);
    return turn.follower.reason == Reason::making_way && turn.party.leader.still_for > 1 &&
           dot(course.fence.span.closest_to(p + way * turn.tuning.radius) - p, way) < turn.tuning.radius * S(0.7);
}

/// A line leaves no room to go round anyone. A crowd cannot help brushing past itself, and looks only at the leader.
template <Real S>
RETINUE_RARE bool nobody_on_line(const Turn<S>& turn, Point<S> end) {
    const auto clear_by = [&](Flat<S> body, S radii) {
        return length2(closest_on(turn.senses.position, end, body).flat - body) > squared(radii * turn.tuning.radius);
    };
    bool clear = clear_by(turn.party.leader.position.flat, S(2.5));
    for (std::uint32_t i = 0; i < turn.party.roster.end() && !turn.party.crowded(); ++i) {
        const Follower<S>& other = turn.party.roster[i].follower;
        const Flat<S> place = other.stance == Stance::post ? other.to.flat : turn.party.bodies.flat(i);
        clear = clear && (i == turn.self || !turn.party.roster.present(i) || clear_by(place, S(1.8)));
    }
    return clear;
}

/// Once it is as near as the shared ground allows, a follower casts for the rest of the way to its slot.
template <Real S>
void venture_out(Turn<S>& turn, const Course<S>& course) {
    Follower<S>& follower = turn.follower;
    const bool wanted = turn.senses.slot.shortfall > 0 && turn.member.venture == Venture::untried &&
                        turn.party.leader.still_for > S(0.3);
    const bool there = course.lag < turn.tuning.slot_range && turn.gait.along < follower.max_speed / 4 &&
                       follower.stance <= Stance::relay;
    const Point<S> ideal{turn.senses.slot.ideal, turn.senses.position.height};
    if (wanted && there && follower.errand == Purpose::none && follower.asked == Purpose::none &&
        nobody_on_line(turn, ideal)) {
        turn.member.venture = Venture::tried;
        turn.member.arrival = Arrival::on_its_way;
        follower.errand = Purpose::post;
        follower.attempt = 0;
        wanted_post(follower) = ideal;
    }
}

/// With a leader that stands still, a creep becomes a true rest, and so in time does a tussle over a spot.
template <Real S>
RETINUE_SHARED void come_to_rest(Turn<S>& turn, Course<S>& course) {
    Party<S>& party = turn.party;
    Follower<S>& follower = turn.follower;
    venture_out(turn, course);
    // One whose route leads past a leader that has long stood still is as good as there, and would be turned back for
    // ever.
    const bool turned_back = follower.reason == Reason::making_way && party.settled() > 1 &&
                             dot(course.direction, turn.intent.direction) > 0 && course.lag < turn.tuning.slot_range;
    if (turned_back && follower.mode == Mode::footprint && turn.tuning.config.formation != Formation::none) {
        follower.mode = Mode::slot;
    }
    if (follower.mode == Mode::slot && course.lag < turn.tuning.slot_range) {
        const bool dithers =
            party.settled() > 1 && turn.intent.pace > 0 && dot(course.direction, turn.intent.direction) < 0;
        // Where slots are squeezed together, it stops pressing for its own before its neighbours stop pushing back.
        const bool tussles = party.settled() > 0 && turn.senses.company == Company::crowded &&
                             turn.senses.slot.shortfall > 0 && turn.gait.along < turn.intent.pace / 2;
        turn.member.arrival = (dithers || tussles) && turn.member.arrival == Arrival::on_its_way ? Arrival::making_do
                                                                                                 : turn.member.arrival;
    }
    // One that has only arrived at the edge of the shared ground may still be on its way out to its slot.
    const bool done = turn.member.arrival == Arrival::making_do ||
                      (turn.member.arrival == Arrival::arrived &&
                       (follower.stance != Stance::post || course.lag < turn.tuning.radius || party.settled() > 1) &&
                       (party.settled() > S(0.7) || turn.senses.slot.shortfall > 0));
    const bool stays =
        done && party.settled() > 0 && follower.mode == Mode::slot && course.lag < turn.tuning.slot_range;
    const S least = follower.max_speed * (turn.intent.pace == 0 || party.settled() > 1 ? S(0.04) : S(0.02));
    course.pace = course.pace < least || stays || wedged(turn, course) ? 0 : course.pace;
}

template <Real S>
RETINUE_INLINE void settle(Turn<S>& turn, Course<S>& course) {
    Follower<S>& follower = turn.follower;
    if (!turn.party.leader.moving()) {
        come_to_rest(turn, course);
    }
    // One with a direction is queued behind, which must not happen to one that is too big to go on.
    const bool stays_put =
        follower.mode > Mode::seeking && course.pace < follower.max_speed / 8 && proves_own_legs(follower, turn.tuning);
    course.direction = course.direction == Flat<S>{} ? turn.party.leader.facing : course.direction;
    course.direction = stays_put ? Flat<S>{} : course.direction;
}

template <Real S>
RETINUE_INLINE void note_arrival(Turn<S>& turn, const Course<S>& course) {
    Party<S>& party = turn.party;
    const Tuning<S>& tuning = turn.tuning;
    Follower<S>& follower = turn.follower;
    if (party.leader.moving()) {
        turn.member.arrival = Arrival::on_its_way;
        turn.member.venture = Venture::untried;
        return;
    }
    // A queue that is still delivering followers must not be put to rest.
    const bool runs = follower.stalled == 0 && course.lag > tuning.slot_range &&
                      dot(turn.senses.velocity, course.direction) > follower.max_speed * S(0.8);
    if (runs || (party.mood.jammed() && course.lag > tuning.slot_range && follower.stalled > 0)) {
        // Those who came long ago have sorted themselves out, and need only a moment to take in a latecomer.
        const bool late = party.leader.still_for > 3 && party.crowded() && !party.mood.solid();
        party.settling_for = late ? lesser(party.settling_for, party.settling_for - party.settled() + S(0.2)) : 0;
    }
    if (course.lag > tuning.slot_range && course.pace > 0) {
        party.mood.note_queue();
    }
    if (follower.reason == Reason::slot && turn.senses.slot.shortfall == 0 && course.lag > 2 * tuning.radius &&
        course.pace > 0 && turn.senses.company == Company::crowded) {
        party.mood.note_squeeze();
    }
    const bool at_rest =
        lesser(party.bodies.gait(turn.self).along, course.pace) <= 0 && turn.senses.velocity == Flat<S>{};
    const bool near_slot = course.lag < 3 * tuning.radius || (turn.member.arrival != Arrival::on_its_way &&
                                                              follower.mode == Mode::slot && party.settled() > 0);
    const bool queued = turn.senses.company == Company::crowded && course.distance < tuning.blocked_cost / 2 &&
                        party.leader.still_for > 1;
    if (follower.mode > Mode::footprint || follower.need != Need::nothing || !(near_slot || queued)) {
        turn.member.arrival = Arrival::on_its_way;
    } else if (at_rest && turn.member.arrival != Arrival::arrived) {
        turn.member.arrival = Arrival::arrived;
        party.events.raise(turn.self, EventKind::arrived);
    }
    party.calm_for =
        at_rest && (turn.member.arrival == Arrival::arrived || follower.mode == Mode::waiting) ? party.calm_for : 0;
}

}  // namespace retinue::detail
