// A level in a Bullet collision world.
#pragma once

#include <btBulletCollisionCommon.h>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>

#include <memory>
#include <vector>

#include "level.hpp"

namespace sandbox3d {

inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

class World {
  public:
    /// Boxes become box shapes, ramps convex hulls, and the mesh one triangle mesh. All are then moved by `pose`.
    explicit World(const Level& level, const btTransform& pose = btTransform::getIdentity());

    btCollisionObject& add(const Box& box, int group = btBroadphaseProxy::StaticFilter);
    btCollisionObject& add(std::unique_ptr<btCollisionShape> shape, Vec3 position,
                           int group = btBroadphaseProxy::StaticFilter);

    [[nodiscard]] btCollisionWorld& bullet() { return world_; }

  private:
    btTransform pose_;
    btTriangleMesh triangles_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btCollisionObject>> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btGhostPairCallback ghost_pairs_;
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

}  // namespace sandbox3d
