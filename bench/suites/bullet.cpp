// The Bullet adapter.
#include <retinue/adapters/bullet.hpp>
#include <sandbox3d/world.hpp>

#include "../subjects/solid.hpp"
#include "adapter.hpp"

namespace bench {
namespace {

Caster bullet_caster(const sandbox::Level& level) {
    const auto world = std::make_shared<sandbox3d::World>(solid_of(level));
    return
        [world, walk = retinue::BulletWalk(world->bullet(), {})](sandbox::Vec2 from, sandbox::Vec2 to, float radius) {
            return walk(on_ground(from), on_ground(to), radius);
        };
}

const Suite bullet_suite([](const Options& options) { add_adapter(options, "Bullet", make_squad_3d, bullet_caster); });

}  // namespace
}  // namespace bench
