#include "paths.hpp"

#include <algorithm>
#include <functional>

namespace sandbox {
namespace {

/// Drops each corner that is not needed, and cuts as much as possible off the others.
Path cut_corners(const Level& level, const Path& path, float radius) {
    Path result{path.front()};
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
        const Vec2 before = result.back();
        const Vec2 after = path[i + 1];
        if (level.can_walk(before, after, radius)) {
            continue;
        }
        const auto cut = [&](Vec2 end, float depth) { return path[i] + capped(end - path[i], depth); };
        float clear = 0;
        float blocked = std::max(distance(path[i], before), distance(path[i], after));
        while (blocked - clear > 0.005F) {
            const float depth = (clear + blocked) / 2;
            (level.can_walk(cut(before, depth), cut(after, depth), radius) ? clear : blocked) = depth;
        }
        result.push_back(cut(before, clear));
        if (clear > 0) {
            result.push_back(cut(after, clear));
        }
    }
    result.push_back(path.back());
    return result;
}

}  // namespace

WalksTo::WalksTo(const Level& level, Vec2 goal, float radius, float range)
    : level_(level),
      goal_(goal),
      radius_(radius),
      range_(range),
      columns_(2 * level.width() - 1),
      rows_(2 * level.height() - 1) {}

Vec2 WalksTo::place(int id) const {
    const int row = id / columns_;
    return id == goal_node ? goal_
                           : level_.to_world(Vec2{static_cast<float>(id % columns_), static_cast<float>(row)} / 2);
}

std::vector<int> WalksTo::nodes_around(Vec2 at, int reach) const {
    const Vec2 lattice = level_.to_grid(at) * 2;
    const auto column = static_cast<int>(std::lround(lattice.x));
    const auto row = static_cast<int>(std::lround(lattice.y));
    std::vector<int> ids;
    ids.reserve(25);
    for (int y = std::max(row - reach, 0); y <= std::min(row + reach, rows_ - 1); ++y) {
        for (int x = std::max(column - reach, 0); x <= std::min(column + reach, columns_ - 1); ++x) {
            ids.push_back(y * columns_ + x);
        }
    }
    return ids;
}

/// Lets `id` walk straight to `next` if that is better than what it has. False if that way is blocked.
bool WalksTo::offer(int id, int next) {
    const float total = cost(next) + distance(place(id), place(next));
    if (total >= std::min(node(id).cost, range_) || node(id).settled) {
        return true;
    }
    if (!level_.can_walk(place(next), place(id), radius_)) {
        return false;
    }
    node(id) = {total, next};
    frontier_.emplace_back(total, id);
    std::push_heap(frontier_.begin(), frontier_.end(), std::greater{});
    return true;
}

/// One step of Theta*.
void WalksTo::settle_nearest() {
    std::pop_heap(frontier_.begin(), frontier_.end(), std::greater{});
    const int id = frontier_.back().second;
    frontier_.pop_back();
    if (std::exchange(node(id).settled, true)) {
        return;
    }
    for (const int neighbour : nodes_around(place(id), 1)) {
        if (!offer(neighbour, node(id).next)) {
            offer(neighbour, id);
        }
    }
}

Path WalksTo::path_from(Vec2 start) {
    if (distance(start, goal_) < range_ && level_.can_walk(start, goal_, radius_)) {
        return {start, goal_};
    }
    if (nodes_.empty()) {
        nodes_.resize(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_));
        for (const int id : nodes_around(goal_, 2)) {
            offer(id, goal_node);
        }
    }
    int best = goal_node;
    float least = range_;
    for (const int id : nodes_around(start, 2)) {
        if (!level_.can_stand(place(id), radius_) || !level_.can_walk(start, place(id), radius_)) {
            continue;
        }
        while (!node(id).settled && !frontier_.empty()) {
            settle_nearest();
        }
        const int first =
            node(id).settled && level_.can_walk(start, place(node(id).next), radius_) ? node(id).next : id;
        const float total = cost(first) + distance(start, place(first));
        if (total < least) {
            least = total;
            best = first;
        }
    }
    if (best == goal_node) {
        return {};
    }
    Path path{start};
    for (int id = best; id != goal_node; id = node(id).next) {
        path.push_back(place(id));
    }
    path.push_back(goal_);
    return path;
}

float length(const Path& path) {
    float total = path.empty() ? unreachable : 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        total += distance(path[i - 1], path[i]);
    }
    return total;
}

Path shortest_path(const Level& level, Vec2 from, Vec2 to, float radius) {
    Path path = WalksTo(level, to, radius).path_from(from);
    for (int pass = 0; pass < 6 && path.size() > 2; ++pass) {
        path = cut_corners(level, path, radius);
    }
    return path;
}

}  // namespace sandbox
