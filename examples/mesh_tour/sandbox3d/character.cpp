#include "character.hpp"

#include <cmath>

namespace sandbox3d {

Character::Character(World& world, const Walker& walker, Vec3 feet)
    : world_(&world.bullet()),
      walker_(walker),
      shape_(walker.radius, walker.height - 2 * walker.radius),
      controller_(&ghost_, &shape_, walker.step_height, btVector3(0, 1, 0)),
      stood_at_(feet.y) {
    ghost_.setCollisionShape(&shape_);
    ghost_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    controller_.setGravity(btVector3(0, -gravity, 0));
    controller_.setMaxSlope(std::atan(walker.max_slope));
    place(feet);
    world_->addCollisionObject(&ghost_, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
}

Character::~Character() { world_->removeCollisionObject(&ghost_); }

void Character::walk(Vec3 velocity, float dt) {
    controller_.setWalkDirection(btVector3(velocity.x, 0, velocity.z) * dt);
    const bool rising = controller_.getLinearVelocity().y() > 0;
    controller_.updateAction(world_, dt);
    // onGround() only means no vertical speed, which is true at the top of a jump too.
    on_ground_ = controller_.onGround() && !rising;
    if (on_ground()) {
        stood_at_ = feet().y;
        falling_ = false;
    } else if (!falling_ && feet().y < stood_at_ - 2 * walker_.step_height) {
        falling_ = true;
        ++falls_;
    }
}

void Character::jump(float upward_speed) {
    if (on_ground()) {
        controller_.jump(btVector3(0, upward_speed, 0));
    }
}

void Character::place(Vec3 feet) {
    controller_.warp(to_bullet(feet) + btVector3(0, walker_.height / 2, 0));
    stood_at_ = feet.y;
}

Vec3 Character::feet() const {
    return from_bullet(ghost_.getWorldTransform().getOrigin()) - Vec3(0, walker_.height / 2, 0);
}

}  // namespace sandbox3d
