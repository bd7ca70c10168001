// A walk callback for any 3D physics engine, made from its ray and its capsule sweep.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>

#include "../core/vector_traits.hpp"
#include "walker.hpp"

namespace retinue {

/// Where a ray met a surface. The normal need not be of unit length, and may face either way.
template <Vector V>
struct RayHit {
    V point;
    V normal;
};

/// An upright capsule whose centre moves from `from` to `to`.
template <Vector V>
struct CapsuleSweep {
    V from;
    V to;
    ScalarOf<V> radius;
    /// From the centre to the centre of either rounded end. It may be zero.
    ScalarOf<V> half_axis;
};

/// The two questions that `GroundWalk` puts to an engine. Both ignore triggers and characters.
/// `ray(top, bottom)` gives the first hit straight down. `is_clear(sweep)` is false if the capsule meets anything, or
/// starts inside it.
template <class Q, class V>
concept GroundQueries = Vector<V> && VectorTraits<V>::dimensions == 3 &&
                        requires(const Q& queries, const V& point, const CapsuleSweep<V>& sweep) {
                            { queries.ray(point, point) } -> std::same_as<std::optional<RayHit<V>>>;
                            { queries.is_clear(sweep) } -> std::convertible_to<bool>;
                        };

/// Walks the line as a character controller would: feels for the ground a stride at a time, checks each step, slope
/// and ledge, and sweeps the body over that ground, lifted by a step's height so that the floor is no obstacle.
template <Vector V, GroundQueries<V> Queries>
class GroundWalk {
  public:
    using Scalar = ScalarOf<V>;

    /// A cast longer than this many of the walker's radii is refused, which bounds its cost.
    static constexpr int longest_cast = 1024;

    GroundWalk(Queries queries, const Walker<Scalar>& walker)
        : queries_(std::move(queries)), walker_(walker), error_(validate(walker)) {}

    /// True if the walker was refused, in which case every answer is no.
    [[nodiscard]] ConfigError config_error() const { return error_; }

    bool operator()(const V& from, const V& to, Scalar radius) const {
        const Point<S> start = to_point(from, walker_.up);
        const Point<S> goal = to_point(to, walker_.up);
        const S length = detail::length(goal.flat - start.flat);
        if (error_ || !(radius >= 0 && detail::usable(radius) && detail::usable(start) && detail::usable(goal) &&
                        length <= walker_.radius * longest_cast)) {
            return false;
        }
        const Line line = {start.flat, detail::unit_or(goal.flat - start.flat, Flat<S>{1, 0}), length,
                           detail::greater(radius, walker_.radius * thinnest)};
        const std::optional<S> first = ground_under_body(line, start.height);
        if (!first) {
            return false;
        }
        const std::optional<S> last = walk(line, *first);
        return last && std::fabs(*last - goal.height) <= walker_.height_tolerance;
    }

  private:
    using S = Scalar;

    struct Line {
        Flat<S> start;
        Flat<S> heading;
        S length;
        S radius;

        [[nodiscard]] Flat<S> at(S along) const { return start + heading * along; }
    };

    /// Ground that was found on the line.
    struct Footing {
        S along;
        S height;
    };

    /// For the left and the right, whether ground has been seen beside the line yet.
    using Shoulders = std::array<bool, 2>;

    /// One sweep covers at most this many strides, so that its bounds hold little geometry.
    static constexpr int strides_per_sweep = 8;

    /// The height at which the line ends, if it can be walked.
    [[nodiscard]] std::optional<S> walk(const Line& line, S start_height) const {
        Footing here = {0, start_height};
        Footing swept = here;
        Shoulders shoulders = {};
        keeps_off_ledges(line, here, shoulders);
        while (here.along < line.length) {
            const std::optional<Footing> next = stride_from(line, here);
            if (!next || !keeps_off_ledges(line, *next, shoulders)) {
                return std::nullopt;
            }
            if (here.along > swept.along && !in_one_sweep(swept, here, *next)) {
                if (!body_passes(line, swept, here)) {
                    return std::nullopt;
                }
                swept = here;
            }
            here = *next;
        }
        if (!has_shoulder(line, here, line.heading) || !body_passes(line, swept, here)) {
            return std::nullopt;
        }
        return here.height;
    }

    [[nodiscard]] std::optional<RayHit<V>> probe(Flat<S> at, S height, S above, S below) const {
        return queries_.ray(to_vector<V>({at, height + above}, walker_.up),
                            to_vector<V>({at, height - below}, walker_.up));
    }

