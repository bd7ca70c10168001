#include "scenes.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace testing {

using namespace retinue;
using namespace sandbox;

UpdateReport update(FlatSquad& squad, float dt, Pose leader, const CanWalk& can_walk) {
    return can_walk ? squad.update(dt, leader.position, leader.forward, can_walk)
                    : squad.update(dt, leader.position, leader.forward);
}

UpdateReport step(Scene& scene, const CanWalk& can_walk) {
    for (const FollowerId id : scene.followers()) {
        scene.squad.set_position(id, scene.body(id).position);
    }
    const UpdateReport report = update(scene.squad, scene.dt, scene.world.leader, can_walk);
    for (const FollowerId id : scene.followers()) {
        scene.body(id).wanted = scene.squad.velocity(id);
    }
    scene.world.move_bodies(scene.dt);
    return report;
}

CanWalk walls_of(const Scene& scene) {
    return [&scene](Vec2 from, Vec2 to, float radius) { return scene.world.level.can_walk(from, to, radius); };
}

Scene open_scene(std::size_t followers, const Config<float>& config) {
    Scene scene(Level(40, 40), {{10, 10}}, config);
    scene.muster(followers);
    return scene;
}

Tour tour(Seed seed, std::size_t followers, const Config<float>& config) {
    const Level level = generate(layouts[seed % layouts.size()], 25, seed);
    Random random(seed);
    const Route route = roam(level, random_spot(level, random), seed, {.seconds = 10});
    Tour made{Scene(level, route.start(), config), route};
    made.scene.muster(followers, seed);
    return made;
}

float farthest(const Scene& scene) {
    float most = 0;
    for (const Body& body : scene.world.bodies) {
        most = std::max(most, distance(body.position, scene.world.leader.position));
    }
    return most;
}

bool identical(const Scene& a, const Scene& b) {
    const auto bits = [](Vec2 v) { return std::bit_cast<std::uint64_t>(v); };
    return std::equal(a.world.bodies.begin(), a.world.bodies.end(), b.world.bodies.begin(), b.world.bodies.end(),
                      [&](const Body& x, const Body& y) {
                          return bits(x.position) == bits(y.position) && bits(x.wanted) == bits(y.wanted);
                      });
}

}  // namespace testing
