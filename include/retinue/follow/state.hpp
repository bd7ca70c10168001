// What the state machine remembers of a follower, what it is told, and what it answers.
#pragma once

#include <array>
#include <cstdint>

#include "../casts/cast.hpp"
#include "../formation/slot.hpp"
#include "../trail/footprint_ring.hpp"
#include "../trail/leader.hpp"

namespace retinue {

enum class Mode : std::uint8_t {
    slot,       ///< On or near its slot.
    footprint,  ///< Following the trail.
    seeking,    ///< Off proved ground, and casting for a way back.
    blocked,    ///< Its way is shut, and it is looking for another.
    link,       ///< Waiting for the game to take it along a link.
    waiting,    ///< Ordered to stay.
    lost,       ///< Blocked for `lost_time`, or left behind by a teleport. It goes on looking.
};

/// Why a follower's target is what it is.
enum class Reason : std::uint8_t {
    slot,
    leader,
    route,
    rejoining,
    retracing,
    dropping,
    making_way,
    awaiting_cast,
    no_way,
    link,
    ordered,
    teleported,
};

/// Whether the engine says that a body is against an obstacle.
enum class Contact : std::uint8_t { free, touching };

/// Whether other followers are close, in which case it prefers wide ground to the shortest line.
enum class Company : std::uint8_t { alone, crowded };

/// What a follower is standing on. All but the first two are a line from `from` to `to`.
enum class Stance : std::uint8_t {
    adrift,   ///< Nothing known.
    ground,   ///< The target's proved ground.
    leg,      ///< The line ends on the target's ground.
    relay,    ///< The line ends on the way to the target.
    retrace,  ///< The line ends at one of its own crumbs.
    retreat,  ///< The line leads away from an oncoming leader.
    post,     ///< The line ends at its slot, beyond the shared ground, where it stays while the leader does.
    drop,     ///< The line leads over a ledge.
};

/// What a follower has to find by casts of its own.
enum class Need : std::uint8_t { nothing, any_footprint, later_footprint, way_past_obstacle };

/// Which proofs a follower relies on. One that got stuck where the shared ones said it could walk trusts only its own.
enum class Trust : std::uint8_t { shared_proofs, own_casts };

/// One follower's memory. It is plain data, fit for an ECS component; only `radius` and `max_speed` are yours to set.
template <Real S>
struct Follower {
    Follower() = default;
    Follower(Point<S> position, const Tuning<S>& tuning)
        : from(position), to(position), seen(position), radius(tuning.radius), max_speed(tuning.config.max_speed) {}

    FootprintId target;
    Point<S> from;
    /// Where it is heading.
    Point<S> to;
    /// Its position at the last decision.
    Point<S> seen;
    /// Where it left proved ground, and the sharpest corner of its way since.

    std::array<Point<S>, 2> crumbs{};
    S radius = 0;
    S max_speed = 0;
    /// Seconds without progress.
    S stalled = 0;
    /// Seconds for which it has had a need.
    S astray = 0;
    /// Seconds before it casts for that need again.
    S pause = 0;
    /// Where in the ring it last stood on ground. Routes from there stay worth shortening while it is on a line.
    std::uint16_t origin = 0xFFFF;
    Mode mode = Mode::slot;
    Reason reason = Reason::slot;
    Stance stance = Stance::adrift;
    Need need = Need::nothing;
    Trust trust = Trust::shared_proofs;
    /// The cast that it wants, and the one whose answer it is waiting for.
    Purpose errand = Purpose::none;
    Purpose asked = Purpose::none;
    std::uint8_t crumb_count = 0;
    /// Which candidate it tries next, and how many times it has run through them all.
    std::uint8_t attempt = 0;
    std::uint8_t round = 0;
};

/// What one decision is based on.
template <Real S>
struct Senses {
    Point<S> position;
    /// The velocity that the body was last given.
    Flat<S> velocity;
    /// Seconds since this follower's last decision.
    S elapsed = 0;
    Slot<S> slot;
    Contact contact = Contact::free;
    Company company = Company::alone;
    /// The widest that anyone in its group takes corners. It takes them wide by the size of `lean` times this.
    S berth = 0;
    /// From -1 to 1, and different for each follower, so that a crowd spreads over the width of its way.
    S lean = 1;
};

/// A rectangle that a body's centre must not leave. `span.x` runs along `axis`, and `span.y` to the left of it.
template <Real S>
struct Fence {
    Flat<S> axis{1, 0};
    Box<S> span = Box<S>::around({}, detail::endless<S>);
};

/// The outcome of one decision.
template <Real S>
struct Course {
    [[nodiscard]] Flat<S> velocity() const { return direction * pace; }

    /// A unit vector, or zero if it has nowhere to go.
    Flat<S> direction;
    S pace = 0;
    Fence<S> fence;
    /// How far it can go before it has to decide again.
    S clear_for = detail::endless<S>;
    /// Length of its way to the leader.
    S distance = detail::endless<S>;
    /// How far it is from where it should be.
    S lag = detail::endless<S>;
};

namespace detail {

/// True if a shorter way could be of use to it. One that is only just round a corner from its slot has none to gain.
template <Real S>
bool straggles(const Follower<S>& follower) {
    return follower.mode != Mode::slot || follower.stance != Stance::ground;
}

/// What every follower's decision reads.
template <Real S>
struct World {
    FootprintRing<S>& ring;
    const Tuning<S>& tuning;
    const Leader<S>& leader;
    double now;
    S dt;

    /// Seconds since a way from `print` was last cast.
    [[nodiscard]] S unchecked_for(const Footprint<S>& print) const {
        return static_cast<S>(now - print.time) - print.checked;
    }

    void stamp(const Footprint<S>& print) const { ring.edit(print).checked = static_cast<S>(now - print.time); }
};

}  // namespace detail

constexpr const char* describe(Mode mode) {
    switch (mode) {
        case Mode::slot: return "slot";
        case Mode::footprint: return "footprint";
        case Mode::seeking: return "seeking";
        case Mode::blocked: return "blocked";
        case Mode::link: return "link";
        case Mode::waiting: return "waiting";
        case Mode::lost: return "lost";
    }
    return "not a Mode";
}

constexpr const char* describe(Reason reason) {
    switch (reason) {
        case Reason::slot: return "taking its slot";
        case Reason::leader: return "keeping its distance";
        case Reason::route: return "following the route";
        case Reason::rejoining: return "rejoining the trail";
        case Reason::retracing: return "retracing its steps";
        case Reason::dropping: return "dropping after the leader";
        case Reason::making_way: return "making way";
        case Reason::awaiting_cast: return "awaiting a cast";
        case Reason::no_way: return "no way found";
        case Reason::link: return "at a link";
        case Reason::ordered: return "ordered to wait";
        case Reason::teleported: return "the leader teleported";
    }
    return "not a Reason";
}

}  // namespace retinue
