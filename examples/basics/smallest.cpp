// The smallest loop: one follower, GLM's vectors, and open ground.
#include <cstdio>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <retinue/retinue.hpp>

int main() {
    retinue::Config<float> config;
    config.radius = 0.3F;
    config.max_speed = 5;
    retinue::Squad<glm::vec3> squad(config);

    glm::vec3 leader{0, 0, 0};
    glm::vec3 pup{-2, 0, 1};
    const retinue::FollowerId id = squad.add(pup);

    // A game asks its physics here.
    const auto can_walk = [](const glm::vec3& /*from*/, const glm::vec3& /*to*/, float /*radius*/) { return true; };

    const float dt = 1.0F / 60;
    const glm::vec3 forward{1, 0, 0};
    for (int tick = 0; tick < 600; ++tick) {
        leader += forward * 4.0F * dt;
        squad.set_position(id, pup);
        squad.update(dt, leader, forward, can_walk);
        pup += squad.velocity(id) * dt;
    }

    const float gap = glm::distance(leader, pup);
    std::printf("After %.0f m, the pup is %.1f m behind.\n", leader.x, gap);
    return gap < 4 ? 0 : 1;
}
