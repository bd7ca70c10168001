#include "generate.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

namespace sandbox {
namespace {

struct Square {
    int x;
    int y;
};

constexpr std::array<Square, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

void carve(Level& level, Square corner, Square size) {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            level.paint(corner.x + x, corner.y + y, Cell::floor);
        }
    }
}

struct Chambers {
    int size;
    int narrowest_door;
    float loop_chance;
};

/// Square chambers, joined by a depth-first walk and then by a few more doors.
Level dig(int side, Chambers plan, Random& random) {
    Level level(side, side, Cell::wall);
    const int pitch = plan.size + 1;
    const auto fits = [&](Square room) { return room.x > 0 && room.y > 0 && std::max(room.x, room.y) + pitch <= side; };
    const auto join = [&](Square a, Square b) {
        const int width = plan.narrowest_door + random.below(3 - plan.narrowest_door);
        const int along = random.below(plan.size - width + 1);
        if (a.y == b.y) {
            carve(level, {std::max(a.x, b.x) - 1, a.y + along}, {1, width});
        } else {
            carve(level, {a.x + along, std::max(a.y, b.y) - 1}, {width, 1});
        }
    };
    std::vector<Square> path{{1, 1}};
    while (!path.empty()) {
        const Square room = path.back();
        carve(level, room, {plan.size, plan.size});
        std::vector<Square> fresh;
        std::vector<Square> dug;
        for (const Square way : sides) {
            const Square next{room.x + way.x * pitch, room.y + way.y * pitch};
            if (fits(next)) {
                (level.cell(next.x, next.y) == Cell::wall ? fresh : dug).push_back(next);
            }
        }
        if (!fresh.empty()) {
            path.push_back(random.one_of(fresh));
            join(room, path.back());
            continue;
        }
        if (!dug.empty() && random.chance(plan.loop_chance)) {
            join(room, random.one_of(dug));
        }
        path.pop_back();
    }
    return level;
}

std::vector<Square> largest_floor(Level level) {
    std::vector<Square> largest;
    for (int y = 0; y < level.height(); ++y) {
        for (int x = 0; x < level.width(); ++x) {
            std::vector<Square> found;
            const auto visit = [&](Square at) {
                if (level.cell(at.x, at.y) == Cell::floor) {
                    level.paint(at.x, at.y, Cell::wall);
                    found.push_back(at);
                }
            };
            visit({x, y});
            for (std::size_t done = 0; done < found.size();) {
                const Square at = found[done++];
                for (const Square way : sides) {
                    visit({at.x + way.x, at.y + way.y});
                }
            }
            if (found.size() > largest.size()) {
                largest = std::move(found);
            }
        }
    }
    return largest;
}

Level scatter(int side, Random& random) {
    Level scattered(side, side);
    for (int count = side * side / 10; count > 0; --count) {
        const int x = random.below(side);
        scattered.paint(x, random.below(side), Cell::wall);
    }
    Level connected(side, side, Cell::wall);
    for (const Square at : largest_floor(scattered)) {
        connected.paint(at.x, at.y, Cell::floor);
    }
    return connected;
}

}  // namespace

const char* describe(Layout layout) {
    constexpr std::array names{"maze", "rooms", "pillars", "open"};
    return names.at(static_cast<std::size_t>(layout));
}

Level generate(Layout layout, int side, Seed seed) {
    if (side < 9) {
        throw std::invalid_argument("a generated level needs a side of at least 9 cells");
    }
    Random random(seed);
    switch (layout) {
        case Layout::maze: return dig(side, {.size = 2, .narrowest_door = 2, .loop_chance = 0.1F}, random);
        case Layout::rooms: return dig(side, {.size = 7, .narrowest_door = 1, .loop_chance = 0.7F}, random);
        case Layout::pillars: return scatter(side, random);
        default: return {side, side};
    }
}

Vec2 random_spot(const Level& level, Random& random) {
    const std::vector<Square> floor = largest_floor(level);
    if (floor.empty()) {
        throw std::invalid_argument("the level has no floor");
    }
    const Square at = random.one_of(floor);
    return level.to_world({static_cast<float>(at.x), static_cast<float>(at.y)});
}

}  // namespace sandbox
