// A walk callback for a Detour navmesh. Opt-in: it needs Detour's headers on the include path, and its library.
#pragma once

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "../core/validate.hpp"
#include "../core/vector_traits.hpp"
#include "clearance.hpp"

namespace retinue {

/// Lengths that are not given derive from the radius, provided that the radius is given in the braces.
struct DetourSettings {
    /// The agent radius that the navmesh was built for, by which its edges stand back from the walls.
    float built_radius = 0.3f;
    /// How far off the mesh a cast may end: voxels put its edge further from a wall than a body can stand. About one
    /// and a half cells. Too low: a leader that hugs a wall cannot be reached. Too high: followers push on walls.
    float edge_slack = built_radius / 2;
    /// How far the mesh may be above or below an end of a cast. It must be at least the squad's own tolerance.
    float height_tolerance = built_radius * 2;
};

inline ConfigError validate(const DetourSettings& settings) {
    if (!(settings.built_radius > 0 && detail::usable(settings.built_radius))) {
        return {"built_radius", "must be positive and finite"};
    }
    if (!(settings.edge_slack >= 0 && settings.edge_slack <= settings.built_radius)) {
        return {"edge_slack", "must be from 0 to built_radius"};
    }
    if (!(settings.height_tolerance > 0 && detail::usable(settings.height_tolerance))) {
        return {"height_tolerance", "must be positive and finite"};
    }
    return {};
}

/// Detour's raycast, plus what it leaves out: the floor that the ray ends on, ends just off the mesh, and bodies wider
/// than the mesh was built for. Y is up, as everywhere in Detour. The query and the filter must outlive this object.
class DetourWalk {
  public:
    /// A cast across more polygons than this is refused.
    static constexpr int most_polygons = 256;

    DetourWalk(const dtNavMeshQuery& query, const dtQueryFilter& filter, const DetourSettings& settings)
        : query_(&query), filter_(&filter), settings_(settings), error_(validate(settings)) {
        if (query.getAttachedNavMesh() == nullptr) {
            error_ = {"query", "has no navmesh: call its init() first"};
        }
    }

    /// True if the settings were refused, in which case every answer is no.
    [[nodiscard]] ConfigError config_error() const { return error_; }

    template <Vector V>
        requires(VectorTraits<V>::dimensions == 3)
    bool operator()(const V& from, const V& to, ScalarOf<V> radius) const {
        return !error_ && radius >= 0 && detail::usable(radius) && detail::usable(to_point(from)) &&
               detail::usable(to_point(to)) && walks(to_detour(from), to_detour(to), static_cast<float>(radius));
    }

  private:
    using Position = std::array<float, 3>;

    struct Place {
        dtPolyRef polygon = 0;
        Position at = {};
    };

    template <Vector V>
    static Position to_detour(const V& v) {
        using T = VectorTraits<V>;
        return {static_cast<float>(T::x(v)), static_cast<float>(T::y(v)), static_cast<float>(T::z(v))};
    }

    [[nodiscard]] bool walks(const Position& from, const Position& to, float radius) const {
        const float extra_width = radius * (1 - detail::touch_share<float>)-settings_.built_radius;
        const float end_slack = settings_.edge_slack + detail::greater(settings_.built_radius - radius, 0.0f);
        const std::optional<Place> start = place_of(from, detail::greater(settings_.built_radius, end_slack));
        const std::optional<Place> end = place_of(to, end_slack);
        if (!start || !end) {
            return false;
        }
        std::array<dtPolyRef, most_polygons> path;  // Detour fills what is read.
        dtRaycastHit hit{};
        hit.path = path.data();
        hit.maxPath = most_polygons;
        const dtStatus status = query_->raycast(start->polygon, start->at.data(), end->at.data(), filter_, 0, &hit);
        if (status != DT_SUCCESS || hit.t < 1 || hit.pathCount == 0) {
            return false;
        }
        const std::span<const dtPolyRef> crossed(path.data(), static_cast<std::size_t>(hit.pathCount));
        Position reached = {};
        query_->closestPointOnPoly(crossed.back(), end->at.data(), reached.data(), nullptr);
        return std::fabs(reached[1] - to[1]) <= settings_.height_tolerance &&
               (extra_width <= 0 || has_room(crossed, start->at, end->at, extra_width));
    }

    /// The nearest place on the mesh, if it is no more than `slack` to the side.
    [[nodiscard]] std::optional<Place> place_of(const Position& position, float slack) const {
        const float inset = settings_.built_radius * detail::touch_share<float>;
        const Position half_size = {slack, settings_.height_tolerance, slack};
        Place place;
        query_->findNearestPoly(position.data(), half_size.data(), filter_, &place.polygon, place.at.data());
        if (place.polygon == 0 || dtVdist2D(place.at.data(), position.data()) > slack + inset ||
            std::fabs(place.at[1] - position[1]) > settings_.height_tolerance) {
            return std::nullopt;
        }
        // A ray from or to the very edge of a polygon hits that edge or not as rounding has it.
        const Position centre = centre_of(place.polygon);
        const float share = inset / detail::greater(dtVdist2D(place.at.data(), centre.data()), inset);
        dtVlerp(place.at.data(), place.at.data(), centre.data(), share);
        return place;
    }

    [[nodiscard]] Position centre_of(dtPolyRef reference) const {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        query_->getAttachedNavMesh()->getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
        Position centre = {};
        dtCalcPolyCenter(centre.data(), std::data(polygon->verts), polygon->vertCount, tile->verts);
        return centre;
    }

    /// Whether the line keeps `width` from the mesh's edges, or starts closer and gets steadily further away.
    [[nodiscard]] bool has_room(std::span<const dtPolyRef> crossed, const Position& from, const Position& to,
                                float width) const {
        const int samples = static_cast<int>(2 * dtVdist2D(from.data(), to.data()) / settings_.built_radius) + 1;
        const float needed = width - settings_.edge_slack / 2;
        float room_before = -1;
        for (int i = 0; i <= samples; ++i) {
            Position at = {};
            dtVlerp(at.data(), from.data(), to.data(), static_cast<float>(i) / static_cast<float>(samples));
            crossed = from_polygon_under(crossed, at);
            float room = 0;
            Position wall = {};
            Position normal = {};
            query_->findDistanceToWall(crossed.front(), at.data(), width, filter_, &room, wall.data(), normal.data());
            if (room < needed && room <= room_before) {
                return false;
            }
            room_before = room;
        }
        return true;
    }

    [[nodiscard]] std::span<const dtPolyRef> from_polygon_under(std::span<const dtPolyRef> crossed,
                                                                const Position& at) const {
        for (std::size_t i = 0; i < crossed.size(); ++i) {
            float height = 0;
            if (dtStatusSucceed(query_->getPolyHeight(crossed[i], at.data(), &height))) {
                return crossed.subspan(i);
            }
        }
        return crossed;
    }

    const dtNavMeshQuery* query_;
    const dtQueryFilter* filter_;
    DetourSettings settings_;
    ConfigError error_;
};

}  // namespace retinue
