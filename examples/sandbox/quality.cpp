#include "quality.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace sandbox {
namespace {

constexpr float farthest_gap = 100;

/// Sight is judged with a thin disc, so that a body which hugs a corner still counts.
constexpr float sight_radius = 0.1F;

float share_overlapping(std::vector<Body> bodies) {
    std::sort(bodies.begin(), bodies.end(), [](const Body& a, const Body& b) { return a.position.x < b.position.x; });
    float widest = 0;
    for (const Body& body : bodies) {
        widest = std::max(widest, body.radius);
    }
    const auto covered = [widest](const Body& body, auto other, const auto& end) {
        for (; other != end && std::abs(other->position.x - body.position.x) < widest; ++other) {
            if (distance(other->position, body.position) < other->radius) {
                return true;
            }
        }
        return false;
    };
    int count = 0;
    for (auto body = bodies.begin(); body != bodies.end(); ++body) {
        if (covered(*body, body + 1, bodies.end()) || covered(*body, std::reverse_iterator(body), bodies.rend())) {
            ++count;
        }
    }
    return static_cast<float>(count) / static_cast<float>(bodies.size());
}

}  // namespace

void Meter::Mean::add(float value, float share) {
    sum += static_cast<double>(value * share);
    weight += static_cast<double>(share);
}

float Meter::Mean::value() const { return weight > 0 ? static_cast<float>(sum / weight) : 0; }

void Meter::observe(const World& world, float dt, int casts, Phase phase) {
    extremes_.most_casts = std::max(extremes_.most_casts, casts);
    if (world.bodies.empty() || !(dt > 0)) {
        return;
    }
    const float travel = phase == Phase::travelling ? dt : 0;
    Mean speed;
    float closest = unreachable;
    for (const Body& body : world.bodies) {
        speed.add(length(body.velocity));
        closest = std::min(closest, distance(body.position, world.leader.position));
        grind_.add(body.seconds_grinding > 0 ? 1 : 0, travel);
        acceleration_.add(length(body.acceleration), travel);
        extremes_.longest_grind = std::max(extremes_.longest_grind, body.seconds_grinding);
    }
    extremes_.closest_to_leader = std::min(extremes_.closest_to_leader, closest);
    in_way_.add(closest < 1.5F * body_radius ? 1 : 0, travel);
    casts_.add(static_cast<float>(casts), phase == Phase::travelling ? 1 : 0);

    clock_ += static_cast<double>(dt);
    latest_second_.push_back({clock_, speed.value()});
    while (latest_second_.front().time <= clock_ - 1) {
        latest_second_.pop_front();
    }

    until_sample_ -= travel;
    if (until_sample_ <= 0) {
        until_sample_ = 1;
        overlap_.add(share_overlapping(world.bodies));
        WalksTo walks(world.level, world.leader.position, sight_radius, farthest_gap);
        for (const Body& body : world.bodies) {
            gap_.add(body.fallen ? farthest_gap : std::min(length(walks.path_from(body.position)), farthest_gap));
        }
    }
}

Quality Meter::quality(const World& world) const {
    Quality result = extremes_;
    const std::vector<bool> together = with_leader(world);
    result.lost = static_cast<int>(std::count(together.begin(), together.end(), false));
    for (const Body& body : world.bodies) {
        result.fell += body.fallen ? 1 : 0;
    }
    Mean fidget;
    for (const Moment& moment : latest_second_) {
        fidget.add(moment.speed);
    }
    result.gap = gap_.value();
    result.overlap = overlap_.value();
    result.grind = grind_.value();
    result.in_way = in_way_.value();
    result.acceleration = acceleration_.value();
    result.fidget = fidget.value();
    result.mean_casts = casts_.value();
    return result;
}

std::vector<bool> with_leader(const World& world) {
    std::vector<bool> result(world.bodies.size());
    std::vector<std::size_t> apart(world.bodies.size());
    std::iota(apart.begin(), apart.end(), std::size_t{0});
    std::vector<Vec2> group{world.leader.position};
    for (std::size_t member = 0; member < group.size(); ++member) {
        const Vec2 from = group[member];
        const float reach = member == 0 ? 5 : 3;
        std::erase_if(apart, [&](std::size_t i) {
            const Vec2 at = world.bodies[i].position;
            result[i] = distance(from, at) < reach && world.level.can_walk(at, from, sight_radius);
            if (result[i]) {
                group.push_back(at);
            }
            return static_cast<bool>(result[i]);
        });
    }
    return result;
}

Quality escort(World& world, const Route& route, float rest, const Steering& steer) {
    Meter meter;
    const auto ticks = static_cast<int>(std::ceil((route.duration() + rest) / tick));
    for (int count = 1; count <= ticks; ++count) {
        const float time = static_cast<float>(count) * tick;
        world.leader = route.at(time);
        const int casts = steer(world, tick);
        world.move_bodies(tick);
        meter.observe(world, tick, casts, time <= route.duration() ? Phase::travelling : Phase::resting);
    }
    return meter.quality(world);
}

}  // namespace sandbox
