// Shortest walks, found with knowledge of the whole level: the yardstick for followers, and the leader's way about.
#pragma once

#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "level.hpp"

namespace sandbox {

using Path = std::vector<Vec2>;

inline constexpr float unreachable = std::numeric_limits<float>::infinity();

/// Walks from anywhere to one goal, at any angle, turning only on a half-metre lattice. It can miss a gap between
/// blocks that has no lattice point to stand on. The search spreads only as far as the questions need.
class WalksTo {
  public:
    /// `level` must outlive this and not change. Walks longer than `range` count as unreachable.
    WalksTo(const Level& level, Vec2 goal, float radius = body_radius, float range = unreachable);

    /// From `start` to the goal, both included. Empty if there is no way.
    Path path_from(Vec2 start);

  private:
    static constexpr int goal_node = -1;

    struct Node {
        float cost = unreachable;
        int next = goal_node;
        bool settled = false;
    };

    Node& node(int id) { return nodes_[static_cast<std::size_t>(id)]; }
    float cost(int id) { return id == goal_node ? 0 : node(id).cost; }
    Vec2 place(int id) const;
    std::vector<int> nodes_around(Vec2 at, int reach) const;
    bool offer(int id, int next);
    void settle_nearest();

    const Level& level_;
    Vec2 goal_;
    float radius_;
    float range_;
    int columns_;
    int rows_;
    std::vector<Node> nodes_;
    std::vector<std::pair<float, int>> frontier_;
};

/// `unreachable` for an empty path.
float length(const Path& path);

/// A walk from `WalksTo`, pulled taut round its corners. Empty if there is no way.
Path shortest_path(const Level& level, Vec2 from, Vec2 to, float radius = body_radius);

}  // namespace sandbox
