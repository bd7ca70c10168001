// Tries a walk callback on a few spots of a level, and names what it gets wrong.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <type_traits>

#include "conformance/flaw.hpp"
#include "conformance/spots.hpp"
#include "core/vector_traits.hpp"

namespace retinue {

/// A flaw, with the first cast that showed it.
template <Vector V>
struct Finding {
    Flaw flaw = Flaw::no_spots;
    /// The field of `Spots` that the cast came from.
    const char* spot = "";
    V from;
    V to;
    ScalarOf<V> radius = 0;
};

/// At most one finding for each kind of flaw.
template <Vector V>
class Conformance {
  public:
    /// True if something was tried and nothing was found.
    [[nodiscard]] bool passed() const {
        for (const auto& finding : findings_) {
            if (finding) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] const std::optional<Finding<V>>& found(Flaw flaw) const { return findings_[index(flaw)]; }

    /// False if none of the spots that were given can show this flaw.
    [[nodiscard]] bool tried(Flaw flaw) const { return tried_[index(flaw)]; }

    /// Calls `visit(finding)` for each, the most basic first: later ones are often its consequences.
    template <std::invocable<const Finding<V>&> Visit>
    void for_each(Visit visit) const {
        for (const auto& finding : findings_) {
            if (finding) {
                visit(*finding);
            }
        }
    }

    void note_tried(Flaw flaw) { tried_[index(flaw)] = true; }

    void note_found(const Finding<V>& finding) {
        if (!found(finding.flaw)) {
            findings_[index(finding.flaw)] = finding;
        }
    }

  private:
    static std::size_t index(Flaw flaw) { return static_cast<std::size_t>(flaw) % flaw_count; }

    std::array<std::optional<Finding<V>>, flaw_count> findings_ = {};
    std::array<bool, flaw_count> tried_ = {};
};

namespace detail {

/// Turns each spot into casts whose right answers follow from the callback's contract.
template <Vector V, WalkCallback<V> CanWalk>
class Examiner {
  public:
    Examiner(const Spots<V>& spots, CanWalk& can_walk) : spots_(spots), can_walk_(can_walk) {}

    Conformance<V> run() {
        if (!(spots_.radius > 0 && usable(spots_.radius))) {
            refuse(Flaw::bad_spot, "radius");
            return report_;
        }
        if (!(spots_.height_tolerance > 0 && usable(spots_.height_tolerance))) {
            refuse(Flaw::bad_spot, "height_tolerance");
            return report_;
        }
        if (const auto way = visit("open_ground", spots_.open_ground)) {
            open_ground(*way);
        }
        if (const auto way = visit("wall", spots_.wall)) {
            wall(*way);
        }
        if (const auto way = visit("thin_wall", spots_.thin_wall)) {
            thin_wall(*way);
        }
        for (const Crossing& crossing : crossings) {
            if (const auto way = visit(crossing.name, spots_.*crossing.spot)) {
                ask(crossing.answer, crossing.there, way->from, way->to);
                if (crossing.back) {
                    ask(crossing.answer, *crossing.back, way->to, way->from);
                }
            }
        }
        if (*spot_ == '\0') {
            refuse(Flaw::no_spots, "");
        }
        return report_;
    }

  private:
    using S = ScalarOf<V>;

    enum class Answer : bool { no, yes };

    struct Line {
        Point<S> from;
        Point<S> to;
    };

    /// A spot that is only walked from end to end, and perhaps back.
    struct Crossing {
        const char* name;
        std::optional<Walk<V>> Spots<V>::* spot;
        Answer answer;
        Flaw there;
        std::optional<Flaw> back;
    };

    static constexpr std::array<Crossing, 10> crossings = {{
        {"out_of_solid", &Spots<V>::out_of_solid, Answer::no, Flaw::walks_out_of_solids, {}},
        {"pit", &Spots<V>::pit, Answer::no, Flaw::crosses_pits, Flaw::crosses_pits},
        {"trigger", &Spots<V>::trigger, Answer::yes, Flaw::stops_at_triggers, Flaw::stops_at_triggers},
        {"character", &Spots<V>::character, Answer::yes, Flaw::stops_at_characters, Flaw::stops_at_characters},
        {"slope", &Spots<V>::slope, Answer::yes, Flaw::refuses_slopes, Flaw::refuses_slopes},
        {"stairs", &Spots<V>::stairs, Answer::yes, Flaw::refuses_stairs, Flaw::refuses_stairs},
        {"steep_slope", &Spots<V>::steep_slope, Answer::no, Flaw::climbs_steep_slopes, {}},
        {"ledge", &Spots<V>::ledge, Answer::no, Flaw::climbs_ledges, Flaw::walks_off_ledges},
        {"other_floor", &Spots<V>::other_floor, Answer::no, Flaw::confuses_floors, {}},
        {"low_beam", &Spots<V>::low_beam, Answer::no, Flaw::ignores_headroom, Flaw::ignores_headroom},
    }};

