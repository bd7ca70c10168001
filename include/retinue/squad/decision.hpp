// One follower's turn: its slot, its mode, its manners, and the velocity that they come to.
#pragma once

#include "../follow/machine.hpp"
#include "../steering/manners.hpp"
#include "party.hpp"

namespace retinue::detail {

template <Real S>
class Decision {
  public:
    Decision(Party<S>& party, std::uint32_t self)
        : party_(party),
          tuning_(party.tuning),
          machine_(party.ring, party.tuning, party.leader, party.recorder.time(), party.dt),
          member_(party.roster[self]),
          follower_(member_.follower),
          self_(self) {}

    RETINUE_INLINE void make() {
        const Mode before = follower_.mode;
        sense();
        Course<S> course = machine_.decide(follower_, senses_);
        Flat<S> velocity = course.velocity;
        bool yielded = false;
        if (follower_.stance != Stance::adrift && follower_.mode != Mode::link && follower_.mode != Mode::waiting) {
            trade_slots(course);
            if (tuning_.config.separation == Separation::on && follower_.stance != Stance::drop) {
                velocity = with_manners(course);
                yielded = velocity != course.velocity;
            }
            velocity = settled(velocity, yielded);
        }
        party_.bodies.set_course(self_, velocity, course, lasts(velocity, course));
        party_.queue_errand(self_);
        if (follower_.mode != before) {
            party_.report_mode(self_, before);
        }
        note_arrival(velocity, course, yielded);
    }

  private:
    RETINUE_INLINE void sense() {
        const Bodies<S>& bodies = party_.bodies;
        auto& seat = party_.slots.seat(self_);
        senses_.position = bodies.position(self_);
        senses_.velocity = bodies.velocity(self_);
        senses_.elapsed = bodies.since_decision(self_);
        senses_.contact = member_.contact;
        senses_.lean = self_ % 2 == 0 ? 1 : -1;
        senses_.slot = party_.spine.slot(machine_.world(), party_.slots.place(seat.slot, tuning_),
                                         senses_.position.flat, seat.spine_hint);
        seat.error =
            senses_.slot.kind == SlotKind::placed ? senses_.slot.position.flat - senses_.position.flat : Flat<S>{};
        if (tuning_.config.separation == Separation::on || tuning_.proves()) {
            party_.grid.find(bodies, party_.roster.end(), self_, tuning_, 3 * follower_.radius + 2 * tuning_.radius,
                             near_);
        }
        senses_.company = near_.count > 1 ? Company::crowded : Company::alone;
        if (follower_.stance == Stance::adrift && tuning_.proves()) {
            join_neighbours();
        }
    }

    /// Ground that a neighbour stands on may reach this follower too.
    RETINUE_RARE void join_neighbours() {
        for (std::uint32_t n = 0; n < near_.count && follower_.mode != Mode::link; ++n) {
            const Follower<S>& other = party_.roster[near_.index[n]].follower;
            const Footprint<S>* print = other.stance == Stance::ground ? party_.ring.find(other.target) : nullptr;
            if (print != nullptr && holds(*print, follower_, tuning_, senses_.position)) {
                stand_on(follower_, *print);
                return;
            }
        }
        const Footprint<S>* print = nullptr;
        for (std::uint32_t n = 0; n < 8 && follower_.mode != Mode::link; ++n) {
            print = party_.ring.at(scatter(party_.decisions++) % party_.ring.size());
            if (!print->on_trail() && party_.ring.kept(*print) && holds(*print, follower_, tuning_, senses_.position)) {
                stand_on(follower_, *print);
                return;
            }
        }
    }

    /// How much nearer the leader `other` is, allowing for the time since it last looked.
    [[nodiscard]] RETINUE_INLINE S lead_of(std::uint32_t other, const Course<S>& course) const {
        return course.distance - party_.bodies.distance(other) + (other < self_ ? 1 : -1) * tuning_.radius * S(1e-3);
    }

