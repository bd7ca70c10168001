// A tile-based RPG in pixels: three companions walk in the hero's steps, from the inn to the far room.
#include <array>
#include <cstdio>
#include <retinue/adapters/tile_grid.hpp>
#include <retinue/retinue.hpp>
#include <string>

namespace {

struct Pixels {
    float x, y;
};

struct Companion {
    char letter;
    Pixels position;
    retinue::FollowerId id{};
};

constexpr float tile = 16;

constexpr Pixels centre_of(float column, float row) { return {(column + 0.5F) * tile, (row + 0.5F) * tile}; }

}  // namespace

int main() {
    // clang-format off
    std::array<std::string, 7> town{"################",
                                    "#.....#........#",
                                    "#.....#.######.#",
                                    "#.......#......#",
                                    "#.....#.#.######",
                                    "#.....#.#......#",
                                    "################"};
    // clang-format on
    const retinue::TileWalk can_walk(retinue::TileGrid<float>{.columns = 16, .rows = 7, .tile_size = tile},
                                     [&](int column, int row) { return town[unsigned(row)][unsigned(column)] != '#'; });

    // Every length and speed is in pixels, because these are.
    retinue::Config<float> config;
    config.radius = 6;
    config.max_speed = 80;
    config.slot_spacing = tile;
    config.follow_distance = tile;
    config.formation = retinue::Formation::file;
    config.shortcuts = retinue::Shortcuts::off;
    retinue::Squad<Pixels> squad(config);

    std::array<Companion, 3> party{{{'a', centre_of(3, 3)}, {'b', centre_of(2, 3)}, {'c', centre_of(1, 3)}}};
    for (Companion& companion : party) {
        companion.id = squad.add(companion.position);
    }

    // Each key is held for one tile, at a pixel a frame. A space is a pause.
    const float dt = 1.0F / 60;
    Pixels hero = centre_of(4, 3);
    Pixels facing{1, 0};
    for (const char key : std::string("dddwwdddddddssaaaaassdd        ")) {
        const Pixels step{float(key == 'd') - float(key == 'a'), float(key == 's') - float(key == 'w')};
        facing = key == ' ' ? facing : step;
        for (int frame = 0; frame < int(tile); ++frame) {
            hero = {hero.x + step.x, hero.y + step.y};
            squad.update(dt, hero, facing, can_walk);
            for (Companion& companion : party) {
                const Pixels velocity = squad.velocity(companion.id);
                companion.position = {companion.position.x + velocity.x * dt, companion.position.y + velocity.y * dt};
                squad.set_position(companion.id, companion.position);
            }
        }
    }

    const auto tile_under = [&](Pixels p) -> char& { return town.at(unsigned(p.y / tile)).at(unsigned(p.x / tile)); };
    tile_under(hero) = '@';
    for (const Companion& companion : party) {
        tile_under(companion.position) = companion.letter;
    }
    for (const std::string& row : town) {
        std::puts(row.c_str());
    }
    return squad.gathered() ? 0 : 1;
}
