// One scene for every compiler, platform and vector type, with a hash of every velocity in it.
// It keeps to + - * / and sqrt, as the library does, and to the standard library without exceptions.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <retinue/retinue.hpp>

namespace portability {

template <retinue::Real S>
struct Plain2 {
    S x, y;
};

template <retinue::Real S>
struct Plain3 {
    S x, y, z;
};

struct Outcome {
    /// FNV-1a, a word at a time.
    std::uint64_t hash = 0xCBF29CE484222325;
    /// Every follower ended near the leader, and pillars stopped some casts: the hash is of something worth hashing.
    bool eventful = false;

    void mix(double value) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits ^ (bits >> 32U)) * 0x100000001B3;
    }
};

template <retinue::Real S>
bool clear_of_pillars(retinue::Flat<S> from, retinue::Flat<S> to, S radius) {
    const std::array<retinue::Flat<S>, 5> pillars{{{4, S(1.5)}, {5, S(-1.6)}, {9, 3}, {S(13.7), 4}, {6, S(6.4)}}};
    for (const retinue::Flat<S> pillar : pillars) {
        if (retinue::detail::length(retinue::detail::closest_on<S>({from}, {to}, pillar).flat - pillar) < 1 + radius) {
            return false;
        }
    }
    return true;
}

/// Twelve followers trail a leader round pillars. One starts late, and the formation changes on the way.
template <retinue::Vector V>
Outcome play() {
    using S = retinue::ScalarOf<V>;
    using Flat = retinue::Flat<S>;
    const auto vector = [](Flat p) { return retinue::to_vector<V>({p}); };
    const auto flat = [](const V& v) { return retinue::to_point(v).flat; };

    retinue::Squad<V> squad(retinue::Config<S>{});
    std::array<Flat, 12> bodies;
    std::array<retinue::FollowerId, 12> ids;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i] = {-1 - static_cast<S>(i % 4) * S(0.7), static_cast<S>(i % 3) * S(0.7) - 1};
        ids[i] = squad.add(vector(bodies[i]));
    }

    Outcome outcome;
    const S dt = S(1) / 60;
    const std::array<Flat, 3> legs{{{1, 0}, {0, 1}, {-1, 0}}};
    Flat leader;
    int blocked_casts = 0;
    for (std::size_t tick = 0; tick < 1000; ++tick) {
        const Flat forward = legs[tick < 540 ? tick / 180 : 2];
        leader = tick < 540 ? leader + forward * (4 * dt) : leader;
        if (tick == 300) {
            squad.set_formation(retinue::Formation::wedge);
        }
        squad.update(dt, vector(leader), vector(forward), [&](const V& from, const V& to, S radius) {
            const bool clear = clear_of_pillars(flat(from), flat(to), radius);
            blocked_casts += clear ? 0 : 1;
            return clear;
        });
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const Flat velocity = flat(squad.velocity(ids[i]));
            outcome.mix(static_cast<double>(velocity.x));
            outcome.mix(static_cast<double>(velocity.y));
            bodies[i] = i > 0 || tick > 400 ? bodies[i] + velocity * dt : bodies[i];
            squad.set_position(ids[i], vector(bodies[i]));
        }
    }
    outcome.eventful = blocked_casts > 0;
    for (const Flat body : bodies) {
        outcome.eventful = outcome.eventful && retinue::detail::length(body - leader) < 10;
    }
    return outcome;
}

/// The scene with 2D doubles, from the other translation unit.
Outcome play_after_hostile_macros();

}  // namespace portability