    /// Swaps slots with another follower if the two would otherwise have to pass each other.
    RETINUE_INLINE void trade_slots(const Course<S>& course) {
        SlotTable<S>& slots = party_.slots;
        if (std::fabs(course.lag) < tuning_.radius || !tuning_.proves()) {
            return;
        }
        const std::uint32_t slot = slots.seat(self_).slot;
        const bool placed = senses_.slot.kind == SlotKind::placed && follower_.reason == Reason::slot;
        const std::uint32_t end = slots.end();
        const std::uint32_t tries = placed ? lesser(end, 12U) : lesser(end, 3U);
        const std::uint32_t first = scatter(party_.decisions++);
        for (std::uint32_t n = 0; n < tries + lesser(near_.count, 2U); ++n) {
            // Some neighbours, the slots on either side of its own, and some others.
            std::uint32_t other_slot = n < 2 && tries < end ? slot + 2 * n - 1 : (first + n) % end;
            const std::uint32_t other =
                n >= tries ? near_.index[(first + n) % near_.count] : slots.holder(lesser(other_slot, end - 1));
            if (slots.may_swap(self_, other) && (placed ? would_cross(other) : out_of_order(other, course))) {
                const Flat<S> between_us = party_.bodies.flat(other) - senses_.position.flat;
                const Flat<S> error = slots.seat(self_).error;
                slots.seat(self_).error = placed ? slots.seat(other).error + between_us : error;
                slots.seat(other).error = placed ? error - between_us : slots.seat(other).error;
                slots.swap(self_, other);
                if (placed) {
                    party_.wake(other);
                    hurried_ = true;
                }
                return;
            }
        }
    }

    [[nodiscard]] bool would_cross(std::uint32_t other) const {
        const Follower<S>& them = party_.roster[other].follower;
        const Flat<S> between_us = party_.bodies.flat(other) - senses_.position.flat;
        const Flat<S> between_slots = between_us + party_.slots.seat(other).error - party_.slots.seat(self_).error;
        return them.reason == Reason::slot && dot(between_us, between_slots) < -squared(tuning_.radius);
    }

    [[nodiscard]] RETINUE_INLINE bool out_of_order(std::uint32_t other, const Course<S>& course) const {
        const S lead = lead_of(other, course);
        const bool ranks_lower = party_.slots.seat(other).slot > party_.slots.seat(self_).slot;
        return (ranks_lower ? lead : -lead) > tuning_.radius &&
               party_.bodies.distance(other) < tuning_.blocked_cost / 2 &&
               (tuning_.config.formation == Formation::cluster ||
                party_.roster[other].follower.reason != Reason::slot || std::fabs(lead) > 2 * tuning_.slot_spacing);
    }

    RETINUE_INLINE Flat<S> with_manners(Course<S>& course) {
        const World<S>& world = machine_.world();
        const Flat<S> p = senses_.position.flat;
        const S rate = urgency(world) * S(1.2);
        // A queue packs closer than a group that is where it should be.
        const S spacing = S(1.15) - clamped(course.lag / (tuning_.radius * 25), S(0), S(0.4));
        Flat<S> velocity = course.velocity;
        for (std::uint32_t n = 0; n < near_.count; ++n) {
            const std::uint32_t other = near_.index[n];
            const S radius = party_.mixed_sizes ? party_.roster[other].follower.radius : tuning_.radius;
            velocity = keep_apart(
                velocity, self_,
                {other, party_.bodies.flat(other) - p, party_.bodies.wanted(other), follower_.radius + radius,
                 dot(party_.bodies.flat(other) - p, course.direction + party_.bodies.direction(other)) +
                     (other < self_ ? 1 : -1) * tuning_.radius * S(1e-3)},
                spacing, rate);
        }
        // Giving way may slow a follower, but only just turn it back.
        const S backwards = lesser(S(0), dot(velocity, course.direction) + follower_.max_speed / 5);
        velocity = velocity - course.direction * backwards;
        const S apart2 = length2(p - world.leader.position.flat);
        const S reach = 4 * follower_.radius + world.leader.speed;
        if (apart2 < reach * reach && tuning_.same_floor(senses_.position.height, world.leader.position.height)) {
            mind_leader(course, velocity, apart2);
        }
        velocity = limited(velocity, follower_.max_speed);
        if (velocity == course.velocity) {
            return velocity;
        }
        const Flat<S> confined = confine(velocity, p, course, tuning_);
        const bool pressed =
            length2(confined - velocity) > squared(follower_.max_speed / 8) && dot(velocity, course.direction) <= 0;
        return pressed && follower_.stance == Stance::ground && step_back(course, velocity)
                   ? confine(velocity, p, course, tuning_)
                   : confined;
    }

    void mind_leader(Course<S>& course, Flat<S>& velocity, S apart2) {
        const World<S>& world = machine_.world();
        // One whose way to the leader is long is behind a wall, however near.
        if (squared(greater(S(0), course.distance - 12 * tuning_.radius)) > 4 * apart2 ||
            follower_.mode > Mode::footprint) {
            return;
        }
        const Flat<S> p = senses_.position.flat;
        const bool on_ground = follower_.stance == Stance::ground;
        const Box<S> ground = on_ground ? course.fence.span.inset(tuning_.slack) : Box<S>::around(p);
        Flat<S> evasion = velocity;
        const Escape escape = make_way(world, follower_, p, ground, evasion);
        if (escape == Escape::not_needed) {
            return;
        }
        velocity = follower_.stance == Stance::retreat ? course.velocity : evasion;
        follower_.reason = Reason::making_way;
        const bool runs_out = !ground.grown(tuning_.slack).contains(p + world.leader.velocity * S(0.25));
        if (escape == Escape::by_retreat && runs_out && follower_.asked == Purpose::none &&
            follower_.need == Need::nothing && tuning_.proves()) {
            follower_.errand = Purpose::retreat;
            follower_.attempt = 0;
        }
    }

