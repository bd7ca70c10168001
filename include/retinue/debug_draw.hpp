// Draws what a squad knows and intends, through any engine's lines, points and labels.
#pragma once

#include <cstdint>

#include "squad/squad.hpp"

namespace retinue {

/// What a mark stands for. The canvas picks the colour, and may skip any.
enum class Ink : std::uint8_t {
    ground,
    trail,
    shortcut,
    blocked_way,
    footprint,
    slot,
    target,
    cast_clear,
    cast_blocked,
    cast_pending,
    leader,
    // One for each `Mode`, in its order.
    follower_slot,
    follower_footprint,
    follower_seeking,
    follower_blocked,
    follower_link,
    follower_waiting,
    follower_lost,
};

template <class C, class V>
concept Canvas = Vector<V> && requires(C& canvas, const V& point, ScalarOf<V> radius, const char* text, Ink ink) {
    canvas.line(point, point, ink);
    canvas.point(point, radius, ink);
    canvas.label(point, text, ink);
};

namespace detail {

struct Inspector {
    template <Vector V, Canvas<V> C>
    static void draw_trail(const Squad<V>& squad, C& canvas) {
        using S = ScalarOf<V>;
        const FootprintRing<S>& ring = squad.trail();
        for (const Footprint<S>* print = ring.oldest(); print != nullptr; print = ring.newer(*print)) {
            const auto corner = [&](S x, S y) { return squad.world(Point<S>{{x, y}, print->ground_height}); };
            if (const auto [low, high] = print->ground; low != high) {
                canvas.line(corner(low.x, low.y), corner(high.x, low.y), Ink::ground);
                canvas.line(corner(high.x, low.y), corner(high.x, high.y), Ink::ground);
                canvas.line(corner(high.x, high.y), corner(low.x, high.y), Ink::ground);
                canvas.line(corner(low.x, high.y), corner(low.x, low.y), Ink::ground);
            }
            const auto draw_way = [&](const Way<S>& way, Ink ink) {
                if (const Footprint<S>* to = ring.find(way.to)) {
                    canvas.line(squad.world(print->position), squad.world(to->position),
                                way.passage == Passage::blocked ? Ink::blocked_way : ink);
                }
            };
            draw_way(print->onward, Ink::trail);
            draw_way(print->shortcut, Ink::shortcut);
            canvas.point(squad.world(print->position), squad.config().radius / 4, Ink::footprint);
        }
    }

    template <Vector V, Canvas<V> C>
    static void draw_casts(const Squad<V>& squad, C& canvas) {
        for (std::uint32_t i = 0; i < squad.engine_.log.fresh_count(); ++i) {
            const auto& entry = squad.engine_.log.fresh(i);
            const Ink answered = entry.verdict == Verdict::clear ? Ink::cast_clear : Ink::cast_blocked;
            canvas.line(squad.world(entry.cast.from), squad.world(entry.cast.to),
                        entry.verdict == Verdict::unanswered ? Ink::cast_pending : answered);
        }
    }

    template <Vector V, Canvas<V> C>
    static void draw_bodies(const Squad<V>& squad, C& canvas) {
        const auto& party = squad.party();
        for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
            if (!party.roster.present(i)) {
                continue;
            }
            const FollowerState<V> state = squad.state(party.roster.id(i));
            const auto ink = static_cast<Ink>(static_cast<int>(Ink::follower_slot) + static_cast<int>(state.mode));
            canvas.point(state.slot_position, party.tuning.radius / 2, Ink::slot);
            canvas.line(state.position, state.target, Ink::target);
            canvas.point(state.position, party.roster[i].follower.radius, ink);
            canvas.label(state.position, describe(state.reason), ink);
        }
        if (party.ring.size() > 0) {
            canvas.point(squad.world(party.leader.position), party.tuning.radius, Ink::leader);
        }
    }

    template <Vector V>
    static bool usable(const Squad<V>& squad) {
        return squad.engine_.health == Result::ok;
    }
};

}  // namespace detail

/// Draws proved ground, the trail and shortcuts, the last update's casts, each follower with its slot, target and
/// reason, and the leader, in that order and in world coordinates.
template <Vector V, Canvas<V> C>
void draw(const Squad<V>& squad, C& canvas) {
    if (detail::Inspector::usable(squad)) {
        detail::Inspector::draw_trail(squad, canvas);
        detail::Inspector::draw_casts(squad, canvas);
        detail::Inspector::draw_bodies(squad, canvas);
    }
}

}  // namespace retinue
