#include "navmesh.hpp"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>

namespace sandbox3d {
namespace {

constexpr int most_polygons = 0xffff;
constexpr int cells_per_radius = 3;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void need(bool done, const std::string& otherwise) {
    if (!done) {
        throw std::runtime_error(otherwise);
    }
}

rcConfig config_for(const std::vector<Triangle>& mesh, const retinue::Walker<float>& walker) {
    rcConfig config{};
    config.cs = walker.radius / cells_per_radius;
    config.ch = walker.step_height / 8;
    config.walkableSlopeAngle = glm::degrees(std::atan(walker.max_slope));
    config.walkableHeight = static_cast<int>(std::ceil(walker.height / config.ch));
    config.walkableClimb = 8;
    config.walkableRadius = cells_per_radius;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    rcCalcBounds(&mesh[0][0].x, static_cast<int>(mesh.size() * 3), config.bmin, config.bmax);
    config.bmax[1] += walker.height;
    const Vec3 size =
        Vec3(config.bmax[0] - config.bmin[0], config.bmax[1] - config.bmin[1], config.bmax[2] - config.bmin[2]);
    need(std::max(size.x, size.z) / config.cs <= 5000 && size.y / config.ch <= RC_SPAN_MAX_HEIGHT,
         "the level is too large for the leader's navmesh at this radius: is it in metres?");
    need(std::min(size.x, size.z) > 2 * walker.radius, "the level is narrower than a body: y must be up");
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

Owned<rcCompactHeightfield> walkable_voxels(rcContext& context, const rcConfig& config,
                                            const std::vector<Triangle>& mesh) {
    const int count = static_cast<int>(mesh.size());
    std::vector<int> indices(mesh.size() * 3);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(mesh.size());
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, &mesh[0][0].x, count * 3, indices.data(), count,
                            areas.data());
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    need(rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                             config.ch) &&
             rcRasterizeTriangles(&context, &mesh[0][0].x, areas.data(), count, *solid, 1),
         "Recast could not voxelise the level");
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    need(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, *open) &&
             rcErodeWalkableArea(&context, config.walkableRadius, *open) && rcBuildDistanceField(&context, *open) &&
             rcBuildRegions(&context, *open, 0, 64, 400),
         "Recast could not divide the level into regions");
    return open;
}

/// The indices of the polygons that are connected to `seed` and not yet `seen`.
std::vector<unsigned> flood(const dtMeshTile& tile, unsigned seed, std::vector<bool>& seen) {
    std::vector<unsigned> piece;
    const auto reach = [&](unsigned polygon) {
        if (!seen[polygon]) {
            seen[polygon] = true;
            piece.push_back(polygon);
        }
    };
    reach(seed);
    for (std::size_t next = 0; next < piece.size();) {
        const dtPoly& polygon = tile.polys[piece[next++]];
        for (int edge = 0; edge < polygon.vertCount; ++edge) {
            if (polygon.neis[edge] != 0) {
                reach(polygon.neis[edge] - 1U);
            }
        }
    }
    return piece;
}

}  // namespace

Navmesh::Navmesh(const Level& level, const retinue::Walker<float>& walker) : reach_(walker.height / 2) {
    const std::vector<Triangle> mesh = level.as_mesh().mesh;
    need(!mesh.empty(), "the level has no faces");
    const rcConfig config = config_for(mesh, walker);
    rcContext context(false);
    const auto open = walkable_voxels(context, config, mesh);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> heights(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    need(rcBuildContours(&context, *open, 1.1f, 60, *contours) &&
             rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons) &&
             rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * config.cs, 2 * config.ch, *heights),
         "Recast could not make polygons of the level");
    need(polygons->npolys > 0, "the level has no ground to walk on: y must be up, and floors must face up");
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyFlags = polygons->flags;
    params.polyAreas = polygons->areas;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    params.detailMeshes = heights->meshes;
    params.detailVerts = heights->verts;
    params.detailVertsCount = heights->nverts;
    params.detailTris = heights->tris;
    params.detailTriCount = heights->ntris;
    dtVcopy(params.bmin, polygons->bmin);
    dtVcopy(params.bmax, polygons->bmax);
    params.walkableHeight = walker.height;
    params.walkableRadius = walker.radius;
    params.walkableClimb = walker.step_height;
    params.cs = config.cs;
    params.ch = config.ch;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    need(dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)) &&
             dtStatusSucceed(query_.init(&mesh_, most_polygons)),
         "Detour could not load the navmesh");
}

std::vector<Vec3> Navmesh::places() const {
    const dtMeshTile& tile = *mesh_.getTile(0);
    std::vector<bool> seen(static_cast<std::size_t>(tile.header->polyCount));
    std::vector<Vec3> largest;
    float largest_area = 0;
    for (unsigned seed = 0; seed < seen.size(); ++seed) {
        std::vector<Vec3> places;
        float area = 0;
        for (const unsigned index : flood(tile, seed, seen)) {
            const dtPoly& polygon = tile.polys[index];
            const auto corner = [&](int i) { return &tile.verts[std::size_t{polygon.verts[i]} * 3]; };
            for (int i = 2; i < polygon.vertCount; ++i) {
                area += std::abs(dtTriArea2D(corner(0), corner(i - 1), corner(i)));
            }
            Vec3& centre = places.emplace_back();
            dtCalcPolyCenter(&centre.x, polygon.verts, polygon.vertCount, tile.verts);
            query_.getPolyHeight(mesh_.getPolyRefBase(&tile) | index, &centre.x, &centre.y);
        }
        if (area > largest_area) {
            largest_area = area;
            largest = places;
        }
    }
    return largest;
}

std::vector<Vec3> Navmesh::route(Vec3 from, Vec3 to) const {
    const Vec3 reach(reach_);
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    query_.findNearestPoly(&from.x, &reach.x, &filter_, &first, nullptr);
    query_.findNearestPoly(&to.x, &reach.x, &filter_, &last, nullptr);
    std::vector<dtPolyRef> polygons(most_polygons);
    int count = 0;
    if (query_.findPath(first, last, &from.x, &to.x, &filter_, polygons.data(), &count, most_polygons) != DT_SUCCESS) {
        return {};
    }
    const int most_corners = count + 2;
    std::vector<Vec3> corners(static_cast<std::size_t>(most_corners));
    query_.findStraightPath(&from.x, &to.x, polygons.data(), count, &corners[0].x, nullptr, nullptr, &count,
                            most_corners);
    corners.resize(static_cast<std::size_t>(count));
    return corners;
}

}  // namespace sandbox3d
