// A ray and a capsule sweep on Bullet's shapes that mean the same whatever the shape, and wherever they start.
#pragma once

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <btBulletCollisionCommon.h>

#include <array>
#include <optional>

#include "bullet_shapes.hpp"
#include "clearance.hpp"
#include "ground_walk.hpp"

namespace retinue::detail {

/// Finds the first surface on the way from `top` to `-top`.
class BulletRay {
  public:
    explicit BulletRay(const btVector3& top) : top_(top), way_(top * -2) {}

    [[nodiscard]] std::optional<RayHit<btVector3>> hit(const btVector3& centre) const {
        if (share_ > 1) {
            return std::nullopt;
        }
        return RayHit<btVector3>{centre + (top_ + way_ * share_), normal_};
    }

    void triangle(const BulletTriangle& t) {
        // Neighbours get the same number for the edge that they share, so no ray slips between them.
        const btScalar a = way_.dot(t[0].cross(t[1]));
        const btScalar b = way_.dot(t[1].cross(t[2]));
        const btScalar c = way_.dot(t[2].cross(t[0]));
        if ((a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0)) {
            const btVector3 normal = (t[1] - t[0]).cross(t[2] - t[0]);
            if (const btScalar approach = normal.dot(way_); approach != 0) {
                offer(normal.dot(t[0] - top_) / approach, normal.normalized());
            }
        }
    }

    void convex(const btConvexShape& shape, const btTransform& pose) {
        if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
            box(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin(), pose);
            return;
        }
        btCollisionObject owner;
        owner.setWorldTransform(pose);
        btCollisionWorld::ClosestRayResultCallback result(top_, -top_);
        const btMatrix3x3& upright = btMatrix3x3::getIdentity();
        btCollisionWorld::rayTestSingle(btTransform(upright, top_), btTransform(upright, -top_), &owner, &shape, pose,
                                        result);
        if (result.hasHit()) {
            offer(result.m_closestHitFraction, result.m_hitNormalWorld);
        }
    }

  private:
    /// Bullet's own ray is iterative, and levels are mostly boxes.
    void box(const btVector3& half_size, const btTransform& pose) {
        const btVector3 start = pose.invXform(top_);
        const btVector3 way = way_ * pose.getBasis();
        btScalar enter = -1;
        btScalar leave = 1;
        int face = 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (way[axis] == 0) {
                if (btFabs(start[axis]) > half_size[axis]) {
                    return;
                }
                continue;
            }
            const btScalar middle = -start[axis] / way[axis];
            const btScalar half_span = half_size[axis] / btFabs(way[axis]);
            if (middle - half_span > enter) {
                enter = middle - half_span;
                face = axis;
            }
            leave = lesser(leave, middle + half_span);
        }
        if (enter <= leave) {
            offer(enter, pose.getBasis().getColumn(face));
        }
    }

    void offer(btScalar share, const btVector3& normal) {
        if (share >= 0 && share < share_) {
            share_ = share;
            normal_ = normal;
        }
    }

    btVector3 top_;
    btVector3 way_;
    btVector3 normal_ = {0, 0, 0};
    btScalar share_ = 2;
};

/// Measures each shape's distance from the sheet that a capsule's axis sweeps out. Bullet's own sweep misses a shape
/// that it starts in.
class BulletSweep {
  public:
    BulletSweep(const btVector3& half_way, const btVector3& half_axis, btScalar radius)
        : sheet_{-half_way - half_axis, -half_way + half_axis, half_way - half_axis, half_way + half_axis},
          radius_(radius) {}

    [[nodiscard]] bool is_clear() const { return clear_; }

    void triangle(const BulletTriangle& t) {
        if (clear_ && !clear_of_plane(t)) {
            btTriangleShape shape(t[0], t[1], t[2]);
            shape.setMargin(0);
            convex(shape, btTransform::getIdentity());
        }
    }

    void convex(const btConvexShape& shape, const btTransform& pose) {
        clear_ = clear_ && !stops_body(
                               radius_, distance(shape, pose, sheet_.data(), 4),
                               [&] { return distance(shape, pose, sheet_.data(), 2); },
                               [&] { return distance(shape, pose, &sheet_[2], 2); });
    }

  private:
    /// Dismisses the floor and the walls beside the path without an iterative search.
    [[nodiscard]] bool clear_of_plane(const BulletTriangle& t) const {
        const btVector3 normal = (t[1] - t[0]).cross(t[2] - t[0]);
        const btScalar sheet_depth = greater(btFabs(normal.dot(sheet_[0])), btFabs(normal.dot(sheet_[1])));
        return btFabs(normal.dot(t[0])) >= sheet_depth + radius_ * normal.length();
    }

    static btScalar distance(const btConvexShape& shape, const btTransform& pose, btVector3* points, int count) {
        const btConvexPointCloudShape hull(points, count, btVector3(1, 1, 1), false);
        btGjkEpaSolver2::sResults found{};
        // The solver leaves out margins, and a sphere or a capsule is nearly all margin.
        const bool apart =
            btGjkEpaSolver2::Distance(&hull, btTransform::getIdentity(), &shape, pose, btVector3(1, 1, 1), found);
        return apart ? found.distance - shape.getMargin() : 0;
    }

    std::array<btVector3, 4> sheet_;
    btScalar radius_;
    bool clear_ = true;
};

/// Bullet's answers to `GroundQueries`.
class BulletQueries {
  public:
    BulletQueries(const btCollisionWorld& world, int solid_groups, Axis up)
        : up_(to_vector<btVector3>({{}, 1}, up)), world_(&world), solid_groups_(solid_groups) {}

    [[nodiscard]] std::optional<RayHit<btVector3>> ray(const btVector3& top, const btVector3& bottom) const {
        const btVector3 half = (top - bottom) / 2;
        BulletRay ray(half);
        // A box with no width would find no triangles in a plane, which makes them to fit the box.
        const btScalar pad = half.length() / 64;
        BulletShapes<BulletRay>::visit(*world_, solid_groups_, top - half, half.absolute() + btVector3(pad, pad, pad),
                                       ray);
        return ray.hit(top - half);
    }

    [[nodiscard]] bool is_clear(const CapsuleSweep<btVector3>& capsule) const {
        const btVector3 half_way = (capsule.to - capsule.from) / 2;
        const btVector3 half_axis = up_ * capsule.half_axis;
        const btVector3 half_size = half_way.absolute() + half_axis + btVector3(1, 1, 1) * capsule.radius;
        BulletSweep sweep(half_way, half_axis, capsule.radius);
        BulletShapes<BulletSweep>::visit(*world_, solid_groups_, capsule.from + half_way, half_size, sweep);
        return sweep.is_clear();
    }

  private:
    btVector3 up_;
    const btCollisionWorld* world_;
    int solid_groups_;
};

}  // namespace retinue::detail