    /// Makes this the current spot. Empty if it was not given, or is no use.
    std::optional<Line> visit(const char* name, const std::optional<Walk<V>>& way) {
        if (!way) {
            return std::nullopt;
        }
        spot_ = name;
        const Line line = {to_point(way->from, spots_.up), to_point(way->to, spots_.up)};
        if (!(usable(line.from) && usable(line.to) && length(line.to.flat - line.from.flat) >= 2 * spots_.radius)) {
            report_.note_found({Flaw::bad_spot, name, way->from, way->to, spots_.radius});
            return std::nullopt;
        }
        return line;
    }

    void open_ground(Line way) {
        if (!ask(Answer::yes, Flaw::refuses_open_ground, way.from, way.to) ||
            !ask(Answer::yes, Flaw::refuses_open_ground, way.to, way.from)) {
            return;
        }
        const S short_share = spots_.radius / 4 / distance(way.from, way.to);
        ask(Answer::yes, Flaw::refuses_short_casts, way.from, between(way.from, way.to, short_share));
        if constexpr (VectorTraits<V>::dimensions == 3) {
            const auto raised = [&](Point<S> p, S share) {
                return Point<S>{p.flat, p.height + spots_.height_tolerance * share};
            };
            for (const S share : {S(0.7), S(-0.7)}) {
                ask(Answer::yes, Flaw::needs_exact_heights, raised(way.from, share), way.to);
                ask(Answer::yes, Flaw::needs_exact_heights, way.from, raised(way.to, share));
            }
        }
    }

    void wall(Line way) {
        const S radius = spots_.radius;
        const Flat<S> outward = unit_or(way.from.flat - way.to.flat, Flat<S>{1, 0});
        // A place in front of the wall, in radii from its face and along it.
        const auto at = [&](S out, S along) {
            return Point<S>{way.to.flat + (outward * out + right_of(outward) * along) * radius, way.to.height};
        };
        if (!ask(Answer::no, Flaw::walks_into_walls, way.from, at(S(-0.25), 0))) {
            return;
        }
        ask(Answer::no, Flaw::body_too_thin, way.from, at(S(0.4), 0));
        if (ask(Answer::yes, Flaw::body_too_wide, way.from, at(S(1.05), 0))) {
            ask(Answer::yes, Flaw::ignores_radius, way.from, at(S(0.7), 0), radius / 2);
            ask(Answer::yes, Flaw::sticks_along_walls, at(1, -2), at(1, 2));
            ask(Answer::yes, Flaw::sticks_along_walls, at(1, 2), at(1, -2));
            ask(Answer::yes, Flaw::sticks_leaving_walls, at(1, 0), way.from);
            ask(Answer::yes, Flaw::sticks_leaving_walls, at(S(0.93), 0), way.from);
        }
        ask(Answer::no, Flaw::ignores_walls_it_touches, at(S(0.8), 0), at(S(0.1), 0));
    }

    void thin_wall(Line way) {
        const bool there = answers(way.from, way.to, spots_.radius);
        const bool back = answers(way.to, way.from, spots_.radius);
        report_.note_tried(Flaw::walks_into_walls);
        report_.note_tried(Flaw::one_sided_walls);
        if (there || back) {
            const Line open = there ? way : Line{way.to, way.from};
            record(there && back ? Flaw::walks_into_walls : Flaw::one_sided_walls, open.from, open.to, spots_.radius);
        }
    }

    /// True if the callback gives the right answer.
    bool ask(Answer right, Flaw otherwise, Point<S> from, Point<S> to, std::optional<S> other_radius = {}) {
        const S radius = other_radius.value_or(spots_.radius);
        report_.note_tried(otherwise);
        const bool agrees = answers(from, to, radius) == (right == Answer::yes);
        if (!agrees) {
            record(otherwise, from, to, radius);
        }
        return agrees;
    }

    bool answers(Point<S> from, Point<S> to, S radius) {
        const V start = to_vector<V>(from, spots_.up);
        const V end = to_vector<V>(to, spots_.up);
        const bool first = can_walk_(start, end, radius);
        report_.note_tried(Flaw::changes_its_answer);
        if (static_cast<bool>(can_walk_(start, end, radius)) != first) {
            record(Flaw::changes_its_answer, from, to, radius);
        }
        return first;
    }

    void record(Flaw flaw, Point<S> from, Point<S> to, S radius) {
        report_.note_found({flaw, spot_, to_vector<V>(from, spots_.up), to_vector<V>(to, spots_.up), radius});
    }

    void refuse(Flaw flaw, const char* field) {
        spot_ = field;
        record(flaw, {}, {}, spots_.radius);
    }

    const Spots<V>& spots_;
    CanWalk& can_walk_;
    const char* spot_ = "";
    Conformance<V> report_;
};

}  // namespace detail

/// Makes under a hundred casts, each of which a squad might make, on a level that stands still meanwhile.
template <Vector V, WalkCallback<V> CanWalk>
[[nodiscard]] Conformance<V> check_callback(const Spots<V>& spots, CanWalk&& can_walk) {
    return detail::Examiner<V, std::remove_reference_t<CanWalk>>(spots, can_walk).run();
}

}  // namespace retinue
