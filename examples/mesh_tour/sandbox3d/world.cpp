#include "world.hpp"

#include <utility>

namespace sandbox3d {

World::World(const Level& level, const btTransform& pose) : pose_(pose) {
    broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    for (const Box& box : level.boxes) {
        add(box);
    }
    for (const Ramp& ramp : level.ramps) {
        auto hull = std::make_unique<btConvexHullShape>();
        // A hull's margin is added outside its points, and would lift the ramp above its landing.
        hull->setMargin(0.001f);
        for (const Vec3 corner : ramp.corners()) {
            hull->addPoint(to_bullet(corner));
        }
        add(std::move(hull), Vec3(0));
    }
    for (const Triangle& t : level.mesh) {
        triangles_.addTriangle(to_bullet(t[0]), to_bullet(t[1]), to_bullet(t[2]));
    }
    if (!level.mesh.empty()) {
        add(std::make_unique<btBvhTriangleMeshShape>(&triangles_, true), Vec3(0));
    }
}

btCollisionObject& World::add(const Box& box, int group) {
    return add(std::make_unique<btBoxShape>(to_bullet((box.high - box.low) / 2.0f)), (box.low + box.high) / 2.0f,
               group);
}

btCollisionObject& World::add(std::unique_ptr<btCollisionShape> shape, Vec3 position, int group) {
    btCollisionObject& object = *objects_.emplace_back(std::make_unique<btCollisionObject>());
    object.setCollisionShape(shapes_.emplace_back(std::move(shape)).get());
    object.setWorldTransform(pose_ * btTransform(btMatrix3x3::getIdentity(), to_bullet(position)));
    world_.addCollisionObject(&object, group, ~btBroadphaseProxy::StaticFilter);
    return object;
}

}  // namespace sandbox3d
