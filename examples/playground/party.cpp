#include "party.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <numeric>

namespace playground {

float History::mean() const {
    const std::size_t filled = std::clamp(count_, std::size_t{1}, length);
    return std::accumulate(values_.begin(), values_.end(), 0.0F) / static_cast<float>(filled);
}

float History::most() const { return *std::max_element(values_.begin(), values_.end()); }

void Party::step(sandbox::Pose leader, Rescue rescue) {
    sandbox::World& world = scene.world;
    retinue::Squad<Vec2>& squad = scene.squad;
    const std::vector<retinue::FollowerId>& ids = scene.followers();
    world.leader = leader;
    // The classic method finds out about walls by touching them.
    for (std::size_t i = 0; i < ids.size() && squad.config().footing == retinue::Footing::assumed; ++i) {
        squad.set_contact(ids[i], world.bodies[i].touching ? retinue::Contact::touching : retinue::Contact::free);
    }

    const auto start = std::chrono::steady_clock::now();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        squad.set_position(ids[i], world.bodies[i].position);
    }
    const retinue::UpdateReport report =
        squad.update(sandbox::tick, leader.position, leader.forward,
                     [&](Vec2 from, Vec2 to, float radius) { return world.level.can_walk(from, to, radius); });
    for (std::size_t i = 0; i < ids.size(); ++i) {
        world.bodies[i].wanted = squad.velocity(ids[i]);
    }
    microseconds.add(std::chrono::duration<float, std::micro>(std::chrono::steady_clock::now() - start).count());
    casts.add(static_cast<float>(report.casts));

    world.move_bodies(sandbox::tick);
    while (const auto event = squad.next_event()) {
        if (event->kind != retinue::EventKind::warp_requested) {
            continue;
        }
        if (sandbox::Body& body = scene.body(event->follower); rescue == Rescue::accept && !body.held) {
            body.position = event->to;
            body.fallen = false;
        } else {
            squad.refuse_rescue(event->follower);
        }
    }
}

retinue::ConfigError Party::configure(const Config& config) {
    const retinue::ConfigError error = scene.squad.configure(config);
    for (std::size_t i = 0; i < scene.followers().size() && !error; ++i) {
        scene.squad.set_max_speed(scene.followers()[i], config.max_speed);
        scene.world.bodies[i].max_speed = config.max_speed;
    }
    return error;
}

std::string Party::summary() const {
    std::map<std::string, int> counts;
    for (std::size_t i = 0; i < scene.followers().size(); ++i) {
        ++counts[scene.world.bodies[i].fallen ? "fallen" : describe(scene.squad.state(scene.followers()[i]).mode)];
    }
    std::string text;
    for (const auto& [mode, count] : counts) {
        text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + mode;
    }
    return text.empty() ? "no followers" : text;
}

}  // namespace playground
