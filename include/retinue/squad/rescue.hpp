// Finds each lost follower a spot near the leader where its body fits.
#pragma once

#include "party.hpp"

namespace retinue::detail {

/// Tries the points of a widening spiral round the newest footprint, and then round older ones, in case the leader
/// stands where a larger body cannot. A spot counts once a cast from the footprint reaches it.
template <Real S>
class RescueSearch {
  public:
    [[nodiscard]] bool has_work(const Party<S>& party) const {
        return !party.castaways.empty() && client_ == no_index && party.recorder.time() >= resumes_at_;
    }

    RETINUE_RARE bool propose(Party<S>& party, Cast<S>& cast) {
        constexpr std::uint32_t most_bases = 12;
        const std::uint32_t client = party.castaways.front();
        const S radius = party.roster[client].follower.radius;
        const Footprint<S>* base = party.ring.newest();
        if (party.recorder.time() - last_try_ > 1 || distance2(base->position, centre_) > squared(20 * radius)) {
            point_ = bases_ = 0;
            centre_ = base->position;
            span_ = 24;
            for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
                span_ += party.roster[i].rescue != Rescue::not_wanted ? 6U : 0U;
            }
        }
        last_try_ = party.recorder.time();
        for (std::uint32_t skipped = 0; skipped < bases_ && base != nullptr; ++skipped) {
            base = party.ring.older(*base);
        }
        if (base == nullptr || bases_ == most_bases || party.recorder.in_link()) {
            // Nothing fits for this one; the next may be smaller.
            party.castaways.insert(party.castaways.pop());
            resumes_at_ = last_try_ + 1.01;
            return false;
        }
        const S turns = golden_share<S>(point_);
        const S out = S(1.2) * radius * root(static_cast<S>(point_));
        const Point<S> spot{base->position.flat + direction_at(turns) * out, base->position.height};
        if (++point_ == span_) {
            point_ = 0;
            ++bases_;
        }
        cast = {base->position, spot, radius, client, {}, {}, Purpose::rescue};
        if (cast.obvious(party.tuning) != Verdict::unanswered || !vacant(party, spot, client) ||
            route_length(*base, party.ring) > party.tuning.link_cost) {
            return false;
        }
        client_ = client;
        return true;
    }

    RETINUE_RARE void receive(Party<S>& party, const Cast<S>& cast, Verdict verdict) {
        const bool expected = cast.owner == client_;
        client_ = no_index;
        if (expected && verdict == Verdict::clear && party.castaways.contains(cast.owner) &&
            party.roster[cast.owner].follower.radius <= cast.radius) {
            party.want_rescue(cast.owner, Rescue::offered);
            party.roster[cast.owner].rescue_spot = cast.to;
            party.events.raise(cast.owner, EventKind::warp_requested);
        }
    }

  private:
    /// True if a body at `spot` would touch neither the leader, nor a follower, nor a spot on offer.
    static bool vacant(const Party<S>& party, Point<S> spot, std::uint32_t client) {
        const S radius = party.roster[client].follower.radius;
        bool clear =
            distance2(spot, party.leader.position) >= squared(radius + greater(radius, 2 * party.tuning.radius));
        for (std::uint32_t i = 0; i < party.roster.end() && clear; ++i) {
            const Member<S>& other = party.roster[i];
            const Point<S> at = other.rescue == Rescue::offered ? other.rescue_spot : party.bodies.position(i);
            clear = i == client || !party.roster.present(i) ||
                    distance2(spot, at) >= squared(radius + other.follower.radius);
        }
        return clear;
    }

    double resumes_at_ = 0;
    double last_try_ = -2;
    Point<S> centre_;
    std::uint32_t client_ = no_index;
    std::uint32_t point_ = 0;
    std::uint32_t span_ = 1;
    std::uint32_t bases_ = 0;
};

}  // namespace retinue::detail
