// Lists the solid geometry of a Bullet world inside a box, as triangles and convex shapes.
#pragma once

#include <btBulletCollisionCommon.h>

#include <array>
#include <concepts>

namespace retinue::detail {

using BulletTriangle = std::array<btVector3, 3>;

/// Receives geometry relative to the centre of the box, which keeps its precision far from the origin.
template <class F>
concept BulletVisitor =
    requires(F& visitor, const BulletTriangle& triangle, const btConvexShape& shape, const btTransform& pose) {
        visitor.triangle(triangle);
        visitor.convex(shape, pose);
    };

/// Goes through `aabbTest`, which works on the stack. The world's own `rayTest` and `convexSweepTest` share a heap
/// buffer, or allocate one each time in a thread-safe build.
template <BulletVisitor Visitor>
class BulletShapes final : btBroadphaseAabbCallback, btTriangleCallback {
  public:
    static void visit(const btCollisionWorld& world, int solid_groups, const btVector3& centre,
                      const btVector3& half_size, Visitor& visitor) {
        BulletShapes shapes(solid_groups, centre, half_size, visitor);
        const_cast<btBroadphaseInterface*>(world.getBroadphase())
            ->aabbTest(centre - half_size, centre + half_size, shapes);
    }

  private:
    BulletShapes(int solid_groups, const btVector3& centre, const btVector3& half_size, Visitor& visitor)
        : centre_(centre), half_size_(half_size), visitor_(&visitor), solid_groups_(solid_groups) {}

    bool process(const btBroadphaseProxy* proxy) override {
        constexpr int not_solid = btCollisionObject::CF_NO_CONTACT_RESPONSE | btCollisionObject::CF_CHARACTER_OBJECT;
        const auto& object = *static_cast<const btCollisionObject*>(proxy->m_clientObject);
        if ((proxy->m_collisionFilterGroup & solid_groups_) != 0 && (object.getCollisionFlags() & not_solid) == 0 &&
            object.getInternalType() != btCollisionObject::CO_GHOST_OBJECT) {
            const btTransform& pose = object.getWorldTransform();
            open(*object.getCollisionShape(), btTransform(pose.getBasis(), pose.getOrigin() - centre_));
        }
        return true;
    }

    void open(const btCollisionShape& shape, const btTransform& pose) {
        if (shape.isConvex()) {
            visitor_->convex(static_cast<const btConvexShape&>(shape), pose);
        } else if (shape.isConcave()) {
            btVector3 low;
            btVector3 high;
            btTransformAabb(half_size_, 0, pose.inverse(), low, high);
            mesh_pose_ = pose;
            static_cast<const btConcaveShape&>(shape).processAllTriangles(this, low, high);
        } else if (shape.isCompound()) {
            const auto& compound = static_cast<const btCompoundShape&>(shape);
            for (int i = 0; i < compound.getNumChildShapes(); ++i) {
                const btTransform child_pose = pose * compound.getChildTransform(i);
                btVector3 low;
                btVector3 high;
                compound.getChildShape(i)->getAabb(child_pose, low, high);
                if (TestAabbAgainstAabb2(low, high, -half_size_, half_size_)) {
                    open(*compound.getChildShape(i), child_pose);
                }
            }
        }
    }

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        visitor_->triangle({mesh_pose_ * corners[0], mesh_pose_ * corners[1], mesh_pose_ * corners[2]});
    }

    btVector3 centre_;
    btVector3 half_size_;
    btTransform mesh_pose_ = btTransform::getIdentity();
    Visitor* visitor_;
    int solid_groups_;
};

}  // namespace retinue::detail
