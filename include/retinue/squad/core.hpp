// The parts of a squad that are slow to compile, behind one class that depends on the scalar alone.
#pragma once

#include "casting.hpp"
#include "changes.hpp"
#include "leading.hpp"
#include "moving.hpp"
#include "orders.hpp"
#include "queries.hpp"
#include "reports.hpp"

namespace retinue {

/// Only the name is API. A source file that sees `extern template struct retinue::SquadCore<float>;` leaves nearly all
/// of the library to the one that has `template struct retinue::SquadCore<float>;`.
template <Real S>
struct SquadCore : detail::Engine<S> {
    SquadCore(const Config<S>& config, int dimensions, const Allocator& allocator);

    /// The leader's position and unit forward are in the squad's own coordinates.
    UpdateReport update(S dt, const Point<S>& leader, Flat<S> forward, const detail::Caster<S>& caster);
    void answer(detail::LoggedCast<S>& entry, Verdict verdict);
    FollowerId add(Point<S> position, S radius, S max_speed);
    void remove(std::uint32_t follower);
    ConfigError configure(const Config<S>& config);
    void invalidate(const detail::Region<S>& region);
    void note_ride(S moved);
    [[nodiscard]] Point<S> slot_position(std::uint32_t follower) const;
};

// These are defined outside the class, because `extern template` does not hold back inline functions.

template <Real S>
UpdateReport SquadCore<S>::update(S dt, const Point<S>& leader, Flat<S> forward, const detail::Caster<S>& caster) {
    UpdateReport report;
    const detail::Work work = detail::follow_leader(*this, dt, leader, forward, report.result);
    if (work == detail::Work::everything) {
        report.casts = detail::serve_casts(*this, caster);
        detail::plan_lull(*this, report.casts);
        detail::decide(this->party);
        detail::keep_apart(this->party);
        this->choose_intake();
    }
    if (work != detail::Work::nothing) {
        detail::set_velocities(this->party);
    }
    return report;
}

template <Real S>
SquadCore<S>::SquadCore(const Config<S>& config, int dimensions, const Allocator& allocator)
    : detail::Engine<S>(config, dimensions, allocator) {}

template <Real S>
void SquadCore<S>::answer(detail::LoggedCast<S>& entry, Verdict verdict) {
    detail::answer_cast(*this, entry, verdict);
}

template <Real S>
FollowerId SquadCore<S>::add(Point<S> position, S radius, S max_speed) {
    return detail::add_follower(*this, position, radius, max_speed);
}

template <Real S>
void SquadCore<S>::remove(std::uint32_t follower) {
    detail::remove_follower(*this, follower);
}

template <Real S>
ConfigError SquadCore<S>::configure(const Config<S>& config) {
    return detail::configure(*this, config);
}

template <Real S>
void SquadCore<S>::invalidate(const detail::Region<S>& region) {
    detail::invalidate(*this, region);
}

template <Real S>
void SquadCore<S>::note_ride(S moved) {
    detail::note_ride(*this, moved);
}

template <Real S>
Point<S> SquadCore<S>::slot_position(std::uint32_t follower) const {
    return detail::slot_position(this->party, follower);
}

}  // namespace retinue
