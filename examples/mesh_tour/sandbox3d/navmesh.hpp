// A Recast navmesh of a level. Only the leader plans on it.
#pragma once

#include <DetourNavMeshQuery.h>

#include <retinue/adapters/walker.hpp>
#include <vector>

#include "level.hpp"

namespace sandbox3d {

class Navmesh {
  public:
    /// Throws `std::runtime_error`, naming the cause, if the level is too large or has no ground for this body.
    Navmesh(const Level& level, const retinue::Walker<float>& walker);

    [[nodiscard]] const dtNavMeshQuery& query() const { return query_; }
    [[nodiscard]] const dtQueryFilter& filter() const { return filter_; }

    /// The middle of each polygon of the largest connected piece of ground.
    [[nodiscard]] std::vector<Vec3> places() const;

    /// The corners of a short way between two places, both included. Empty if there is none.
    [[nodiscard]] std::vector<Vec3> route(Vec3 from, Vec3 to) const;

  private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    float reach_;
};

}  // namespace sandbox3d
