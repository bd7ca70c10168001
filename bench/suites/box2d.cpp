// The Box2D adapter.
#include <box2d/b2_polygon_shape.h>

#include <retinue/adapters/box2d.hpp>

#include "adapter.hpp"

namespace bench {
namespace {

Caster box2d_caster(const sandbox::Level& level) {
    const auto world = std::make_shared<b2World>(b2Vec2(0, 0));
    const b2BodyDef fixed;
    b2Body& walls = *world->CreateBody(&fixed);
    for (const sandbox::Block& block : level.obstacles()) {
        b2PolygonShape box;
        // A polygon's skin lies outside its corners.
        box.SetAsBox(block.size.x / 2 - box.m_radius, block.size.y / 2 - box.m_radius, {block.centre.x, block.centre.y},
                     0);
        walls.CreateFixture(&box, 0);
    }
    return [world, walk = retinue::Box2dWalk(*world, {})](sandbox::Vec2 from, sandbox::Vec2 to, float radius) {
        return walk(from, to, radius);
    };
}

const Suite box2d_suite([](const Options& options) { add_adapter(options, "Box2D", make_squad_2d, box2d_caster); });

}  // namespace
}  // namespace bench
