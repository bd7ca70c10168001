// A body on Bullet's kinematic character controller, with gravity and a count of its falls.
#pragma once

#include <BulletDynamics/Character/btKinematicCharacterController.h>

#include <retinue/adapters/walker.hpp>

#include "world.hpp"

namespace sandbox3d {

using Walker = retinue::Walker<float>;

/// Bullet's controller lifts the body by a step before each move, so it cannot enter under a ceiling lower than that.
inline Walker with_headroom(Walker walker) {
    walker.height += walker.step_height;
    return walker;
}

/// It collides with the level, and not with other characters. Positions are at the feet.
class Character {
  public:
    static constexpr float gravity = 20;

    Character(World& world, const Walker& walker, Vec3 feet);
    ~Character();
    Character(const Character&) = delete;
    Character& operator=(const Character&) = delete;

    /// Takes one step at the level part of `velocity`.
    void walk(Vec3 velocity, float dt);
    /// Does nothing in the air.
    void jump(float upward_speed);
    /// Moves the body with no collision or gravity, as a ladder's animation does.
    void place(Vec3 feet);

    [[nodiscard]] Vec3 feet() const;
    [[nodiscard]] bool on_ground() const { return on_ground_; }
    /// How often it has dropped through the air to more than two steps below where it last stood.
    [[nodiscard]] int falls() const { return falls_; }

  private:
    btCollisionWorld* world_;
    Walker walker_;
    btCapsuleShape shape_;
    btPairCachingGhostObject ghost_;
    btKinematicCharacterController controller_;
    float stood_at_;
    bool on_ground_ = true;
    bool falling_ = false;
    int falls_ = 0;
};

}  // namespace sandbox3d
