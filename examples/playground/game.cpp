#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <sandbox/generate.hpp>
#include <sandbox/map_file.hpp>
#include <utility>

namespace playground {
namespace {

using sandbox::Cell;

sandbox::Level built_in_level() {
    return sandbox::Level(
        "..........#.........\n"
        "..........#.........\n"
        "..........#..#...#..\n"
        "..........#.........\n"
        "....................\n"
        "..........#.........\n"
        "..........#..#...#..\n"
        "..........#.........\n"
        "..........#.........\n"
        "###.###########..###\n"
        "....................\n"
        "....................\n"
        "......OOOOOOOOOOOO..\n"
        "......OOOOOOOOOOOO..\n"
        "....................\n"
        "....................\n"
        "..OOOOOOOOOO........\n"
        "..OOOOOOOOOO....|...\n"
        "................|...\n"
        "................|...\n"
        "#######..###....|...\n"
        "................|...\n"
        "....................\n"
        "....................\n");
}

bool overlaps(Tile tile, Vec2 body) {
    const Vec2 offset = body - tile.centre();
    return std::max(std::abs(offset.x), std::abs(offset.y)) < 0.49F + sandbox::body_radius;
}

}  // namespace

Tile Tile::at(Vec2 p) { return {static_cast<int>(std::lround(p.x)), static_cast<int>(std::lround(p.y))}; }

Game::Game() : doors_{{{10, 4}, Door::open}, {{3, 9}, Door::open}} {
    const sandbox::Level level = built_in_level();
    for (auto [name, config] : {std::pair{"default", Config{}}, {"classic", Config::classic()}}) {
        config.max_followers = most_followers;
        parties.push_back({name, {level, {{5, 4}}, config}});
    }
    add_followers(6);
}

void Game::open(const std::string& path) {
    const sandbox::Level level = sandbox::load_map(path);
    sandbox::Random random(1);
    start(level, {random_spot(level, random)}, follower_count());
    doors_.clear();
}

void Game::regroup() { start(sandbox::Level(level()), leader(), follower_count()); }

void Game::start(const sandbox::Level& level, sandbox::Pose leader, std::size_t followers) {
    for (Party& party : parties) {
        party = {party.name, {level, leader, party.scene.squad.config()}};
    }
    add_followers(followers);
}

void Game::step(Vec2 way) {
    sandbox::Pose next = leader();
    // Trying each axis alone lets the leader slide along a pit's edge, as it does along a wall.
    const Vec2 stride = way * (leader_speed * sandbox::tick);
    for (const Vec2 tried : {stride, Vec2{stride.x, 0}, Vec2{0, stride.y}}) {
        const Vec2 to = level().slide(next.position, tried, sandbox::body_radius);
        if (level().can_stand(to, sandbox::body_radius)) {
            next = {to, direction(way, next.forward)};
            break;
        }
    }
    for (Party& party : parties) {
        party.step(next, rescue);
    }
    ++ticks_;
}

bool Game::change(Tile tile, Cell cell) {
    const auto in_use = [&](const Party& party) {
        const std::vector<sandbox::Body>& bodies = party.scene.world.bodies;
        return std::any_of(bodies.begin(), bodies.end(),
                           [&](const sandbox::Body& body) { return !body.fallen && overlaps(tile, body.position); });
    };
    if (!level().contains(tile.x, tile.y)) {
        return false;
    }
    if (cell != Cell::floor &&
        (overlaps(tile, leader().position) || std::any_of(parties.begin(), parties.end(), in_use))) {
        notice = "Someone is standing there, in one squad or the other.";
        return false;
    }
    for (Party& party : parties) {
        const bool differs = party.scene.world.level.cell(tile.x, tile.y) != cell;
        party.scene.world.level.paint(tile.x, tile.y, cell);
        if (differs && edits == Edits::announced) {
            party.scene.squad.invalidate(tile.centre(), std::sqrt(0.5F));
        }
    }
    return true;
}

void Game::paint(Tile tile, Cell cell) {
    if (change(tile, cell)) {
        doors_.erase(tile);
    }
}

void Game::use_door(Tile tile) {
    const auto door = doors_.find(tile);
    const bool opens = door != doors_.end() && door->second == Door::shut;
    if (change(tile, opens ? Cell::floor : Cell::wall)) {
        doors_[tile] = opens ? Door::open : Door::shut;
    }
}

void Game::add_follower(Vec2 position) {
    if (!level().can_stand(position, sandbox::body_radius)) {
        notice = "There is no room to stand there.";
        return;
    }
    for (Party& party : parties) {
        if (const retinue::FollowerId id = party.scene.add(position); !id) {
            notice = describe(id.result());
        }
    }
}

void Game::add_followers(std::size_t count) {
    for (const Vec2 place : muster(level(), leader().position, count, ticks_)) {
        add_follower(place);
    }
}

void Game::remove_follower() {
    for (Party& party : parties) {
        if (!party.scene.followers().empty()) {
            party.scene.remove(party.scene.followers().back());
        }
    }
}

void Game::toggle_hold(FollowerIndex follower) {
    for (Party& party : parties) {
        sandbox::Body& body = party.scene.world.bodies.at(static_cast<std::size_t>(follower));
        body.held = !body.held;
    }
}

void Game::throw_follower(FollowerIndex follower, Vec2 offset) {
    for (Party& party : parties) {
        // It may have been removed while the throw was being aimed.
        if (const auto i = static_cast<std::size_t>(follower); i < party.scene.world.bodies.size()) {
            party.scene.world.bodies[i].shove(offset);
        }
    }
}

void Game::set_formation(retinue::Formation formation) {
    // The custom formation is a diamond. Followers beyond its four slots form a cluster.
    constexpr std::array<retinue::Offset<float>, 4> diamond{{{1.5F, 0}, {2.5F, -1}, {2.5F, 1}, {3.5F, 0}}};
    for (Party& party : parties) {
        party.scene.squad.set_formation(diamond);
        party.scene.squad.set_formation(formation);
    }
}

std::optional<FollowerIndex> follower_near(const Party& party, Vec2 position) {
    std::optional<FollowerIndex> nearest;
    float least = 3 * sandbox::body_radius;
    for (std::size_t i = 0; i < party.scene.world.bodies.size(); ++i) {
        if (const float apart = distance(party.scene.world.bodies[i].position, position); apart < least) {
            least = apart;
            nearest = FollowerIndex{i};
        }
    }
    return nearest;
}

}  // namespace playground