    /// The height of the hit, if it is level enough to stand on.
    [[nodiscard]] std::optional<S> standable(const std::optional<RayHit<V>>& hit) const {
        if (!hit) {
            return std::nullopt;
        }
        const Point<S> normal = to_point(hit->normal, walker_.up);
        if (detail::length2(normal.flat) > detail::squared(normal.height * walker_.max_slope * rounding)) {
            return std::nullopt;
        }
        return to_point(hit->point, walker_.up).height;
    }

    /// A body can stand with its centre over a crack or past a brink, so its rim is tried too.
    [[nodiscard]] std::optional<S> ground_under_body(const Line& line, S height) const {
        const S above = detail::lesser(walker_.height_tolerance, walker_.height / rounding);
        const Flat<S> ahead = line.heading * walker_.radius;
        const Flat<S> aside = detail::right_of(ahead);
        for (const Flat<S> offset :
             {Flat<S>{}, ahead * S(0.5), ahead, (ahead + aside) * S(0.5), (ahead - aside) * S(0.5)}) {
            if (const auto found = standable(probe(line.start + offset, height, above, walker_.height_tolerance))) {
                return found;
            }
        }
        return std::nullopt;
    }

    /// Shorter strides take stairs with short treads one at a time, and line the next stride up to cross a crack.
    [[nodiscard]] std::optional<Footing> stride_from(const Line& line, Footing here) const {
        for (const S share : {S(1), S(0.5), S(0.25)}) {
            const S along = detail::lesser(here.along + walker_.radius * share, line.length);
            const S rise = detail::greater(walker_.step_height, (along - here.along) * walker_.max_slope) * rounding;
            if (const auto height = standable(probe(line.at(along), here.height, rise, rise))) {
                return Footing{along, *height};
            }
        }
        return std::nullopt;
    }

    /// Whether there is ground a little way from the footing. A second ray tells a crack from a ledge.
    [[nodiscard]] bool has_shoulder(const Line& line, Footing footing, Flat<S> direction) const {
        const S width = line.radius * walker_.ledge_share;
        const S rise = walker_.step_height + width * walker_.max_slope;
        const Flat<S> at = line.at(footing.along) + direction * width;
        return width == 0 || probe(at, footing.height, rise, rise) ||
               probe(at + (direction + line.heading) * (width / 2), footing.height, rise, rise);
    }

    /// A body that starts on a brink may walk along it or away, but none may walk up to one.
    bool keeps_off_ledges(const Line& line, Footing footing, Shoulders& seen) const {
        for (std::size_t side = 0; side < seen.size(); ++side) {
            const bool found = has_shoulder(line, footing, detail::right_of(line.heading) * (side == 0 ? S(-1) : S(1)));
            if (seen[side] && !found) {
                return false;
            }
            seen[side] = found;
        }
        return true;
    }

    /// Whether the ground from `first` through `middle` carries straight on to `next`.
    [[nodiscard]] bool in_one_sweep(Footing first, Footing middle, Footing next) const {
        const S gradient = (middle.height - first.height) / (middle.along - first.along);
        const S bend = next.height - middle.height - gradient * (next.along - middle.along);
        return next.along - first.along <= walker_.radius * strides_per_sweep &&
               std::fabs(bend) <= walker_.step_height / (4 * strides_per_sweep);
    }

    [[nodiscard]] bool body_passes(const Line& line, Footing from, Footing to) const {
        const S radius = line.radius * (1 - walker_.skin_share);
        const S clears_slope = line.radius * std::sqrt(1 + detail::squared(walker_.max_slope));
        const S lowest = detail::greater(walker_.step_height + line.radius, clears_slope);
        const S half_axis = detail::greater(walker_.height - line.radius - lowest, S(0)) / 2;
        const auto centre = [&](Footing footing) {
            return to_vector<V>({line.at(footing.along), footing.height + lowest + half_axis}, walker_.up);
        };
        return queries_.is_clear(CapsuleSweep<V>{centre(from), centre(to), radius, half_axis});
    }

    /// A line is cast as a body of this share of the walker's radius, since engines refuse a capsule with none.
    static constexpr S thinnest = S(0.0625);
    /// A step or slope built exactly to the limit must not fail on its last digit.
    static constexpr S rounding = S(1.01);

    Queries queries_;
    Walker<S> walker_;
    ConfigError error_;
};

}  // namespace retinue
