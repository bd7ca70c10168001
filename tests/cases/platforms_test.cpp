// Ground that moves, and coordinates that do.
#include "shapes.hpp"

namespace cases {
namespace {

using sandbox::Pose;

/// A game whose whole level is a deck at `pose` in the world. Bodies are kept in the deck's own coordinates, so
/// whatever they do there is walking.
class Deck {
  public:
    Deck(const Level& level, Vec2 leader, Formation formation)
        : world{level, {leader}}, squad(in_formation(formation)) {
        for (const Vec2 place : muster(level, leader, 5, 1)) {
            world.bodies.push_back({place});
            ids_.push_back(squad.add(place));
        }
    }

    /// Moves the deck at `velocity` and turns it at `spin` radians a second, while the leader keeps to `route`.
    void sail(const Route& route, Vec2 velocity = {}, float spin = 0) {
        for (int ticks = 1; static_cast<float>(ticks) * sandbox::tick <= route.duration(); ++ticks) {
            const Pose before = pose_;
            angle_ += spin * sandbox::tick;
            pose_ = {before.position + velocity * sandbox::tick, sandbox::heading(angle_)};
            const Vec2 offset = pose_.position - before.position;
            REQUIRE((spin == 0 ? squad.carry(offset)
                               : squad.carry(offset, pose_.position, before.forward, pose_.forward)) == Result::ok);
            world.leader = route.at(static_cast<float>(ticks) * sandbox::tick);
            step();
        }
    }

    void shift_origin(Vec2 offset) {
        pose_.position = pose_.position + offset;
        REQUIRE(squad.shift_origin(offset) == Result::ok);
    }

    Route standing(float seconds) const { return Route(world.leader).pause(seconds); }

    std::vector<Vec2> places() const {
        std::vector<Vec2> all(world.bodies.size());
        std::ranges::transform(world.bodies, all.begin(), &Body::position);
        return all;
    }

    sandbox::World world;
    retinue::Squad<Vec2> squad;
    /// Events that tell of trouble.
    int alarms = 0;

  private:
    Vec2 to_world(Vec2 local) const { return pose_.position + rotated(local, pose_.forward); }
    Vec2 to_deck(Vec2 way) const { return rotated(way, {pose_.forward.x, -pose_.forward.y}); }

    void step() {
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            squad.set_position(ids_[i], to_world(world.bodies[i].position));
        }
        squad.update(sandbox::tick, to_world(world.leader.position), rotated(world.leader.forward, pose_.forward),
                     [&](Vec2 from, Vec2 to, float radius) {
                         return world.level.can_walk(to_deck(from - pose_.position), to_deck(to - pose_.position),
                                                     radius);
                     });
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            world.bodies[i].wanted = to_deck(squad.velocity(ids_[i]));
        }
        world.move_bodies(sandbox::tick);
        while (const std::optional<retinue::Event<Vec2>> event = squad.next_event()) {
            alarms += event->kind >= EventKind::blocked ? 1 : 0;
        }
    }

    std::vector<FollowerId> ids_;
    Pose pose_;
    float angle_ = 0;
};

Level deck_with_hatch() {
    return Level("............/............/............/OOOOOOOO..../............/............");
}

const Route round_the_hatch{{2, 1}, {10, 1}, {10, 4.5F}, {2, 4.5F}};

bool all_with_leader(const sandbox::World& world) {
    return std::ranges::count(with_leader(world), false) == 0 && std::ranges::none_of(world.bodies, &Body::fallen);
}

}  // namespace

TEST_CASE("On a moving deck nobody walks and no footprint is laid", "[platforms]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::wedge, Formation::ring);
    const float spin = GENERATE(0.0F, 0.4F);
    const float settling = GENERATE(3.0F, 8.0F);
    CAPTURE(describe(formation), spin, settling);
    Deck deck(Level(14, 9), {3, 4}, formation);
    deck.sail(Route({{3, 4}, {10, 4}}).pause(settling));
    const std::vector<Vec2> before = deck.places();
    const retinue::FootprintId newest = deck.squad.trail().newest()->id;
    deck.sail(deck.standing(10), {6.4F, -4.8F}, spin);
    deck.sail(deck.standing(2));
    CHECK(mismatch(deck.places(), before) < 0.02F);
    CHECK(deck.squad.trail().newest()->id == newest);
    CHECK(deck.alarms == 0);
}

TEST_CASE("Followers go round a hatch with a leader that walks on a moving deck", "[platforms]") {
    const float spin = GENERATE(0.0F, 0.4F);
    CAPTURE(spin);
    Deck deck(deck_with_hatch(), {2, 1}, Formation::cluster);
    deck.sail(deck.standing(1));
    deck.sail(Route(round_the_hatch).pause(3), {8, 0}, spin);
    CHECK(all_with_leader(deck.world));
    CHECK(deck.alarms == 0);
}

TEST_CASE("A shift of the origin in the middle of a chase disturbs nobody", "[platforms]") {
    const auto chase = [](Vec2 shift) {
        Deck deck(deck_with_hatch(), {2, 1}, Formation::file);
        deck.sail(Route({{2, 1}, {10, 1}, {10, 4.5F}}));
        deck.shift_origin(shift);
        deck.sail(Route({{10, 4.5F}, {2, 4.5F}}).pause(4));
        CHECK(all_with_leader(deck.world));
        CHECK(deck.alarms == 0);
        return deck.places();
    };
    CHECK(mismatch(chase({-2048, 1000.5F}), chase({})) < 0.1F);
}

}  // namespace cases
