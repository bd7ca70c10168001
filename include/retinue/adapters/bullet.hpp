// A walk callback for a Bullet world. Opt-in: it needs Bullet's headers, BulletCollision and LinearMath.
#pragma once

#include <btBulletCollisionCommon.h>

#include "../core/vector_traits.hpp"
#include "bullet_queries.hpp"
#include "ground_walk.hpp"
#include "walker.hpp"

namespace retinue {

/// Checks walls, headroom, ground, slopes, steps and ledges. It ignores ghost objects and whatever is flagged
/// `CF_CHARACTER_OBJECT` or `CF_NO_CONTACT_RESPONSE`. It only reads the world, which must outlive it.
class BulletWalk {
  public:
    /// Every one of Bullet's stock collision groups but triggers, characters and debris.
    static constexpr int default_groups =
        ~(btBroadphaseProxy::SensorTrigger | btBroadphaseProxy::CharacterFilter | btBroadphaseProxy::DebrisFilter);

    /// Only objects in one of `solid_groups` count as ground or as obstacles.
    BulletWalk(const btCollisionWorld& world, const Walker<btScalar>& walker, int solid_groups = default_groups)
        : walk_(detail::BulletQueries(world, solid_groups, walker.up), walker) {}

    /// True if the walker was refused, in which case every answer is no.
    [[nodiscard]] ConfigError config_error() const { return walk_.config_error(); }

    template <Vector V>
        requires(VectorTraits<V>::dimensions == 3)
    bool operator()(const V& from, const V& to, ScalarOf<V> radius) const {
        return walk_(to_bullet(from), to_bullet(to), static_cast<btScalar>(radius));
    }

  private:
    template <Vector V>
    static btVector3 to_bullet(const V& v) {
        using T = VectorTraits<V>;
        return {static_cast<btScalar>(T::x(v)), static_cast<btScalar>(T::y(v)), static_cast<btScalar>(T::z(v))};
    }

    GroundWalk<btVector3, detail::BulletQueries> walk_;
};

}  // namespace retinue
