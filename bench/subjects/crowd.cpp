// Set up to be as cheap and as good as we could make it:
// - Each agent has a place of its own in a half disc behind the leader, kept on the leader's side of any wall.
// - A target moves six times a second, by sliding the end of its corridor. A path is planned only if that fails.
// - It aims a little ahead of its place, at the speed that gets it there, so that it does not stop and start.
// - A rotated level is baked unrotated, so that voxels narrow no doorway.
// The leader is not an agent, so nobody makes way for it. A place may lie round a corner from the others, and an agent
// that stands on it then counts as lost.
#include "crowd.hpp"

#include <DetourAlloc.h>
#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <sandbox3d/navmesh.hpp>
#include <stdexcept>
#include <vector>

#include "solid.hpp"

namespace bench {
namespace {

using sandbox::body_radius;
using sandbox::Vec2;
using sandbox3d::Vec3;

/// Detour's allocation hook takes no context.
std::size_t detour_bytes = 0;

class Crowd final : public Subject {
  public:
    Crowd(const sandbox::World& world, const sandbox3d::Navmesh& navmesh, Avoidance avoidance)
        : query_(navmesh.query()),
          filter_(navmesh.filter()),
          leader_(world.level.to_grid(world.leader.position)),
          heading_(world.level.to_grid(world.leader.forward)),
          agents_(world.bodies.size()) {
        detour_bytes = sizeof crowd_;
        dtAllocSetCustom(
            [](std::size_t bytes, dtAllocHint) {
                detour_bytes += bytes;
                return std::malloc(bytes);
            },
            nullptr);
        // dtCrowd asks for a mutable navmesh, and only reads it.
        const bool made = crowd_.init(static_cast<int>(agents_.size()), body_radius,
                                      const_cast<dtNavMesh*>(query_.getAttachedNavMesh()));
        dtAllocSetCustom(nullptr, nullptr);
        if (!made) {
            throw std::runtime_error("DetourCrowd could not allocate its agents");
        }
        count_bytes(detour_bytes);
        const dtCrowdAgentParams settings = settings_for(avoidance);
        for (std::size_t i = 0; i < agents_.size(); ++i) {
            const Vec3 start = on_ground(world.level.to_grid(world.bodies[i].position));
            agents_[i].index = crowd_.addAgent(&start.x, &settings);
            agents_[i].offset = offset_of(i);
        }
    }

    void before(const sandbox::World& world) override {
        const Vec2 leader = world.level.to_grid(world.leader.position);
        // The heading turns with distance walked, and a large group turns slowly, or its places would whirl about.
        heading_ = direction(heading_ * length(agents_.back().offset) + (leader - leader_), heading_);
        lead_ = lerp(lead_, (leader - leader_) * (foresight / sandbox::tick), 0.2F);
        leader_ = leader;
        for (std::size_t i = 0; i < agents_.size(); ++i) {
            agents_[i].position = world.level.to_grid(world.bodies[i].position);
        }
    }

    int timed() override {
        for (const Agent& agent : agents_) {
            follow_body(agent);
        }
        retarget_some();
        crowd_.update(sandbox::tick, nullptr);
        for (Agent& agent : agents_) {
            agent.velocity = (flat(crowd_.getAgent(agent.index)->npos) - agent.position) / sandbox::tick;
        }
        return 0;
    }

    void after(sandbox::World& world) override {
        for (std::size_t i = 0; i < agents_.size(); ++i) {
            world.bodies[i].wanted = world.level.to_world(agents_[i].velocity);
        }
    }

  private:
    struct Agent {
        int index = 0;
        /// Ahead of the leader, and to its side.
        Vec2 offset;
        Vec2 place;
        Vec2 position;
        Vec2 velocity;
    };

    static constexpr std::size_t retarget_ticks = 10;
    static constexpr float foresight = 0.35F;

    static Vec2 flat(const float* p) { return {p[0], p[2]}; }

    static dtCrowdAgentParams settings_for(Avoidance avoidance) {
        const bool sampled = avoidance == Avoidance::sampled;
        dtCrowdAgentParams settings{};
        settings.radius = body_radius;
        settings.height = 6 * body_radius;
        settings.maxSpeed = sandbox::follower_speed;
        settings.maxAcceleration = 8 * sandbox::follower_speed;
        settings.collisionQueryRange = (sampled ? 6.0F : 3.0F) * body_radius;
        settings.pathOptimizationRange = 30 * body_radius;
        settings.separationWeight = 1;
        settings.updateFlags = DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        settings.updateFlags |= sampled ? DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS : DT_CROWD_SEPARATION;
        return settings;
    }

