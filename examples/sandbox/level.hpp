// A grid of one-metre cells with loose blocks on it, and the collision queries that a game engine would supply.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "vec2.hpp"

namespace sandbox {

/// What fills a cell, by its letter. The thin walls are 0.1 m thick and run through the cell's centre.
enum class Cell : char { floor = '.', wall = '#', pit = 'O', thin_along_y = '|', thin_along_x = '-' };

/// A wall stops a body. A pit does not, and the body falls. Nobody can walk through either.
enum class Obstacle : std::uint8_t { wall, pit };

/// A rectangular obstacle of any size, in grid coordinates: a door, a crate, the edge of a narrow walkway.
struct Block {
    Vec2 centre;
    Vec2 size{1, 1};
    Obstacle kind = Obstacle::wall;
};

enum class BlockId : std::uint32_t {};

template <class F>
concept BlockTest = std::predicate<F, const Block&>;

/// Cell (x, y) is centred on the point (x, y), and all beyond the grid is wall. Edits take grid coordinates and
/// queries take world coordinates, which are the same until `set_rotation` is called.
class Level {
  public:
    /// Throws std::invalid_argument unless both sides are from 1 to `largest_side`.
    Level(int width, int height, Cell fill = Cell::floor);

    /// From rows of `Cell` letters, separated by '/' or line ends: "..../###./....".
    /// Throws std::invalid_argument for an unknown letter or rows of unequal length.
    explicit Level(std::string_view rows);

    static constexpr int largest_side = 4096;

    int width() const { return width_; }
    int height() const { return height_; }
    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
    Cell cell(int x, int y) const { return contains(x, y) ? cells_[index(x, y)] : Cell::wall; }

    /// Does nothing beyond the grid.
    void paint(int x, int y, Cell cell);
    void replace(Cell before, Cell after);

    /// Shuts a door or drops a crate. `remove` opens or lifts it.
    BlockId add(const Block& block);
    void remove(BlockId id);

    /// Everything inside the grid that is not floor, with neighbouring cells merged.
    std::vector<Block> obstacles() const;

    /// Turns the whole level about the origin, so that its walls are no longer along the axes.
    void set_rotation(float radians) { turn_ = heading(radians); }
    Vec2 to_world(Vec2 grid) const { return rotated(grid, turn_); }
    Vec2 to_grid(Vec2 world) const { return rotated(world, {turn_.x, -turn_.y}); }

    /// Whether a disc swept along the segment stays off walls and pits, to within `skin`. A disc that starts by
    /// overlapping an obstacle may move along it or away from it.
    bool can_walk(Vec2 from, Vec2 to, float radius) const;
    bool can_stand(Vec2 at, float radius) const;
    bool over_pit(Vec2 at) const;

    /// The character controller: where a disc ends up after trying `step`, sliding along walls.
    Vec2 slide(Vec2 from, Vec2 step, float radius) const;

    /// How far a disc may overlap an obstacle and still count as touching it.
    static constexpr float skin = 1e-3F;

  private:
    struct Placed {
        BlockId id;
        Block block;
    };

    std::size_t index(int x, int y) const { return static_cast<unsigned>(y * width_ + x); }
    bool inside(Vec2 grid) const;
    template <BlockTest Test>
    bool any_near(Vec2 from, Vec2 to, float radius, Test test) const;
    Vec2 way_out_of_walls(Vec2 grid, float radius) const;

    int width_ = 0;
    int height_ = 0;
    std::vector<Cell> cells_;
    std::vector<Placed> blocks_;
    std::uint32_t blocks_added_ = 0;
    Vec2 turn_{1, 0};
};

/// The obstacle that a cell at (x, y) holds, if any.
constexpr std::optional<Block> block_of(Cell cell, int x, int y) {
    const Vec2 centre{static_cast<float>(x), static_cast<float>(y)};
    switch (cell) {
        case Cell::wall: return Block{centre};
        case Cell::pit: return Block{centre, {1, 1}, Obstacle::pit};
        case Cell::thin_along_y: return Block{centre, {0.1F, 1}};
        case Cell::thin_along_x: return Block{centre, {1, 0.1F}};
        default: return std::nullopt;
    }
}

}  // namespace sandbox
