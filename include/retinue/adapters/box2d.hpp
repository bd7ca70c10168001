// A walk callback for a top-down Box2D 2.4 world. Opt-in: it needs Box2D's headers and library.
#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>

#include <array>
#include <concepts>
#include <cstdint>

#include "../core/vector_traits.hpp"
#include "clearance.hpp"

namespace retinue {

/// What the bits of `b2Filter::categoryBits` mean in a game. Box2D cannot tell a character from a crate.
struct Box2dCategories {
    /// The leader, the followers and whoever else moves out of the way. These are ignored, and so is any fixture whose
    /// `maskBits` lets them all through.
    std::uint16_t characters = 0;
    /// Pits, water and the like. These stop a walk even when they are sensors.
    std::uint16_t hazards = 0;
};

/// Measures each fixture's distance from the path. Unlike `b2ShapeCast` and `RayCast`, that sees a shape that the path
/// starts in and the back of a chain. The world must outlive this object.
class Box2dWalk {
  public:
    Box2dWalk(const b2World& world, Box2dCategories categories) : world_(&world), categories_(categories) {}

    template <Vector V>
        requires(VectorTraits<V>::dimensions == 2)
    bool operator()(const V& from, const V& to, ScalarOf<V> radius) const {
        if (!(radius >= 0 && detail::usable(radius) && detail::usable(to_point(from)) &&
              detail::usable(to_point(to)))) {
            return false;
        }
        // b2World::QueryAABB does not say which edge of a chain it found; the broad phase does.
        const b2BroadPhase& broad_phase = world_->GetContactManager().m_broadPhase;
        Sweep sweep(broad_phase, categories_, {to_box2d(from), to_box2d(to)}, static_cast<float>(radius));
        broad_phase.Query(&sweep, sweep.bounds());
        return sweep.is_clear();
    }

  private:
    template <Vector V>
    static b2Vec2 to_box2d(const V& v) {
        return {static_cast<float>(VectorTraits<V>::x(v)), static_cast<float>(VectorTraits<V>::y(v))};
    }

    class Sweep {
      public:
        Sweep(const b2BroadPhase& broad_phase, Box2dCategories categories, std::array<b2Vec2, 2> path, float radius)
            : broad_phase_(&broad_phase),
              categories_(categories),
              path_(path),
              reach_(detail::greater(radius * (1 - detail::touch_share<float>), b2_linearSlop)) {}

        [[nodiscard]] bool is_clear() const { return clear_; }

        [[nodiscard]] b2AABB bounds() const {
            const b2Vec2 margin(reach_, reach_);
            return {b2Min(path_[0], path_[1]) - margin, b2Max(path_[0], path_[1]) + margin};
        }

        bool QueryCallback(int32 id) {  // Box2D calls it by this name.
            const auto& part = *static_cast<const b2FixtureProxy*>(broad_phase_->GetUserData(id));
            clear_ = !(is_obstacle(*part.fixture) && straddles_path(part.aabb) && stops(part));
            return clear_;
        }

      private:
        [[nodiscard]] bool is_obstacle(const b2Fixture& fixture) const {
            const b2Filter& filter = fixture.GetFilterData();
            if ((filter.categoryBits & categories_.hazards) != 0) {
                return true;
            }
            const bool lets_through = categories_.characters != 0 && (filter.maskBits & categories_.characters) == 0;
            return !fixture.IsSensor() && !lets_through && (filter.categoryBits & categories_.characters) == 0;
        }

        /// Most of what lies in the bounds of a long diagonal path is nowhere near it.
        [[nodiscard]] bool straddles_path(const b2AABB& box) const {
            const b2Vec2 across = (path_[1] - path_[0]).Skew();
            return b2Abs(b2Dot(across, box.GetCenter() - path_[0])) <=
                   b2Dot(b2Abs(across), box.GetExtents() + b2Vec2(reach_, reach_));
        }

        [[nodiscard]] bool stops(const b2FixtureProxy& part) const {
            return detail::stops_body(
                reach_, distance(part, path_.data(), 2), [&] { return distance(part, &path_.front(), 1); },
                [&] { return distance(part, &path_.back(), 1); });
        }

        static float distance(const b2FixtureProxy& part, const b2Vec2* points, int32 count) {
            const b2Shape& shape = *part.fixture->GetShape();
            b2DistanceInput input;
            input.proxyA.Set(&shape, part.childIndex);
            input.proxyB.Set(points, count, 0);
            input.transformA = part.fixture->GetBody()->GetTransform();
            input.transformB.SetIdentity();
            // The radius of a polygon or an edge is a skin that resting bodies sink into.
            input.useRadii = shape.GetType() == b2Shape::e_circle;
            b2SimplexCache cache{};
            b2DistanceOutput output{};
            b2Distance(&output, &cache, &input);
            return output.distance;
        }

        const b2BroadPhase* broad_phase_;
        Box2dCategories categories_;
        std::array<b2Vec2, 2> path_;
        float reach_;
        bool clear_ = true;
    };

    const b2World* world_;
    Box2dCategories categories_;
};

}  // namespace retinue
