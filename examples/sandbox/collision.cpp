// Level's queries. Each is a distance between a point or a segment and the rectangles near it.
#include <algorithm>

#include "level.hpp"

namespace sandbox {
namespace {

/// The cell that holds a coordinate. Quicker than std::floor.
int cell_index(float coordinate) {
    const float shifted = coordinate + 0.5F;
    const int truncated = static_cast<int>(shifted);
    return shifted < static_cast<float>(truncated) ? truncated - 1 : truncated;
}

/// From the nearest point of the block to `p`: zero inside it.
Vec2 offset_from(const Block& block, Vec2 p) {
    const Vec2 local = p - block.centre;
    const Vec2 half = block.size * 0.5F;
    return local - Vec2{std::clamp(local.x, -half.x, half.x), std::clamp(local.y, -half.y, half.y)};
}

/// The square of the least distance between a block and a segment.
float gap_squared(const Block& block, Vec2 from, Vec2 to) {
    const Vec2 half = block.size * 0.5F;
    const Vec2 way = to - from;
    const Vec2 middle = lerp(from, to, 0.5F) - block.centre;
    const float side = cross(way, middle);
    const bool line_misses = std::abs(side) > half.x * std::abs(way.y) + half.y * std::abs(way.x);
    if (!line_misses && std::abs(middle.x) <= half.x + std::abs(way.x) / 2 &&
        std::abs(middle.y) <= half.y + std::abs(way.y) / 2) {
        return 0;
    }
    const Vec2 start_gap = offset_from(block, from);
    const Vec2 end_gap = offset_from(block, to);
    float least = std::min(dot(start_gap, start_gap), dot(end_gap, end_gap));
    if (line_misses) {
        // Between its ends, the segment can only come closest at the corner that points at its line.
        const Vec2 corner{std::copysign(half.x, -side * way.y), std::copysign(half.y, side * way.x)};
        const Vec2 to_corner = block.centre + corner - from;
        const float along = dot(to_corner, way);
        if (along > 0 && along < dot(way, way)) {
            least = std::min(least, cross(way, to_corner) * cross(way, to_corner) / dot(way, way));
        }
    }
    return least;
}

/// The shortest move that takes a disc off the block: zero if they do not overlap.
Vec2 way_out(const Block& block, Vec2 p, float radius) {
    const Vec2 offset = offset_from(block, p);
    if (offset != Vec2{}) {
        return direction(offset) * std::max(0.0F, radius - length(offset));
    }
    const Vec2 local = p - block.centre;
    const Vec2 depth = block.size * 0.5F - Vec2{std::abs(local.x), std::abs(local.y)};
    return depth.x < depth.y ? Vec2{std::copysign(depth.x + radius, local.x), 0}
                             : Vec2{0, std::copysign(depth.y + radius, local.y)};
}

}  // namespace

bool Level::inside(Vec2 grid) const {
    return grid.x > -0.5F && grid.y > -0.5F && grid.x < static_cast<float>(width_) - 0.5F &&
           grid.y < static_cast<float>(height_) - 0.5F;
}

/// Whether `test` holds for any obstacle that might lie within `radius` of the segment, which is in grid coordinates.
template <BlockTest Test>
bool Level::any_near(Vec2 from, Vec2 to, float radius, Test test) const {
    const Vec2 low{std::min(from.x, to.x), std::min(from.y, to.y)};
    const Vec2 high{std::max(from.x, to.x), std::max(from.y, to.y)};
    const bool flat = high.y - low.y < 1e-3F;
    const float slope = flat ? 0 : (to.x - from.x) / (to.y - from.y);
    const int last_row = std::min(cell_index(high.y + radius), height_);
    for (int y = std::max(cell_index(low.y - radius), -1); y <= last_row; ++y) {
        // Only the part of the segment within reach of this row matters.
        const float reach = 0.5F + radius;
        const float enters = from.x + (static_cast<float>(y) - reach - from.y) * slope;
        const float leaves = from.x + (static_cast<float>(y) + reach - from.y) * slope;
        const float left = flat ? low.x : std::max(low.x, std::min(enters, leaves));
        const float right = flat ? high.x : std::min(high.x, std::max(enters, leaves));
        const int last = std::min(cell_index(right + radius), width_);
        for (int x = std::max(cell_index(left - radius), -1); x <= last; ++x) {
            const Cell kind = cell(x, y);
            if (kind != Cell::floor && test(*block_of(kind, x, y))) {
                return true;
            }
        }
    }
    return std::any_of(blocks_.begin(), blocks_.end(), [&](const Placed& placed) { return test(placed.block); });
}

bool Level::can_walk(Vec2 from, Vec2 to, float radius) const {
    const Vec2 start = to_grid(from);
    const Vec2 end = to_grid(to);
    const float needed = std::max(radius - skin, 0.0F);
    return inside(start) && inside(end) && !any_near(start, end, radius, [&](const Block& block) {
               const float gap2 = gap_squared(block, start, end);
               return gap2 == 0 ||
                      (gap2 < needed * needed && std::sqrt(gap2) < length(offset_from(block, start)) - skin / 10);
           });
}

bool Level::can_stand(Vec2 at, float radius) const {
    const Vec2 p = to_grid(at);
    return inside(p) &&
           !any_near(p, p, radius, [&](const Block& block) { return length(way_out(block, p, radius)) > skin; });
}

bool Level::over_pit(Vec2 at) const {
    const Vec2 p = to_grid(at);
    return inside(p) && any_near(p, p, 0, [&](const Block& block) {
               return block.kind == Obstacle::pit && offset_from(block, p) == Vec2{};
           });
}

/// The way out of the wall that the disc overlaps most. Taking that one first keeps it from catching on seams.
Vec2 Level::way_out_of_walls(Vec2 grid, float radius) const {
    Vec2 longest;
    any_near(grid, grid, radius, [&](const Block& block) {
        const Vec2 way = block.kind == Obstacle::wall ? way_out(block, grid, radius) : Vec2{};
        longest = dot(way, way) > dot(longest, longest) ? way : longest;
        return false;
    });
    return longest;
}

Vec2 Level::slide(Vec2 from, Vec2 step, float radius) const {
    const Vec2 start = to_grid(from);
    const auto longest_step = static_cast<float>(width_ + height_);
    if (!inside(start) || !std::isfinite(length(step))) {
        return from;
    }
    const Vec2 whole = capped(to_grid(step), longest_step);
    const int parts = 1 + static_cast<int>(length(whole) / (radius / 2));
    bool touched = false;
    Vec2 p = start;
    for (int part = 0; part < parts; ++part) {
        Vec2 next = p + whole / static_cast<float>(parts);
        Vec2 push = way_out_of_walls(next, radius);
        for (int tries = 0; tries < 4 && push != Vec2{}; ++tries) {
            touched = true;
            next = next + push;
            push = way_out_of_walls(next, radius);
        }
        // A gap narrower than the disc pushes it from side to side for ever.
        if (length(push) > skin / 2 && length(push) >= length(way_out_of_walls(p, radius))) {
            break;
        }
        p = next;
    }
    // Turning a point there and back rounds it, which would make a resting body creep.
    return touched ? from + to_world(p - start) : from + step;
}

}  // namespace sandbox
