// Probes off the trail, for one follower at a time.
#pragma once

#include <array>

#include "errands.hpp"

namespace retinue::detail {

/// Grows a tree of proved lines from the follower towards scattered points, and casts from each new tip to a footprint.
/// For a follower with a need, any footprint that meets it will do; for one on a long detour, any that shortens that.
/// A way that it finds becomes a branch of the trail, which other followers can use too.
template <Real S>
class Scout {
  public:
    /// The follower that it is working for, or `no_index`.
    [[nodiscard]] std::uint32_t client() const { return client_; }
    [[nodiscard]] bool awaiting_answer() const { return asked_; }

    /// A search for a shorter way is a luxury: it is refused for a while after one has failed.
    RETINUE_RARE bool start(const World<S>& world, std::uint32_t client, const Follower<S>& follower,
                            Point<S> position) {
        const bool luxury = follower.need == Need::nothing;
        const bool stopped_since =
            !world.leader.moving() && world.now - static_cast<double>(world.leader.still_for) > last_luxury_;
        failures_ = stopped_since ? 0 : failures_;
        const Footprint<S>* at = world.ring.find(follower.target);
        if (at == nullptr || (luxury && world.now - last_luxury_ < 0.25 * failures_)) {
            return false;
        }
        last_luxury_ = luxury ? world.now : last_luxury_;
        failures_ = luxury ? lesser(failures_ + 1U, 32U) : failures_;
        to_beat_ = luxury ? at->progress - static_cast<double>(distance(position, at->position)) : dead_end;
        client_ = client;
        tips_[0] = {position, 0};
        count_ = 1;
        tries_ = goals_left_ = 0;
        return true;
    }

    void stop() {
        client_ = no_index;
        asked_ = false;
        ++seed_;
    }

    /// Fills in the next cast. If there is none, it has stopped.
    RETINUE_RARE bool propose(const World<S>& world, const Follower<S>& follower, Cast<S>& cast) {
        constexpr std::uint32_t most_tries = 160;
        if ((follower.need == Need::nothing) != shortening() || ++tries_ > most_tries ||
            (count_ == capacity && goals_left_ == 0)) {
            stop();
            return false;
        }
        const Tip& tip = tips_[count_ - 1];
        cast = {tip.position, {}, own_cast_radius(follower), ++seed_, {}, {}, Purpose::scout};
        asked_ = true;
        if (goals_left_ > 0) {
            const std::uint32_t variety = --goals_left_ == 0 ? seed_ | 1U : 0U;
            const Footprint<S>* print =
                shortening() ? better_route(world, tip.position,
                                            to_beat_ + static_cast<double>(tip.cost + 5 * follower.radius), variety)
                             : footprint_near(world, follower, tip.position, variety);
            if (print != nullptr) {
                cast.to = landing(*print, follower, world.tuning,
                                  variety == 0 && !shortening() ? cast.from : print->position);
                cast.destination = print->id;
                return true;
            }
            if (!shortening() || count_ == capacity) {
                stop();
                return false;
            }
        }
        const Flat<S> aim = sample(world, follower);
        const auto cost = [&](std::uint8_t i) {
            return length(tips_[i].position.flat - aim) + (shortening() ? tips_[i].cost / 4 : 0);
        };
        parent_ = 0;
        for (std::uint8_t i = 1; i < count_; ++i) {
            parent_ = cost(i) < cost(parent_) ? i : parent_;
        }
        cast.from = tips_[parent_].position;
        cast.to = {cast.from.flat + limited(aim - cast.from.flat, (shortening() ? S(18) : 6) * follower.radius),
                   cast.from.height};
        cast.radius = parent_ == 0 ? escape_radius(follower, world.tuning) : cast.radius;
        return true;
    }

    /// True if `cast` is the one that it is waiting for.
    [[nodiscard]] bool expects(const Cast<S>& cast) const { return asked_ && cast.owner == seed_; }

    RETINUE_RARE Urgency receive(const World<S>& world, Follower<S>& follower, Point<S> p, const Cast<S>& cast,
                                 Verdict verdict) {
        asked_ = false;
        if (verdict != Verdict::clear) {
            return Urgency::none;
        }
        if (!cast.destination) {
            parents_[count_] = parent_;
            tips_[count_++] = {cast.to, tips_[parent_].cost + distance(cast.from, cast.to)};
            goals_left_ = 2;
            return Urgency::none;
        }
        stop();
        failures_ = 0;
        const Footprint<S>* print = world.ring.find(cast.destination);
        if (print == nullptr || (shortening() && world.ring.spare_count() < world.ring.capacity() / 4)) {
            return Urgency::none;
        }
        print = cast.to == print->position ? print : world.ring.branch(cast.to, world.now, *print, Passage::open);
        for (std::uint32_t i = count_ - 1U; i != 0 && print != nullptr; i = parents_[i]) {
            print = world.ring.branch(tips_[i].position, world.now, *print, Passage::open);
        }
        if (print != nullptr && follower.need != Need::nothing) {
            // A follower that is not on the first line finds the branch with its next cast.
            take_line(world, follower, p, {tips_[0].position, print->position, 0, 0, {}, print->id, Purpose::join});
            follower.pause = 0;
        }
        return Urgency::decide_now;
    }

  private:
    static constexpr std::size_t capacity = 40;

    struct Tip {
        Point<S> position;
        /// Length of the way to it from the root.
        S cost = 0;
    };

    [[nodiscard]] bool shortening() const { return to_beat_ > dead_end; }

    /// A point in a widening disc round the follower, or else in a band towards the leader.
    [[nodiscard]] Flat<S> sample(const World<S>& world, const Follower<S>& follower) const {
        const Flat<S> start = tips_[0].position.flat;
        const Flat<S> in_disc = direction_at(scatter_share<S>(3 * seed_)) * root(scatter_share<S>(3 * seed_ + 1));
        if (shortening()) {
            const Flat<S> way = world.leader.position.flat - start;
            return start + way * scatter_share<S>(3 * seed_ + 2) + in_disc * (length(way) * S(0.45));
        }
        return start + in_disc * (follower.radius * (4 + static_cast<S>(tries_) / 6) *
                                  static_cast<S>(2 + follower.round % 3) / 2);
    }

    std::array<Tip, capacity> tips_{};
    /// The tip that each one grew from.
    std::array<std::uint8_t, capacity> parents_{};
    /// The `progress` at the root that a shorter way must exceed.
    double to_beat_ = dead_end;
    double last_luxury_ = 0;
    std::uint32_t failures_ = 0;
    std::uint32_t client_ = no_index;
    std::uint32_t seed_ = 0;
    std::uint32_t tries_ = 0;
    std::uint8_t count_ = 0;
    std::uint8_t parent_ = 0;
    std::uint8_t goals_left_ = 0;
    bool asked_ = false;
};

}  // namespace retinue::detail
