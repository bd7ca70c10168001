// What is touched for every follower in every update, laid out so that loops over it vectorise.
#pragma once

#include <cstdint>

#include "../core/buffer.hpp"
#include "../follow/state.hpp"
#include "easing.hpp"
#include "group.hpp"

namespace retinue::detail {

/// Getting out of a moving leader's way comes before slowing for other followers.
enum class Priority : std::uint8_t { gives_way, dodges };

/// What a follower means to do, before it gives way to others.
template <Real S>
struct Intent {
    /// A unit vector, or zero for one that must stay put.
    Flat<S> direction;
    S pace = 0;
    /// Half the distance that it would like to keep from others.
    S elbow_room = 0;
    Priority priority = Priority::gives_way;
};

/// Speeds along a follower's direction and to the left of it.
template <Real S>
struct Gait {
    S along = 0;
    S aside = 0;
};

/// Positions and velocities pass one at a time between the game and the squad, so they have plain arrays of their own.
/// Every array is padded to whole groups.
template <Real S>
class Bodies {
  public:
    RETINUE_RARE Bodies(std::uint32_t capacity, const Allocator& allocator)
        : groups_((capacity + lanes - 1) / lanes, allocator),
          flats_(groups_.size() * lanes, allocator),
          heights_(flats_.size(), allocator),
          velocities_(flats_.size(), allocator),
          countdowns_(flats_.size(), allocator) {
        for (std::size_t i = 0; i < countdowns_.size(); ++i) {
            countdowns_[i] = endless<S>;
        }
    }

    [[nodiscard]] bool whole() const {
        return groups_.whole() && flats_.whole() && heights_.whole() && velocities_.whole() && countdowns_.whole();
    }

    [[nodiscard]] const Flat<S>& flat(std::size_t i) const { return flats_[i]; }
    [[nodiscard]] const S& height(std::size_t i) const { return heights_[i]; }
    [[nodiscard]] RETINUE_INLINE Point<S> position(std::size_t i) const { return {flats_[i], heights_[i]}; }
    [[nodiscard]] const Flat<S>& velocity(std::size_t i) const { return velocities_[i]; }
    [[nodiscard]] Intent<S> intent(std::uint32_t i) const {
        return {{get(&Group<S>::way_x, i), get(&Group<S>::way_y, i)},
                get(&Group<S>::pace, i),
                std::fabs(get(&Group<S>::elbow_room, i)),
                get(&Group<S>::elbow_room, i) < 0 ? Priority::dodges : Priority::gives_way};
    }
    /// What its velocity is working up to.
    [[nodiscard]] Gait<S> gait(std::uint32_t i) const { return {get(&Group<S>::along, i), get(&Group<S>::aside, i)}; }
    [[nodiscard]] Flat<S> facing(std::uint32_t i) const {
        return unit_or(Flat<S>{get(&Group<S>::facing_x, i), get(&Group<S>::facing_y, i)}, {1, 0});
    }

    /// How many followers `due` looks at.
    static constexpr std::uint32_t batch = 8 * lanes;

    /// Bit n is set if follower `first + n` is below `end` and decides within `time`. `first` is a multiple of `batch`.
    [[nodiscard]] RETINUE_INLINE std::uint32_t due(std::uint32_t first, std::uint32_t end, S time) const {
        IndexLane bit{1, 2, 4, 8};
        IndexLane found{};
        const S* countdown = &countdowns_[first];
        for (end = lesser(end, first + batch); first < end; first += lanes, countdown += lanes) {
            RETINUE_VECTOR_LOOP
            for (std::uint32_t i = 0; i < lanes; ++i) {
                found[i] |= bit[i] & (countdown[i] <= time ? ~0U : 0U);
                bit[i] <<= lanes;
            }
        }
        std::uint32_t all = 0;
        for (const std::uint32_t bits : found) {
            all |= bits;
        }
        return all;
    }

    /// The group in which follower `i` is lane `i % lanes`.
    [[nodiscard]] Group<S>& group_of(std::uint32_t i) { return groups_[i / lanes]; }
    [[nodiscard]] const Group<S>& group_of(std::uint32_t i) const { return groups_[i / lanes]; }

    /// Sets the velocities of the followers below `end`, and counts down to their next decisions.
    RETINUE_INLINE void ease(std::uint32_t end, const Stride<S>& stride) {
        ease_velocities(&groups_[0], &flats_[0], &velocities_[0], &countdowns_[0], end, stride);
    }

    void set_flat(std::size_t i, Flat<S> p) { flats_[i] = p; }
    RETINUE_INLINE void set_position(std::size_t i, Point<S> p) {
        flats_[i] = p.flat;
        heights_[i] = p.height;
    }

    /// Moves it and its fence.
    void shift(std::uint32_t i, Point<S> by) {
        const Flat<S> step = in_axes({get(&Group<S>::axis_x, i), get(&Group<S>::axis_y, i)}, by.flat);
        set_position(i, {flat(i) + by.flat, heights_[i] + by.height});
        at(&Group<S>::back_edge, i) += step.x;
        at(&Group<S>::front_edge, i) += step.x;
        at(&Group<S>::right_edge, i) += step.y;
        at(&Group<S>::left_edge, i) += step.y;
    }

    void set_facing(std::uint32_t i, Flat<S> facing) {
        at(&Group<S>::facing_x, i) = facing.x;
        at(&Group<S>::facing_y, i) = facing.y;
    }

    void set_gait(std::uint32_t i, Gait<S> gait) {
        at(&Group<S>::along, i) = gait.along;
        at(&Group<S>::aside, i) = gait.aside;
    }

    /// Records a decision, which stands for `lasts` seconds.
    RETINUE_INLINE void set_course(std::uint32_t i, const Intent<S>& intent, const Fence<S>& fence, S lasts) {
        at(&Group<S>::way_x, i) = intent.direction.x;
        at(&Group<S>::way_y, i) = intent.direction.y;
        at(&Group<S>::pace, i) = intent.pace;

        at(&Group<S>::elbow_room, i) = intent.priority == Priority::dodges ? -intent.elbow_room : intent.elbow_room;
        at(&Group<S>::axis_x, i) = fence.axis.x;
        at(&Group<S>::axis_y, i) = fence.axis.y;
        at(&Group<S>::back_edge, i) = fence.span.low.x;
        at(&Group<S>::front_edge, i) = fence.span.high.x;
        at(&Group<S>::right_edge, i) = fence.span.low.y;
        at(&Group<S>::left_edge, i) = fence.span.high.y;
        countdowns_[i] = lasts;
    }

    /// Brings its next decision forward to now.
    void wake(std::uint32_t i) { countdowns_[i] = 0; }

    /// Stops it dead, with no decision to come.
    void halt(std::uint32_t i) {
        velocities_[i] = {};
        set_gait(i, {});
        set_course(i, {{}, 0, intent(i).elbow_room}, {}, endless<S>);
    }

  private:
    RETINUE_INLINE S& at(Lane<S> Group<S>::* field, std::uint32_t i) { return (groups_[i / lanes].*field)[i % lanes]; }
    [[nodiscard]] RETINUE_INLINE S get(Lane<S> Group<S>::* field, std::uint32_t i) const {
        return (groups_[i / lanes].*field)[i % lanes];
    }

    Buffer<Group<S>> groups_;
    Buffer<Flat<S>> flats_;
    Buffer<S> heights_;
    Buffer<Flat<S>> velocities_;
    /// Seconds until each one's next decision, which never comes in a lane that is not in use.
    Buffer<S> countdowns_;
};

}  // namespace retinue::detail
