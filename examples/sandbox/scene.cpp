#include "scene.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

namespace sandbox {

Scene::Scene(Level level, Pose leader, const retinue::Config<float>& config)
    : world{std::move(level), leader}, squad(config) {
    if (const retinue::ConfigError error = squad.config_error()) {
        throw std::invalid_argument(std::string(error.field) + " " + error.reason);
    }
}

retinue::FollowerId Scene::add(Vec2 position, const retinue::FollowerSettings<float>& settings) {
    const retinue::FollowerId id = squad.add(position, settings);
    if (id) {
        followers_.push_back(id);
        world.bodies.push_back({position, settings.radius.value_or(squad.config().radius),
                                settings.max_speed.value_or(squad.config().max_speed)});
    }
    return id;
}

void Scene::muster(std::size_t count, Seed seed) {
    for (const Vec2 place : sandbox::muster(world.level, world.leader.position, count, seed)) {
        if (const retinue::FollowerId id = add(place); !id) {
            throw std::invalid_argument(describe(id.result()));
        }
    }
}

retinue::Result Scene::remove(retinue::FollowerId id) {
    if (const auto found = std::find(followers_.begin(), followers_.end(), id); found != followers_.end()) {
        world.bodies.erase(world.bodies.begin() + (found - followers_.begin()));
        followers_.erase(found);
    }
    return squad.remove(id);
}

std::size_t Scene::index_of(retinue::FollowerId id) const {
    const auto found = std::find(followers_.begin(), followers_.end(), id);
    if (found == followers_.end()) {
        throw std::out_of_range("that follower is not in the scene");
    }
    return static_cast<std::size_t>(found - followers_.begin());
}

retinue::UpdateReport Scene::update_squad(float seconds) {
    for (Deferred& cast : deferred_) {
        if (--cast.steps_left <= 0) {
            const bool clear = world.level.can_walk(cast.request.from, cast.request.to, cast.request.radius);
            squad.answer(cast.request.id, clear ? retinue::Verdict::clear : retinue::Verdict::blocked);
        }
    }
    std::erase_if(deferred_, [](const Deferred& cast) { return cast.steps_left <= 0; });

    const Pose leader = world.leader;
    if (!cast_delay) {
        return squad.update(seconds, leader.position, leader.forward,
                            [&](Vec2 from, Vec2 to, float radius) { return world.level.can_walk(from, to, radius); });
    }
    const retinue::UpdateReport report = squad.update(seconds, leader.position, leader.forward);
    for (std::uint32_t i = 0; i < report.casts; ++i) {
        deferred_.push_back({squad.request(i).value(), *cast_delay});
    }
    return report;
}

retinue::UpdateReport Scene::step(float seconds, Phase phase) {
    // Only the classic method depends on being told of contact, so only it is told.
    const bool tells_contact = squad.config().footing == retinue::Footing::assumed;
    for (std::size_t i = 0; i < followers_.size(); ++i) {
        const Body& each = world.bodies[i];
        squad.set_position(followers_[i], each.position);
        squad.set_contact(followers_[i],
                          tells_contact && each.touching ? retinue::Contact::touching : retinue::Contact::free);
    }
    const retinue::UpdateReport report = update_squad(seconds);
    for (std::size_t i = 0; i < followers_.size(); ++i) {
        world.bodies[i].wanted = squad.velocity(followers_[i]);
    }
    world.move_bodies(seconds);
    meter.observe(world, seconds, static_cast<int>(report.casts), phase);
    time_ += seconds > 0 ? static_cast<double>(seconds) : 0;
    if (after_step) {
        after_step(*this);
    }
    return report;
}

void Scene::follow(const Route& route) {
    for (const double start = time_; time_ - start < static_cast<double>(route.duration());) {
        world.leader = route.at(static_cast<float>(time_ - start) + dt);
        step(dt);
    }
}

void Scene::rest(float seconds) {
    for (const double end = time_ + static_cast<double>(seconds - dt / 2); time_ < end;) {
        step(dt, Phase::resting);
    }
}

std::optional<float> Scene::walk_to(Vec2 goal, float speed, float patience) {
    const float start = time();
    while (distance(world.leader.position, goal) > Level::skin) {
        if (time() - start > patience) {
            return std::nullopt;
        }
        world.move_leader(capped(goal - world.leader.position, speed * dt));
        step(dt);
    }
    return time() - start;
}

}  // namespace sandbox