    /// A sunflower spiral folded into a half disc, at Retinue's default distance and spacing.
    static Vec2 offset_of(std::size_t i) {
        constexpr float nearest = 4.5F * body_radius;
        constexpr float spacing = 3 * body_radius;
        const auto count = static_cast<float>(i);
        const float share = std::fmod(0.5F + count * 0.618034F, 1.0F);
        const float reach = std::sqrt(nearest * nearest + count * spacing * spacing * 4 / sandbox::full_turn);
        return sandbox::heading(sandbox::full_turn * (0.25F + share / 2)) * reach;
    }

    /// The sandbox owns the bodies, so an agent whose body was held up is put back on it.
    void follow_body(const Agent& agent) {
        dtCrowdAgent& inner = *crowd_.getEditableAgent(agent.index);
        if (const Vec2 drift = flat(inner.npos) - agent.position; dot(drift, drift) > body_radius * body_radius / 4) {
            const Vec3 position = on_ground(agent.position);
            inner.corridor.movePosition(&position.x, mutable_query(), &filter_);
            dtVcopy(inner.npos, inner.corridor.getPos());
        }
    }

    void retarget_some() {
        const std::size_t first = ticks_++ % retarget_ticks;
        if (first >= agents_.size()) {
            return;
        }
        const Vec3 leader = on_ground(leader_);
        dtPolyRef polygon = 0;
        Vec3 start;
        query_.findNearestPoly(&leader.x, crowd_.getQueryHalfExtents(), &filter_, &polygon, &start.x);
        for (std::size_t i = first; polygon != 0 && i < agents_.size(); i += retarget_ticks) {
            const Vec2 place = leader_ + lead_ + rotated(agents_[i].offset, heading_);
            crowd_.getEditableAgent(agents_[i].index)->params.maxSpeed = std::clamp(
                distance(agents_[i].position, place) / foresight, sandbox::follower_speed / 2, sandbox::follower_speed);
            if (distance(place, agents_[i].place) < body_radius / 3) {
                continue;
            }
            agents_[i].place = place;
            const Vec3 wanted = on_ground(place);
            Vec3 target;
            std::array<dtPolyRef, 64> crossed{};
            int count = 0;
            query_.moveAlongSurface(polygon, &start.x, &wanted.x, &filter_, &target.x, crossed.data(), &count,
                                    static_cast<int>(crossed.size()));
            retarget(agents_[i].index, crossed.at(static_cast<std::size_t>(count - 1)), target);
        }
    }

    void retarget(int index, dtPolyRef polygon, Vec3 target) {
        dtCrowdAgent& inner = *crowd_.getEditableAgent(index);
        if (inner.targetState == DT_CROWDAGENT_TARGET_VALID) {
            inner.corridor.moveTargetPosition(&target.x, mutable_query(), &filter_);
            if (dtVdist2D(inner.corridor.getTarget(), &target.x) < body_radius) {
                inner.targetRef = inner.corridor.getLastPoly();
                dtVcopy(inner.targetPos, inner.corridor.getTarget());
                return;
            }
        } else if (inner.targetState == DT_CROWDAGENT_TARGET_WAITING_FOR_PATH) {
            return;
        }
        crowd_.requestMoveTarget(index, polygon, &target.x);
    }

    dtNavMeshQuery* mutable_query() { return const_cast<dtNavMeshQuery*>(crowd_.getNavMeshQuery()); }

    const dtNavMeshQuery& query_;
    const dtQueryFilter& filter_;
    dtCrowd crowd_;
    Vec2 leader_;
    Vec2 heading_;
    /// How far the leader will go in `foresight` seconds.
    Vec2 lead_;
    std::vector<Agent> agents_;
    std::size_t ticks_ = 0;
};

}  // namespace

Preparer crowds(Avoidance avoidance) {
    return [avoidance](const sandbox::Level& level) -> Maker {
        const auto navmesh = std::make_shared<sandbox3d::Navmesh>(solid_of(level), retinue::Walker<float>{});
        return [=](const sandbox::World& world) { return std::make_unique<Crowd>(world, *navmesh, avoidance); };
    };
}

}  // namespace bench
