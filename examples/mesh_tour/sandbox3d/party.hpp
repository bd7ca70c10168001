// A leader and its followers on character controllers, steered by a squad through the Bullet adapter.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <retinue/adapters/bullet.hpp>
#include <retinue/retinue.hpp>
#include <vector>

#include "character.hpp"

namespace sandbox3d {

using Event = retinue::Event<Vec3>;

/// A jump or a climb, played as an animation.
struct Crossing {
    Vec3 from;
    Vec3 to;
    retinue::LinkTag tag;
    /// From 0 to 1.
    float progress = 0;

    /// Moves `body` on by `dt` seconds. Returns false once it is across.
    bool advance(Character& body, float dt);
};

/// Whether the game applies a follower's velocity. The squad is not told.
enum class Leash : std::uint8_t { free, held };

struct Follower {
    Follower(World& world, const Walker& walker, Vec3 feet, retinue::FollowerId handle)
        : body(world, walker, feet), id(handle) {}

    [[nodiscard]] int count(retinue::EventKind kind) const;

    Character body;
    retinue::FollowerId id;
    Leash leash = Leash::free;
    std::optional<Crossing> crossing;
    std::vector<Event> events;
};

/// What `Squad::update` has cost, with its casts.
struct Cost {
    std::int64_t ticks = 0;
    std::int64_t casts = 0;
    /// Processor time, which other programs on the machine disturb less than they do the wall clock.
    double seconds = 0;

    Cost& operator+=(const Cost& other);
};

/// It performs the links that followers ask for, and takes up no offer of a warp.
class Party {
  public:
    static constexpr float dt = 1.0f / 60;
    static constexpr float leader_speed = 4;

    /// The squad has default settings, but for the walker's radius and its capacity.
    Party(World& world, Vec3 leader_at, const Walker& walker = {}, std::uint32_t max_followers = 20);

    Follower& add(Vec3 feet);

    /// One tick, in which the leader walks at `velocity`.
    void tick(Vec3 velocity);
    /// Walks the leader straight to `goal`. Returns false if that takes far longer than it should.
    [[nodiscard]] bool walk_to(Vec3 goal);
    /// Takes the leader across a link, and tells the squad so.
    void cross_to(Vec3 goal, retinue::LinkTag tag);
    void rest(float seconds);
    /// Rests until the squad says that it has gathered, or for `seconds`. Returns whether it has.
    bool gather(float seconds);

    [[nodiscard]] const Cost& cost() const { return cost_; }

    retinue::Squad<Vec3> squad;
    Character leader;
    std::deque<Follower> followers;
    std::function<void()> after_each_tick = [] {};

  private:
    void follow();
    void read_events();

    World* world_;
    Walker walker_;
    retinue::BulletWalk can_walk_;
    Vec3 forward_ = {1, 0, 0};
    Cost cost_;
};

}  // namespace sandbox3d
