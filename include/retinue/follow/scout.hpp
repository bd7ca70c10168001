// Probes for a short way round, for one follower at a time.
#pragma once

#include <array>

#include "errands.hpp"

namespace retinue::detail {

/// Grows a tree of proved lines from the follower towards scattered points, and casts from each new tip to a footprint
/// that the follower needs. A way that it finds becomes a branch of the trail, which other followers can use too.
template <Real S>
class Scout {
  public:
    /// The follower that it is working for, or `no_index`.
    [[nodiscard]] std::uint32_t client() const { return client_; }
    [[nodiscard]] bool awaiting_answer() const { return asked_; }

    RETINUE_RARE void start(std::uint32_t client, Point<S> position) {
        client_ = client;
        tips_[0] = position;
        count_ = 1;
        tries_ = 0;
        goals_left_ = 0;
    }

    void stop() {
        client_ = no_index;
        asked_ = false;
        ++seed_;
    }

    /// Fills in the next cast. If there is none, it has stopped.
    RETINUE_RARE bool propose(const World<S>& world, const Follower<S>& follower, Cast<S>& cast) {
        constexpr std::uint32_t most_tries = 160;
        if (follower.need == Need::nothing || ++tries_ > most_tries || (count_ == tips_.size() && goals_left_ == 0)) {
            stop();
            return false;
        }
        cast = {tips_[count_ - 1], {}, own_cast_radius(follower), ++seed_, {}, {}, Purpose::scout};
        asked_ = true;
        if (goals_left_ > 0) {
            const std::uint32_t variety = --goals_left_ == 0 ? seed_ | 1U : 0U;
            if (const Footprint<S>* print = footprint_near(world, follower, cast.from, variety)) {
                cast.to = landing(*print, follower, world.tuning, variety == 0 ? cast.from : print->position);
                cast.destination = print->id;
                return true;
            }
            stop();
            return false;
        }
        const S spread = follower.radius * static_cast<S>(4 + tries_ / 6) * static_cast<S>(2 + follower.round % 3) / 2;
        const Flat<S> sample = tips_[0].flat + direction_at(scatter_share<S>(2 * seed_)) *
                                                   (spread * std::sqrt(scatter_share<S>(2 * seed_ + 1)));
        parent_ = 0;
        for (std::uint8_t i = 1; i < count_; ++i) {
            parent_ = length2(tips_[i].flat - sample) < length2(tips_[parent_].flat - sample) ? i : parent_;
        }
        cast.from = tips_[parent_];
        cast.to = {cast.from.flat + limited(sample - cast.from.flat, 6 * follower.radius), cast.from.height};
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
            tips_[count_++] = cast.to;
            goals_left_ = 2;
            return Urgency::none;
        }
        stop();
        const Footprint<S>* print = world.ring.find(cast.destination);
        if (print == nullptr || follower.need == Need::nothing) {
            return Urgency::none;
        }
        print = world.ring.branch(cast.to, world.now, *print, Passage::open);
        for (std::uint32_t i = count_ - 1U; i != 0 && print != nullptr; i = parents_[i]) {
            print = world.ring.branch(tips_[i], world.now, *print, Passage::open);
        }
        if (print != nullptr) {
            // A follower that has been jostled off the first line finds the branch with its next cast.
            take_line(world, follower, p, {tips_[0], print->position, 0, 0, {}, print->id, Purpose::join});
            follower.pause = 0;
        }
        return Urgency::decide_now;
    }

  private:
    static constexpr std::size_t capacity = 40;

    std::array<Point<S>, capacity> tips_{};
    std::array<std::uint8_t, capacity> parents_{};
    std::uint32_t client_ = no_index;
    std::uint32_t seed_ = 0;
    std::uint32_t tries_ = 0;
    std::uint8_t count_ = 0;
    std::uint8_t parent_ = 0;
    std::uint8_t goals_left_ = 0;
    bool asked_ = false;
};

}  // namespace retinue::detail
