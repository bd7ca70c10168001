// Everything that a squad knows about its leader, trail and followers.
#pragma once

#include "../formation/placement.hpp"
#include "../formation/slot_table.hpp"
#include "../steering/crowd.hpp"
#include "../steering/stride.hpp"
#include "../trail/recorder.hpp"
#include "events.hpp"
#include "habits.hpp"
#include "lull.hpp"
#include "mood.hpp"
#include "roster.hpp"

namespace retinue::detail {

/// What the game has said about the leader's next position.
enum class LeaderNews : std::uint8_t { none, teleported, replaced };

/// The state that the steps of an update share. It holds no pointers into itself, so a copy goes on identically.
template <Real S>
struct Party {
    RETINUE_RARE Party(const Tuning<S>& settings, std::uint32_t capacity, const Allocator& allocator)
        : tuning(settings),
          ring(settings.max_footprints, allocator),
          roster(capacity, allocator),
          bodies(capacity, allocator),
          crowd(capacity, allocator),
          seating(capacity, allocator),
          events(capacity, allocator),
          seekers(capacity, allocator),
          askers(capacity, allocator),
          stranded(capacity, allocator),
          castaways(capacity, allocator) {}

    [[nodiscard]] RETINUE_RARE bool whole() const {
        return ring.whole() && roster.whole() && bodies.whole() && crowd.whole() && seating.whole() && events.whole() &&
               seekers.whole() && askers.whole() && stranded.whole() && castaways.whole();
    }

    /// True while there is nothing to do: the leader and every follower have been still, and no cast is wanted.
    [[nodiscard]] bool asleep() const { return calm_for > tuning.sleep_time; }

    [[nodiscard]] bool crowded() const { return roster.end() > party_size; }

    [[nodiscard]] const Habits<S>& habits() const { return habits_of<S>(roster.end()); }
    /// Passes 0 when a group behind a still leader has had time to sort itself out, and 1 when it should be at rest.
    [[nodiscard]] S settled() const { return settling_for - (crowded() ? S(1.7) : S(1.0)); }

    /// What falls due within this time is nearer to this update than to the next that is not in a lull.
    [[nodiscard]] S soon() const { return (dt + lull.left()) / 2; }
    [[nodiscard]] World<S> world() { return {ring, tuning, leader, recorder.time(), dt}; }

    /// Puts a follower in the queue for the cast that it wants.
    RETINUE_SHARED void queue_errand(std::uint32_t i) {
        const Purpose errand = roster[i].follower.errand;
        if (errand != Purpose::none && errand != Purpose::recheck) {
            lull.cut_short();
        }
        if (errand == Purpose::scout) {
            roster[i].follower.errand = Purpose::none;
            stranded.insert(i);
        } else if (errand != Purpose::none) {
            (errand == Purpose::join ? seekers : askers).insert(i);
        }
    }

    /// Ends any sleep or lull.
    void rouse() {
        calm_for = 0;
        lull.cut_short();
    }

    /// Makes a follower decide in this update or the next.
    void wake(std::uint32_t i) {
        bodies.wake(i);
        rouse();
    }

    /// Raises the events that a follower's change from mode `before` calls for.
    RETINUE_RARE void report_mode(std::uint32_t i, Mode before) {
        Member<S>& member = roster[i];
        const Mode mode = member.follower.mode;
        if (mode == before) {
            return;
        }
        events.raise(i, EventKind::mode_changed);
        if (before == Mode::lost) {
            want_rescue(i, Rescue::not_wanted);
        }
        if (before == Mode::link) {
            events.withdraw(i, EventKind::link_requested);
        }
        if (mode == Mode::blocked) {
            events.raise(i, EventKind::blocked);
        } else if (mode == Mode::link) {
            events.raise(i, EventKind::link_requested);
        } else if (mode == Mode::lost) {
            events.raise(i, EventKind::lost);
            want_rescue(i, Rescue::wanted);
        }
    }

    /// Returns true if that is a change.
    bool set_whereabouts(std::uint32_t i, Whereabouts whereabouts) {
        const bool changed = roster[i].whereabouts != whereabouts;
        unsighted += changed ? (whereabouts == Whereabouts::unknown ? 1U : ~0U) : 0U;
        roster[i].whereabouts = whereabouts;
        return changed;
    }

    void want_rescue(std::uint32_t i, Rescue rescue) {
        roster[i].rescue = rescue;
        events.withdraw(i, EventKind::warp_requested);
        rescue == Rescue::wanted ? castaways.insert(i) : castaways.erase(i);
    }

    Tuning<S> tuning;
    Leader<S> leader;
    TrailRecorder<S> recorder;
    FootprintRing<S> ring;
    Spine<S> spine;
    Roster<S> roster;
    Bodies<S> bodies;
    Lull<S> lull;
    Stride<S> stride;
    Crowd<S> crowd;
    SlotTable<S> seating;
    EventQueue events;
    /// Followers that want a cast to get back to the trail. They queue apart, so that a thousand hold up nobody else.
    IndexSet seekers;
    /// Followers that want any other cast.
    IndexSet askers;
    /// Followers that want the scout.
    IndexSet stranded;
    /// Followers that want a rescue spot.
    IndexSet castaways;
    /// The latest footprint whose ground was found to hold some of a crowd that is waiting to join.
    FootprintId claim;
    /// How many followers were last given a bad position.
    std::uint32_t unsighted = 0;
    /// The `dt` that `stride` and the next three can be used for again.
    std::optional<S> usual_step;
    /// This update's time step, as timers take it.
    S dt = S(1) / 60;
    /// The square of the longest move in that time that is no teleport.
    S longest_move2 = 0;
    /// What that time adds to `clock`.
    std::uint32_t clock_step = 0;
    /// Seconds since the leader moved, or a follower ran to catch up.
    S settling_for = 0;
    /// Seconds in which nothing has moved or been asked.
    S calm_for = 0;
    /// Counts decisions, to vary whom each follower compares slots with.
    std::uint32_t decisions = 0;
    /// The time, in units of which `clock_rate` make a second. It wraps, so only differences count.
    std::uint32_t clock = 0;

    static constexpr S clock_rate = 8192;

    Mood<S> mood;
    /// Seconds since followers last looked at their neighbours.
    S since_separation = 0;
    /// The most by which any follower takes corners wide.
    S widest_berth = 0;
    /// The leader's velocity as the followers have got used to it.
    Flat<S> usual_velocity;
    /// The `clock` when that last changed sharply.
    std::uint32_t startled_at = 0;
    /// The newest footprint that has been taken in.
    FootprintId extended_to;
    LeaderNews news = LeaderNews::none;
    /// False while everyone has been near their slot, and on proved ground, since the last footprint.
    bool straggling = true;
    /// True if a follower has been added off proved ground since the last update.
    bool recruited = false;
    /// The least top speed that any follower has had.
    S slowest = endless<S>;
};

}  // namespace retinue::detail
