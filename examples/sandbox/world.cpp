#include "world.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace sandbox {
namespace {

/// Where the disc at `from` gets to. It slides round other solid bodies, and pushes none.
/// `from` is the mover's own member of `world`, which is how it is told apart from the others.
Vec2 try_step(const World& world, const Vec2& from, float radius, Vec2 step) {
    if (world.contact == Bodies::ghostly) {
        return world.level.slide(from, step, radius);
    }
    std::vector<std::pair<Vec2, float>> others;
    const auto consider = [&](const Vec2& other, float other_radius) {
        if (&other != &from && distance(other, from) < radius + other_radius + length(step)) {
            // Bodies that already overlap may part, but not get closer.
            others.emplace_back(other, std::min(radius + other_radius, distance(other, from) + Level::skin / 2));
        }
    };
    consider(world.leader.position, body_radius);
    for (const Body& body : world.bodies) {
        if (!body.fallen) {
            consider(body.position, body.radius);
        }
    }
    for (const auto& [other, apart] : others) {
        const Vec2 away = direction(from - other);
        const float room = std::max(distance(from, other) - apart, 0.0F);
        step = step + away * std::max(0.0F, -dot(step, away) - room);
    }
    const Vec2 to = world.level.slide(from, step, radius);
    const bool squeezed = std::any_of(others.begin(), others.end(), [&](const std::pair<Vec2, float>& other) {
        return distance(to, other.first) < std::min(other.second - Level::skin, distance(from, other.first));
    });
    return squeezed ? from : to;
}

void walk(const World& world, Body& body, float dt) {
    const Vec2 tried = body.held || body.fallen ? Vec2{} : capped(body.wanted, body.max_speed) * body.obedience;
    const Vec2 to = try_step(world, body.position, body.radius, tried * dt);
    body.touching = distance(to, body.position + tried * dt) > Level::skin / 10;
    const Vec2 velocity = body.touching ? (to - body.position) / dt : tried;
    const bool grinding = length(tried) > body.max_speed / 4 && dot(velocity, tried) < dot(tried, tried) / 2;
    body.seconds_grinding = grinding ? body.seconds_grinding + dt : 0;
    body.acceleration = (velocity - body.velocity) / dt;
    body.velocity = velocity;
    body.position = to;
}

}  // namespace

void World::move_bodies(float dt) {
    if (!(dt > 0)) {
        return;
    }
    for (Body& body : bodies) {
        if (!std::isfinite(length(body.wanted))) {
            throw std::domain_error("a body was given a velocity that is not finite");
        }
        walk(*this, body, dt);
        if (body.shove_left != Vec2{} && !body.fallen) {
            const Vec2 step = body.shove_left * (dt / std::max(body.shove_seconds, dt));
            body.position = try_step(*this, body.position, body.radius, step);
            body.shove(body.shove_left - step, body.shove_seconds - dt);
        }
        body.fallen = body.fallen || level.over_pit(body.position);
    }
}

void World::move_leader(Vec2 step) {
    leader = {try_step(*this, leader.position, body_radius, step), direction(step, leader.forward)};
}

std::vector<Vec2> muster(const Level& level, Vec2 leader, std::size_t count, Seed seed) {
    if (!level.can_stand(leader, body_radius)) {
        throw std::invalid_argument("the leader has no room to stand");
    }
    Random random(seed);
    const float spread = 1 + 1.6F * body_radius * std::sqrt(static_cast<float>(count));
    std::vector<Vec2> places;
    // Each miss draws the next try closer, so that the smallest nook is filled in the end.
    for (float reach = spread; places.size() < count;) {
        const Vec2 place = leader + random.in_disc(reach);
        const bool clear = level.can_walk(leader, place, body_radius + 2 * Level::skin);
        if (clear) {
            places.push_back(place);
        }
        reach = clear ? spread : reach * 0.98F;
    }
    return places;
}

}  // namespace sandbox
