// A walk callback for a flat grid of open and closed tiles.
#pragma once

#include <concepts>
#include <initializer_list>
#include <utility>

#include "../core/validate.hpp"
#include "../core/vector_traits.hpp"
#include "clearance.hpp"

namespace retinue {

/// Where a grid lies. Columns run along x and rows along y; in 3D they run along the two axes that are not `up`, in
/// the order x, y, z, and heights are ignored.
template <Real S>
struct TileGrid {
    int columns = 0;
    int rows = 0;
    /// The side of a tile, in the game's unit of length.
    S tile_size = 1;
    /// The lowest corner of tile (0, 0). If whole coordinates are the centres of tiles, it is (-0.5, -0.5).
    Flat<S> corner = {};
    Axis up = Axis::y;
};

template <Real S>
ConfigError validate(const TileGrid<S>& grid) {
    if (grid.columns <= 0) {
        return {"columns", "must be positive"};
    }
    if (grid.rows <= 0) {
        return {"rows", "must be positive"};
    }
    if (!(grid.tile_size > 0 && detail::usable(grid.tile_size))) {
        return {"tile_size", "must be positive and finite"};
    }
    if (!detail::usable(Point<S>{grid.corner})) {
        return {"corner", "must be finite"};
    }
    return {};
}

/// Tells whether the tile at a column and row can be walked on. Walls and pits are both closed.
template <class F>
concept TileLookup = std::predicate<const F&, int, int>;

/// Sweeps a disc over the grid exactly, looking only at the tiles along its way. Everything outside the grid is
/// closed, so `is_open` needs no bounds check.
template <Real S, TileLookup IsOpen>
class TileWalk {
  public:
    TileWalk(const TileGrid<S>& grid, IsOpen is_open)
        : grid_(grid), is_open_(std::move(is_open)), error_(validate(grid)) {}

    /// True if the grid was refused, in which case every answer is no.
    [[nodiscard]] ConfigError config_error() const { return error_; }

    template <Vector V>
        requires std::same_as<ScalarOf<V>, S>
    bool operator()(const V& from, const V& to, S radius) const {
        if (error_) {
            return false;
        }
        const Flat<S> a = in_tiles(from);
        const Flat<S> b = in_tiles(to);
        const S reach = detail::greater(radius * (1 - detail::touch_share<S>) / grid_.tile_size, thinnest);
        return radius >= 0 && on_grid(a) && on_grid(b) && sweep(a, b, reach);
    }

  private:
    template <Vector V>
    [[nodiscard]] Flat<S> in_tiles(const V& v) const {
        Flat<S> p = to_point(v, grid_.up).flat;
        if (VectorTraits<V>::dimensions == 3 && grid_.up == Axis::y) {
            p = {p.y, p.x};
        }
        return {(p.x - grid_.corner.x) / grid_.tile_size, (p.y - grid_.corner.y) / grid_.tile_size};
    }

    [[nodiscard]] bool on_grid(Flat<S> p) const {
        return p.x > 0 && p.y > 0 && p.x < static_cast<S>(grid_.columns) && p.y < static_cast<S>(grid_.rows);
    }

    /// The tile that holds a coordinate, or the closed one just outside the grid.
    static int tile_at(S coordinate, int count) {
        if (coordinate < 0) {
            return -1;
        }
        return coordinate < static_cast<S>(count) ? static_cast<int>(coordinate) : count;
    }

    [[nodiscard]] bool is_closed(int column, int row) const {
        return column < 0 || row < 0 || column >= grid_.columns || row >= grid_.rows || !is_open_(column, row);
    }

    [[nodiscard]] bool sweep(Flat<S> a, Flat<S> b, S reach) const {
        const Flat<S> low = a.y < b.y ? a : b;
        const Flat<S> high = a.y < b.y ? b : a;
        const bool level = high.y - low.y < reach * detail::touch_share<S>;
        const S run = level ? 0 : (high.x - low.x) / (high.y - low.y);
        const int last_row = tile_at(high.y + reach, grid_.rows);
        for (int row = tile_at(low.y - reach, grid_.rows); row <= last_row; ++row) {
            // Only the part of the path that comes within reach of this row can touch it.
            const S x0 = low.x + run * detail::greater(static_cast<S>(row) - reach - low.y, S(0));
            const S x1 = high.x - run * detail::greater(high.y - static_cast<S>(row) - 1 - reach, S(0));
            const int last_column = tile_at(detail::greater(x0, x1) + reach, grid_.columns);
            for (int column = tile_at(detail::lesser(x0, x1) - reach, grid_.columns); column <= last_column; ++column) {
                if (!is_closed(column, row)) {
                    continue;
                }
                const Flat<S> centre = {static_cast<S>(column) + half, static_cast<S>(row) + half};
                if (tile_stops(a - centre, b - centre, reach)) {
                    return false;
                }
            }
        }
        return true;
    }

    // From here on, positions are relative to the centre of a tile.

    static bool tile_stops(Flat<S> a, Flat<S> b, S reach) {
        return detail::stops_body(
            reach, path_distance(a, b), [a] { return point_distance(a); }, [b] { return point_distance(b); });
    }

    static S point_distance(Flat<S> p) {
        return detail::length(
            Flat<S>{detail::greater(std::fabs(p.x) - half, S(0)), detail::greater(std::fabs(p.y) - half, S(0))});
    }

    static S path_distance(Flat<S> a, Flat<S> b) {
        const Flat<S> way = b - a;
        const S side = detail::cross(way, a);
        const bool crosses = detail::lesser(a.x, b.x) <= half && detail::greater(a.x, b.x) >= -half &&
                             detail::lesser(a.y, b.y) <= half && detail::greater(a.y, b.y) >= -half &&
                             std::fabs(side) <= half * (std::fabs(way.x) + std::fabs(way.y));
        if (crosses) {
            return 0;
        }
        // Apart, they come closest at an end of the path or at a corner of the tile.
        S least2 = detail::endless<S>;
        for (const Flat<S> corner : {Flat<S>{-half, -half}, {half, -half}, {-half, half}, {half, half}}) {
            least2 = detail::lesser(least2, detail::length2(a + way * detail::share_along(a, b, corner) - corner));
        }
        return detail::lesser(std::sqrt(least2), detail::lesser(point_distance(a), point_distance(b)));
    }

    static constexpr S half = S(0.5);
    /// A line is given this much width, in tiles, so that it cannot slip between two tiles that meet at a corner.
    static constexpr S thinnest = S(1e-3);

    TileGrid<S> grid_;
    IsOpen is_open_;
    ConfigError error_;
};

}  // namespace retinue
