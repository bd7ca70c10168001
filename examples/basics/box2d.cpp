// Followers as dynamic bodies in a top-down Box2D 2.4 world. The leader walks round a wall, and so do they.
#include <box2d/box2d.h>

#include <cstdio>
#include <retinue/adapters/box2d.hpp>
#include <retinue/retinue.hpp>
#include <vector>

namespace {

constexpr uint16 scenery = 0x1;
constexpr uint16 characters = 0x2;

struct Follower {
    b2Body* body;
    retinue::FollowerId id;
};

b2Body* add_body(b2World& world, b2BodyType type, b2Vec2 position, const b2Shape& shape) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = position;
    definition.fixedRotation = true;
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.filter.categoryBits = type == b2_staticBody ? scenery : characters;
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
}

}  // namespace

int main() {
    const retinue::Config<float> config;
    retinue::Squad<b2Vec2> squad(config);

    b2World world({0, 0});
    b2PolygonShape wall;
    wall.SetAsBox(0.1F, 8);
    add_body(world, b2_staticBody, {2, 0}, wall);
    const retinue::Box2dWalk can_walk(world, {.characters = characters});

    b2CircleShape disc;
    disc.m_radius = config.radius;
    b2Body* leader = add_body(world, b2_dynamicBody, {0, 0}, disc);
    std::vector<Follower> followers;
    for (const b2Vec2 spawn : {b2Vec2(-1, -1), b2Vec2(0, -1), b2Vec2(1, -1), b2Vec2(0, -2)}) {
        followers.push_back({add_body(world, b2_dynamicBody, spawn, disc), squad.add(spawn)});
    }

    const float dt = 1.0F / 60;
    b2Vec2 forward(0, 1);
    for (const b2Vec2 waypoint : {b2Vec2(0, 9), b2Vec2(4, 9), b2Vec2(4, 0)}) {
        for (int tick = 0; tick < 300; ++tick) {
            b2Vec2 way = waypoint - leader->GetPosition();
            const bool walking = way.Normalize() > 0.1F;
            forward = walking ? way : forward;
            leader->SetLinearVelocity((walking ? 4.0F : 0.0F) * forward);

            for (const Follower& follower : followers) {
                squad.set_position(follower.id, follower.body->GetPosition());
            }
            squad.update(dt, leader->GetPosition(), forward, can_walk);
            for (const Follower& follower : followers) {
                follower.body->SetLinearVelocity(squad.velocity(follower.id));
            }
            world.Step(dt, 8, 3);
        }
    }

    bool all_across = true;
    for (const Follower& follower : followers) {
        const b2Vec2 at = follower.body->GetPosition();
        std::printf("A follower stands at (%.1f, %.1f).\n", at.x, at.y);
        all_across = all_across && at.x > 2;
    }
    return all_across && squad.gathered() ? 0 : 1;
}
