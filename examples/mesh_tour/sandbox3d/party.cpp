#include "party.hpp"

#include <algorithm>
#include <ctime>
#include <glm/common.hpp>

namespace sandbox3d {
namespace {

retinue::Config<float> config_for(const Walker& walker, std::uint32_t max_followers) {
    retinue::Config<float> config;
    config.radius = walker.radius;
    config.max_followers = max_followers;
    return config;
}

}  // namespace

bool Crossing::advance(Character& body, float dt) {
    const bool climbs = tag == retinue::LinkTag::ladder;
    progress = std::min(progress + dt / (climbs ? 2.5f : 0.6f), 1.0f);
    Vec3 at = glm::mix(from, to, climbs ? std::max(progress * 5 - 4, 0.0f) : progress);
    at.y = climbs ? glm::mix(from.y, to.y, std::min(progress * 1.25f, 1.0f)) : at.y + 3 * progress * (1 - progress);
    body.place(at);
    return progress < 1;
}

int Follower::count(retinue::EventKind kind) const {
    return static_cast<int>(
        std::count_if(events.begin(), events.end(), [kind](const Event& e) { return e.kind == kind; }));
}

Cost& Cost::operator+=(const Cost& other) {
    ticks += other.ticks;
    casts += other.casts;
    seconds += other.seconds;
    return *this;
}

Party::Party(World& world, Vec3 leader_at, const Walker& walker, std::uint32_t max_followers)
    : squad(config_for(walker, max_followers)),
      leader(world, walker, leader_at),
      world_(&world),
      walker_(walker),
      can_walk_(world.bullet(), with_headroom(walker)) {}

Follower& Party::add(Vec3 feet) { return followers.emplace_back(*world_, walker_, feet, squad.add(feet)); }

void Party::tick(Vec3 velocity) {
    leader.walk(velocity, dt);
    forward_ = velocity == Vec3(0) ? forward_ : velocity;
    follow();
}

bool Party::walk_to(Vec3 goal) {
    const auto patience = static_cast<int>((1 + 2 * flat_distance(leader.feet(), goal) / leader_speed) / dt);
    for (int ticks = 0; ticks < patience; ++ticks) {
        const float left = flat_distance(leader.feet(), goal);
        if (left <= leader_speed * dt) {
            return true;
        }
        tick(Vec3(goal.x - leader.feet().x, 0, goal.z - leader.feet().z) * (leader_speed / left));
    }
    return false;
}

void Party::cross_to(Vec3 goal, retinue::LinkTag tag) {
    squad.begin_link(tag);
    for (Crossing crossing{leader.feet(), goal, tag}; crossing.advance(leader, dt);) {
        follow();
    }
    squad.end_link();
    follow();
}

void Party::rest(float seconds) {
    for (int ticks = static_cast<int>(seconds / dt); ticks > 0; --ticks) {
        tick(Vec3(0));
    }
}

bool Party::gather(float seconds) {
    rest(1);
    for (int left = static_cast<int>(seconds); left > 1 && !squad.gathered(); --left) {
        rest(1);
    }
    return squad.gathered();
}

void Party::follow() {
    for (const Follower& follower : followers) {
        squad.set_position(follower.id, follower.body.feet());
    }
    const std::clock_t start = std::clock();
    const retinue::UpdateReport report = squad.update(dt, leader.feet(), forward_, can_walk_);
    cost_ += {1, report.casts, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
    read_events();
    for (Follower& follower : followers) {
        if (!follower.crossing) {
            follower.body.walk(follower.leash == Leash::free ? squad.velocity(follower.id) : Vec3(0), dt);
        } else if (!follower.crossing->advance(follower.body, dt)) {
            follower.crossing.reset();
            squad.finish_link(follower.id);
        }
    }
    after_each_tick();
}

void Party::read_events() {
    while (const std::optional<Event> event = squad.next_event()) {
        Follower& follower = *std::find_if(followers.begin(), followers.end(),
                                           [&](const Follower& f) { return f.id == event->follower; });
        follower.events.push_back(*event);
        if (event->kind == retinue::EventKind::link_requested) {
            follower.crossing = Crossing{event->from, event->to, event->tag};
        }
    }
}

}  // namespace sandbox3d
