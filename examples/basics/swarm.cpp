// A swarm of 100 follows a wandering leader through rooms, on 8 casts a tick for all of them.
// The sandbox stands in for the game: its level, its character controller and its player.
#include <cstdio>
#include <retinue/retinue.hpp>
#include <sandbox/generate.hpp>
#include <sandbox/route.hpp>
#include <sandbox/world.hpp>
#include <vector>

using sandbox::Vec2;

namespace {

struct Critter {
    Vec2 position;
    retinue::FollowerId id;
};

}  // namespace

int main() {
    const sandbox::Level level = sandbox::generate(sandbox::Layout::rooms, 41, 1);
    const sandbox::Route player = sandbox::roam(level, {20, 20}, 1);

    retinue::Config<float> config;
    config.max_followers = 100;
    config.casts_per_update = 8;
    retinue::Squad<Vec2> squad(config);

    std::vector<Critter> swarm;
    for (const Vec2 spawn : sandbox::muster(level, player.start().position, config.max_followers, 1)) {
        swarm.push_back({spawn, squad.add(spawn)});
    }

    const float dt = 1.0F / 60;
    const int ticks = 45 * 60;
    double casts = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        const sandbox::Pose leader = player.at(static_cast<float>(tick) * dt);
        const auto can_walk = [&](Vec2 from, Vec2 to, float radius) { return level.can_walk(from, to, radius); };
        casts += squad.update(dt, leader.position, leader.forward, can_walk).casts;
        for (Critter& critter : swarm) {
            critter.position = level.slide(critter.position, squad.velocity(critter.id) * dt, config.radius);
            squad.set_position(critter.id, critter.position);
        }
    }

    std::printf("%zu followers, %.2f casts a tick, %s.\n", swarm.size(), casts / ticks,
                squad.gathered() ? "all gathered" : "some still on their way");
    return squad.gathered() ? 0 : 1;
}