    /// Moves the fence to earlier ground that holds the follower and has room where it is being pushed.
    bool step_back(Course<S>& course, Flat<S> velocity) {
        const Flat<S> soon = senses_.position.flat + velocity * S(0.2);
        const Footprint<S>* print = party_.ring.find(follower_.target);
        const Footprint<S>* best = nullptr;
        S least = course.fence.span.outside_by(soon);
        for (int step = 0; step < 4 && (print = party_.ring.older(*print)) != nullptr; ++step) {
            const S outside = room(*print, follower_, tuning_).outside_by(soon);
            if (outside < least && holds(*print, follower_, tuning_, senses_.position)) {
                best = print;
                least = outside;
            }
        }
        if (best != nullptr) {
            stand_on(follower_, *best);
            party_.ring.keep(best->id);
            course.fence = fence_round(room(*best, follower_, tuning_), tuning_);
        }
        return best != nullptr;
    }

    /// With a leader that stands still, a shuffle becomes a true rest. The longer it stands, the more it takes to
    /// stir a follower that is only being jostled.
    [[nodiscard]] RETINUE_INLINE Flat<S> settled(Flat<S> velocity, bool yielded) const {
        if (party_.leader.moving() || !tuning_.proves()) {
            return velocity;
        }
        const S patience = yielded && follower_.reason != Reason::making_way
                               ? clamped(party_.leader.still_for - 3, S(1), S(4))
                               : S(0.5);
        const S least = follower_.max_speed * patience * (party_.bodies.wanted(self_) == Flat<S>{} ? S(0.07) : S(0.04));
        return length2(velocity) < least * least ? Flat<S>{} : velocity;
    }

    /// Seconds until the next decision: sooner if it comes to a corner or the end of its ground.
    [[nodiscard]] RETINUE_INLINE S lasts(Flat<S> velocity, const Course<S>& course) const {
        S time =
            hurried_ || (follower_.pause > 0 && follower_.pause <= party_.dt) ? 0 : tuning_.config.decision_interval;
        if (velocity == Flat<S>{} || time == 0) {
            return time;
        }
        const S speed2 = greater(length2(velocity), length2(senses_.velocity));
        if (squared(greater(course.clear_for, S(0))) < speed2 * time * time) {
            time = greater(course.clear_for, S(0)) / std::sqrt(speed2) + party_.dt / 2;
        }
        if (follower_.stance == Stance::ground &&
            !course.fence.span.contains(senses_.position.flat + velocity * (time + party_.dt))) {
            time = lesser(time, course.fence.span.steps_inside(senses_.position.flat, velocity) - party_.dt / 2);
        }
        return time;
    }

    RETINUE_INLINE void note_arrival(Flat<S> velocity, const Course<S>& course, bool yielded) {
        const bool at_rest = velocity == Flat<S>{} && senses_.velocity == Flat<S>{} && !party_.leader.moving();
        const bool in_place = course.lag < 3 * tuning_.radius || (yielded && queued_behind_arrival());
        const bool arrived =
            at_rest && in_place && follower_.mode <= Mode::footprint && follower_.need == Need::nothing;
        if (arrived && member_.arrival == Arrival::on_its_way) {
            member_.arrival = Arrival::arrived;
            party_.events.raise(self_, EventKind::arrived);
        } else if (!arrived && (party_.leader.moving() || !in_place || follower_.mode > Mode::footprint)) {
            member_.arrival = Arrival::on_its_way;
        }
        party_.calm_for = arrived || (follower_.mode == Mode::waiting && at_rest) ? party_.calm_for : 0;
    }

    [[nodiscard]] bool queued_behind_arrival() const {
        for (std::uint32_t n = 0; n < near_.count && !party_.leader.moving(); ++n) {
            if (party_.roster[near_.index[n]].arrival == Arrival::arrived) {
                return true;
            }
        }
        return false;
    }

    Party<S>& party_;
    const Tuning<S>& tuning_;
    FollowMachine<S> machine_;
    Member<S>& member_;
    Follower<S>& follower_;
    std::uint32_t self_;
    Senses<S> senses_;
    Neighbours near_;
    bool hurried_ = false;
};

}  // namespace retinue::detail
