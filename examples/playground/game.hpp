// The playground's rules. A default squad and a classic one follow the same leader, each in its own copy of the level.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "party.hpp"

namespace playground {

struct Tile {
    int x = 0;
    int y = 0;

    static Tile at(Vec2 p);
    Vec2 centre() const { return {static_cast<float>(x), static_cast<float>(y)}; }
    friend auto operator<=>(Tile, Tile) = default;
};

enum class Door : std::uint8_t { open, shut };

/// Whether the game calls `Squad::invalidate` when the level changes, or lets followers find out.
enum class Edits : std::uint8_t { announced, silent };

/// The same follower in every party.
enum class FollowerIndex : std::size_t {};

class Game {
  public:
    static constexpr std::uint32_t most_followers = 500;

    /// Starts in the built-in level.
    Game();

    /// Moves to a Moving AI map. Throws, naming the cause, and changes nothing if the file cannot be used.
    void open(const std::string& path);
    /// Gives the leader new squads of the same size, with the same settings.
    void regroup();

    /// One tick. The leader walks along `way`, which is at most 1 long, and stops at walls and pits.
    void step(Vec2 way);

    /// Edits that would bury a body, or are off the level, are ignored.
    void paint(Tile tile, sandbox::Cell cell);
    /// Opens or shuts the door there, or puts a shut one on the tile.
    void use_door(Tile tile);

    void add_follower(Vec2 position);
    void add_followers(std::size_t count);
    void remove_follower();
    /// Stops a body from moving, or lets it go. The squad is not told.
    void toggle_hold(FollowerIndex follower);
    void throw_follower(FollowerIndex follower, Vec2 offset);
    void set_formation(retinue::Formation formation);

    const sandbox::Level& level() const { return parties.front().scene.world.level; }
    sandbox::Pose leader() const { return parties.front().scene.world.leader; }
    std::size_t follower_count() const { return parties.front().scene.followers().size(); }
    retinue::Formation formation() const { return parties.front().scene.squad.config().formation; }
    const std::map<Tile, Door>& doors() const { return doors_; }
    float time() const { return static_cast<float>(ticks_) * sandbox::tick; }

    std::vector<Party> parties;
    float leader_speed = sandbox::leader_speed;
    Rescue rescue = Rescue::refuse;
    Edits edits = Edits::announced;
    /// Why the last request was refused, if it was.
    std::string notice;

  private:
    void start(const sandbox::Level& level, sandbox::Pose leader, std::size_t followers);
    bool change(Tile tile, sandbox::Cell cell);

    std::map<Tile, Door> doors_;
    std::uint32_t ticks_ = 0;
};

/// The follower of `party` that a click at `position` means, if any.
std::optional<FollowerIndex> follower_near(const Party& party, Vec2 position);

}  // namespace playground
