// One question for the engine's collision callback.
#pragma once

#include <cstdint>

#include "../core/index_set.hpp"
#include "../core/tuning.hpp"
#include "../trail/footprint.hpp"

namespace retinue {

/// The answer to a cast. `unanswered` gives it up, so that it can be asked again.
enum class Verdict : std::uint8_t { blocked, clear, unanswered };

/// Why a cast is made.
enum class Purpose : std::uint8_t {
    none,
    join,      ///< Can this follower walk to the trail?
    retrace,   ///< Can it walk back to where it has been?
    way,       ///< Can the way between two footprints be walked?
    recheck,   ///< Is the ground ahead of this follower still clear?
    obstacle,  ///< This follower is stuck: is something there?
    ahead,     ///< Can this follower cut across to a later part of its route?
    retreat,   ///< Can it back out of the leader's way?
    post,      ///< Can it walk to a slot that the shared ground does not reach?
    shortcut,
    ground,
    scout,
    rescue,
};

template <Real S>
struct Cast {
    Point<S> from;
    Point<S> to;
    S radius = 0;
    /// What the asker needs to recognise the answer.
    std::uint32_t owner = detail::no_index;
    FootprintId source;
    FootprintId destination;
    Purpose purpose = Purpose::none;

    /// The answer to a cast too short to put to an engine, some of which abort on zero length; else `unanswered`.
    [[nodiscard]] Verdict obvious(const Tuning<S>& tuning) const {
        if (detail::length2(to.flat - from.flat) >= detail::squared(tuning.radius / 16)) {
            return Verdict::unanswered;
        }
        return tuning.same_floor(from.height, to.height) ? Verdict::clear : Verdict::blocked;
    }
};

/// A callback on the library's own points, for the parts that are used without `Squad`.
template <class F, class S>
concept PointCallback = Real<S> && requires(F& can_walk, const Point<S>& point, S radius) {
    { can_walk(point, point, radius) } -> std::convertible_to<bool>;
};

}  // namespace retinue
