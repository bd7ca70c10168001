// The tile grid adapter.
#include <retinue/adapters/tile_grid.hpp>

#include "adapter.hpp"

namespace bench {
namespace {

Caster tile_caster(const sandbox::Level& level) {
    const retinue::TileGrid<float> grid{.columns = level.width(), .rows = level.height(), .corner = {-0.5F, -0.5F}};
    return retinue::TileWalk(grid, [&level](int x, int y) { return level.cell(x, y) == sandbox::Cell::floor; });
}

const Suite tile_suite([](const Options& options) { add_adapter(options, "tile grid", make_squad_2d, tile_caster); });

}  // namespace
}  // namespace bench
