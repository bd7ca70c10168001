#include "route.hpp"

#include <algorithm>
#include <stdexcept>

namespace sandbox {
namespace {

Pose first_pose(const Path& waypoints) {
    if (waypoints.empty()) {
        throw std::invalid_argument("a route needs at least one waypoint");
    }
    return {waypoints[0], direction(waypoints.size() > 1 ? waypoints[1] - waypoints[0] : Vec2{}, {1, 0})};
}

class Roamer {
  public:
    Roamer(const Level& level, Vec2 start, Seed seed, const Roaming& roaming)
        : level_(level), roaming_(roaming), random_(seed), route_(Pose{start}) {}

    Route run() {
        Vec2 came_from = here();
        while (time_left() > 0) {
            const Path path = choose_path(random_.chance(0.25F) ? came_from : here());
            came_from = here();
            follow(path, random_.chance(0.2F) ? random_.between(0.5F, 3) : roaming_.seconds);
            if (here() == came_from || random_.chance(0.35F)) {
                route_.pause(std::clamp(time_left(), tick, random_.between(0.3F, 1.5F)));
            }
        }
        return route_;
    }

  private:
    static constexpr float clearance = body_radius + 0.02F;
    static constexpr float turn_per_tick = 9 * tick;
    static constexpr float corner_reach = 0.7F;

    Vec2 here() const { return route_.end().position; }
    float time_left() const { return roaming_.seconds - route_.duration(); }

    /// To `wish` if that is some way off, or else to the farthest of a few random places.
    Path choose_path(Vec2 wish) {
        WalksTo walks(level_, here(), clearance, roaming_.range);
        Path best = distance(wish, here()) > 2 ? walks.path_from(wish) : Path{};
        for (int tries = 0, found = best.empty() ? 0 : 2; tries < 400 && found < 2; ++tries) {
            const Vec2 goal = here() + random_.in_disc(roaming_.range / (tries < 200 ? 1.0F : 5.0F));
            const Path path = level_.can_stand(goal, clearance) ? walks.path_from(goal) : Path{};
            if (!path.empty()) {
                best = found++ == 0 || length(path) > length(best) ? path : best;
            }
        }
        std::reverse(best.begin(), best.end());
        return best;
    }

    void follow(const Path& path, float patience) {
        const float until = std::min(route_.duration() + patience, roaming_.seconds);
        const float sway = random_.between(0, 0.4F);
        for (std::size_t i = 1; i < path.size() && route_.duration() < until;) {
            const float left = distance(here(), path[i]);
            const bool last = i + 1 == path.size();
            if (left < Level::skin || (left < corner_reach && (last || walkable(here(), path[i + 1])))) {
                ++i;
            } else {
                step_towards(path[i], sway * std::sin(3 * route_.duration()));
            }
        }
    }

    /// Turns at a limited rate and strays by `sway` radians, unless that would lose the straight way to `target`.
    void step_towards(Vec2 target, float sway) {
        const float stride = roaming_.speed * tick;
        const Vec2 facing = route_.end().forward;
        const Vec2 wanted = rotated(target - here(), heading(sway));
        const float turn = std::atan2(cross(facing, wanted), dot(facing, wanted));
        const Vec2 next = here() + rotated(facing, heading(std::clamp(turn, -turn_per_tick, turn_per_tick))) * stride;
        // Inside its turning circle the leader would orbit the target.
        const float turning_circle = 2 * stride / turn_per_tick;
        const bool free = distance(here(), target) > turning_circle && walkable(here(), next) && walkable(next, target);
        route_.walk_to(free ? next : here() + capped(target - here(), stride), roaming_.speed);
    }

    bool walkable(Vec2 from, Vec2 to) const {
        return level_.can_stand(to, clearance) && level_.can_walk(from, to, clearance);
    }

    const Level& level_;
    Roaming roaming_;
    Random random_;
    Route route_;
};

}  // namespace

Route::Route(const Path& waypoints, float speed) : Route(first_pose(waypoints)) {
    for (const Vec2 waypoint : waypoints) {
        walk_to(waypoint, speed);
    }
}

Route& Route::walk_to(Vec2 position, float speed) {
    if (!(speed > 0)) {
        throw std::invalid_argument("a route's speed must be above zero");
    }
    const Vec2 way = position - end().position;
    if (way != Vec2{}) {
        keys_.push_back({duration() + length(way) / speed, {position, direction(way)}});
    }
    return *this;
}

Route& Route::pause(float seconds) {
    keys_.push_back({duration() + std::max(seconds, 0.0F), end()});
    return *this;
}

Pose Route::at(float time) const {
    const auto next = std::partition_point(keys_.begin(), keys_.end(), [&](const Key& key) { return key.time < time; });
    if (next == keys_.begin() || next == keys_.end()) {
        return next == keys_.begin() ? start() : end();
    }
    const Key& before = *(next - 1);
    const float share = (time - before.time) / (next->time - before.time);
    return {lerp(before.pose.position, next->pose.position, share), next->pose.forward};
}

Route roam(const Level& level, Vec2 start, Seed seed, const Roaming& roaming) {
    return Roamer(level, start, seed, roaming).run();
}

}  // namespace sandbox
