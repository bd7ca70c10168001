// The footprint ring, the shortcut search and the state machine without Squad, as components and systems.
// On their own they keep followers to lines that casts have proved. Squad adds wide ground, formations and separation.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <retinue/retinue.hpp>
#include <sandbox/route.hpp>
#include <vector>

namespace {

using Point = retinue::Point<float>;
using Flat = retinue::Flat<float>;
using sandbox::Vec2;

/// A component of the leader's entity.
struct Trail {
    explicit Trail(const retinue::Config<float>& config) : tuning(config), ring(tuning.max_footprints), search(ring) {}

    retinue::FollowMachine<float> machine(float dt) { return {ring, tuning, leader, recorder.time(), dt}; }

    retinue::Tuning<float> tuning;
    retinue::FootprintRing<float> ring;
    retinue::ShortcutSearch<float> search;
    retinue::TrailRecorder<float> recorder;
    retinue::Leader<float> leader;
};

/// The followers' components, one array each. An entity is an index.
struct Registry {
    std::vector<Point> positions;
    std::vector<Flat> velocities;
    std::vector<retinue::Follower<float>> minds;
};

Vec2 to_game(Point p) { return retinue::to_vector<Vec2>(p); }

void record_system(Trail& trail, Point leader, float dt) {
    trail.leader.move(leader, dt, trail.tuning);
    trail.recorder.record(trail.ring, trail.tuning, dt, leader);
}

/// The followers' own casts come first, and the search gets what is left of the budget.
void cast_system(Registry& registry, Trail& trail, const sandbox::Level& level, float dt) {
    const auto can_walk = [&](Point from, Point to, float radius) {
        return level.can_walk(to_game(from), to_game(to), radius);
    };
    std::uint32_t budget = trail.tuning.config.casts_per_update;
    trail.ring.release_all();
    for (std::size_t entity = 0; entity < registry.minds.size(); ++entity) {
        budget -= trail.machine(dt).serve(registry.minds[entity], registry.positions[entity], budget, can_walk);
        // A kept route is safe from being overwritten, and is what the search shortens.
        trail.ring.keep(registry.minds[entity].target);
    }
    trail.search.run(trail.ring, trail.tuning, dt, budget, can_walk);
}

void follow_system(Registry& registry, Trail& trail, float dt) {
    const retinue::FollowMachine<float> machine = trail.machine(dt);
    for (std::size_t entity = 0; entity < registry.minds.size(); ++entity) {
        retinue::Senses<float> senses;
        senses.position = registry.positions[entity];
        senses.velocity = registry.velocities[entity];
        senses.elapsed = dt;
        // The game chooses the slots: here, each a metre farther from the leader.
        senses.slot.distance = 1 + static_cast<float>(entity);
        registry.velocities[entity] = machine.decide(registry.minds[entity], senses).velocity();
    }
}

void move_system(Registry& registry, const sandbox::Level& level, float dt) {
    for (std::size_t entity = 0; entity < registry.minds.size(); ++entity) {
        const Vec2 step = to_game({registry.velocities[entity] * dt});
        const Vec2 moved = level.slide(to_game(registry.positions[entity]), step, registry.minds[entity].radius);
        registry.positions[entity] = retinue::to_point(moved);
    }
}

}  // namespace

int main() {
    const sandbox::Level level("........../........../#######.../........../..........");
    const sandbox::Route player({{3, 0.5F}, {8, 0.5F}, {8, 3.5F}, {1, 3.5F}});

    const retinue::Config<float> config;
    Trail trail(config);
    trail.leader.place(retinue::to_point(player.start().position));

    Registry registry;
    for (const Point spawn : {Point{{2, 0}}, Point{{1, 1}}, Point{{0, 0}}}) {
        registry.positions.push_back(spawn);
        registry.velocities.emplace_back();
        registry.minds.emplace_back(spawn, trail.tuning);
    }
    // This one is slow, so it loses sight of the leader and has to go by the footprints.
    registry.minds.back().max_speed = 1.5F;

    const float dt = 1.0F / 60;
    for (int tick = 0; tick < 1500; ++tick) {
        record_system(trail, retinue::to_point(player.at(static_cast<float>(tick) * dt).position), dt);
        cast_system(registry, trail, level, dt);
        follow_system(registry, trail, dt);
        move_system(registry, level, dt);
    }

    bool all_round = true;
    for (const Point position : registry.positions) {
        std::printf("A follower stands at (%.1f, %.1f).\n", position.flat.x, position.flat.y);
        all_round = all_round && level.can_walk(to_game(position), player.end().position, config.radius);
    }
    return all_round ? 0 : 1;
}
