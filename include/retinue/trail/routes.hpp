// Route lengths through the ring, and what a change in the world does to them.
#pragma once

#include "../core/tuning.hpp"
#include "footprint_ring.hpp"

namespace retinue::detail {

/// The `progress` of a footprint from which no way leads on.
inline constexpr double dead_end = -1e30;

/// Where a body can step from `here`, which is ground of `a`, to `there`, which is ground of `b`. Empty if they do not
/// meet.
template <Real S>
RETINUE_INLINE Box<S> portal(const Footprint<S>& a, const Box<S>& here, const Footprint<S>& b, const Box<S>& there,
                             const Tuning<S>& tuning) {
    return tuning.same_floor(a.ground_height, b.ground_height) ? here.shared_with(there) : Box<S>{{1, 1}, {0, 0}};
}

template <Real S>
RETINUE_SHARED Box<S> portal(const Footprint<S>& a, const Footprint<S>& b, const Tuning<S>& tuning) {
    return portal(a, a.ground, b, b.ground, tuning);
}

/// The `progress` that a footprint has if it takes `way`.
template <Real S>
double progress_by(const Way<S>& way, const FootprintRing<S>& ring, const Tuning<S>& tuning) {
    const Footprint<S>* to = ring.find(way.to);
    const S penalty = way.passage == Passage::blocked ? tuning.blocked_cost : 0;
    return to == nullptr ? dead_end : to->progress - static_cast<double>(way.cost) - static_cast<double>(penalty);
}

/// Length of the best known route from `print` to the newest footprint.
template <Real S>
S route_length(const Footprint<S>& print, const FootprintRing<S>& ring) {
    return static_cast<S>(lesser(ring.newest()->progress - print.progress, static_cast<double>(endless<S>)));
}

enum class Extent : std::uint8_t { in_use, whole_ring };

/// Brings `progress` up to date, and keeps what kept routes now pass through. Footprints that nobody uses may be
/// skipped only after routes got shorter, because their figures are then merely cautious.
template <Real S>
RETINUE_SHARED void reprice(FootprintRing<S>& ring, const Tuning<S>& tuning, Extent extent) {
    const Footprint<S>* print = ring.size() > 0 ? ring.older(*ring.newest()) : nullptr;
    for (; print != nullptr && (extent == Extent::whole_ring || ring.in_use(*print)); print = ring.older(*print)) {
        Footprint<S>& edited = ring.edit(*print);
        const double onward = progress_by(print->onward, ring, tuning);
        if (tuning.config.shortcuts == Shortcuts::worthwhile && onward > progress_by(print->shortcut, ring, tuning)) {
            edited.shortcut = {};
        }
        const Way<S>& way = ring.way_from(*print);
        edited.progress = progress_by(way, ring, tuning);
        if (ring.kept(*print)) {
            ring.keep(way.to, Interest::idle);
        }
    }
    ring.touch();
}

/// Records what a cast said of the way from `print` to `to`. A shortcut that has closed is dropped.
template <Real S>
RETINUE_RARE void settle_way(FootprintRing<S>& ring, const Tuning<S>& tuning, const Footprint<S>& print, FootprintId to,
                             Passage found) {
    Footprint<S>& edited = ring.edit(print);
    bool changed = false;
    if (edited.shortcut.to == to) {
        changed = found == Passage::blocked;
        edited.shortcut.passage = found;
        edited.shortcut.to = changed ? FootprintId{} : to;
    }
    if (edited.onward.to == to && edited.onward.passage <= Passage::blocked) {
        changed = changed || (found == Passage::blocked) != (edited.onward.passage == Passage::blocked);
        edited.onward.passage = found;
    }
    if (changed) {
        reprice(ring, tuning, Extent::whole_ring);
    }
}

/// A part of the world: a box in the ground plane and a range of heights.
template <Real S>
struct Region {
    Box<S> box;
    S bottom = 0;
    S top = 0;

    [[nodiscard]] static Region spanning(Point<S> a, Point<S> b, S reach, S height_reach) {
        return {Box<S>::spanning(a.flat, b.flat).grown(reach), lesser(a.height, b.height) - height_reach,
                greater(a.height, b.height) + height_reach};
    }

    [[nodiscard]] bool meets(const Region& other) const {
        return !box.shared_with(other.box).empty() && bottom <= other.top && other.bottom <= top;
    }
};

/// Withdraws every proof that touches `region`. Ground and ways there are cast again when someone needs them.
template <Real S>
RETINUE_RARE void doubt(FootprintRing<S>& ring, const Region<S>& region) {
    for (std::uint32_t i = 0; i < ring.size(); ++i) {
        Footprint<S>& print = ring.edit(*ring.at(i));
        if (region.meets({print.ground, print.ground_height, print.ground_height})) {
            print.ground = Box<S>::around(print.position.flat);
            print.ground_height = print.position.height;
            print.surveyed = Surveyed::no;
        }
        const auto question = [&](Way<S>& way) {
            const Footprint<S>* to = ring.find(way.to);
            if (to != nullptr && way.passage == Passage::open &&
                region.meets(Region<S>::spanning(print.position, to->position, 0, 0))) {
                way.passage = Passage::unproved;
            }
        };
        question(print.onward);
        question(print.shortcut);
    }
}

/// Lays the route from the footprint nearest `p` again, backwards, so that the trail ends there. No way is taken to
/// be walkable in that direction until it has been cast.
template <Real S>
RETINUE_RARE void double_back(FootprintRing<S>& ring, double time, Point<S> p) {
    const Footprint<S>* nearest = ring.newest();
    for (const Footprint<S>* print = nearest; print != nullptr; print = ring.older(*print)) {
        const bool nearer = distance2(print->position, p) < distance2(nearest->position, p);
        nearest = nearer && print->progress > dead_end / 2 ? print : nearest;
    }
    const FootprintId start = nearest->id;
    ring.keep(start);
    FootprintId laid = ring.newest()->id;
    for (std::uint32_t room = ring.spare_count(); room > 0 && laid != start; --room) {
        const Footprint<S>* before = ring.find(start);
        while (before != nullptr && ring.way_from(*before).to != laid) {
            before = ring.next(*before);
        }
        if (before == nullptr) {
            return;
        }
        const Footprint<S> original = *before;
        Footprint<S>& copy = ring.push(original.position, time, {{}, 0, LinkTag::jump, Passage::unproved});
        copy.ground = original.ground;
        copy.ground_height = original.ground_height;
        copy.surveyed = original.surveyed == Surveyed::yes ? Surveyed::yes : Surveyed::no;
        laid = original.id;
    }
}

/// The first footprint on the route from `print` whose way on is blocked or gone, or null.
template <Real S>
const Footprint<S>* first_obstacle(const Footprint<S>* print, const FootprintRing<S>& ring) {
    while (print != nullptr && ring.next(*print) != nullptr && ring.way_from(*print).passage != Passage::blocked) {
        print = ring.next(*print);
    }
    return print == ring.newest() ? nullptr : print;
}

}  // namespace retinue::detail
