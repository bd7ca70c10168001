#include "tour.hpp"

#include <glm/geometric.hpp>

namespace sandbox3d {

TourOutcome& TourOutcome::operator+=(const TourOutcome& other) {
    lost += other.lost;
    fallen += other.fallen;
    routes_given_up += other.routes_given_up;
    metres_walked += other.metres_walked;
    cost += other.cost;
    return *this;
}

TourGuide::TourGuide(const Level& level, const TourPlan& plan)
    : level_(level), plan_(plan), navmesh_(level, with_headroom(plan.walker)), places_(navmesh_.places()) {}

TourOutcome TourGuide::tour(sandbox::Seed seed, const std::function<void(const Party&)>& watch) const {
    sandbox::Random random(seed);
    World world(level_);
    const Vec3 start = random.one_of(places_);
    Party party(world, start, plan_.walker, plan_.followers);
    for (std::uint32_t i = 0; i < plan_.followers; ++i) {
        party.add(start);
    }
    TourOutcome outcome;
    Vec3 last = start;
    party.after_each_tick = [&] {
        outcome.metres_walked += flat_distance(last, party.leader.feet());
        last = party.leader.feet();
        if (watch) {
            watch(party);
        }
    };
    const auto time_is_up = [&] { return static_cast<float>(party.cost().ticks) * Party::dt >= plan_.seconds; };
    while (!time_is_up()) {
        party.tick(Vec3(0));
        for (const Vec3 corner : navmesh_.route(party.leader.feet(), random.one_of(places_))) {
            if (!time_is_up() && !party.walk_to(corner)) {
                ++outcome.routes_given_up;
                break;
            }
        }
    }
    outcome.cost = party.cost();
    party.gather(30);
    for (const Follower& follower : party.followers) {
        outcome.lost += follower.count(retinue::EventKind::lost) > 0 || !is_with_leader(party, follower) ? 1 : 0;
        outcome.fallen += follower.body.falls() > 0 ? 1 : 0;
    }
    return outcome;
}

/// Judged on the navmesh, and not by the squad: no further by foot than the end of a single file would be.
bool TourGuide::is_with_leader(const Party& party, const Follower& follower) const {
    const std::vector<Vec3> route = navmesh_.route(follower.body.feet(), party.leader.feet());
    float length = 0;
    for (std::size_t i = 1; i < route.size(); ++i) {
        length += glm::distance(route[i - 1], route[i]);
    }
    return !route.empty() && length <= plan_.walker.radius * static_cast<float>(10 + 3 * plan_.followers);
}

}  // namespace sandbox3d
