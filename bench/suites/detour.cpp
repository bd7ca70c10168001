// The Detour adapter, and DetourCrowd in the comparison.
#include <retinue/adapters/detour.hpp>
#include <sandbox3d/navmesh.hpp>

#include "../subjects/crowd.hpp"
#include "../subjects/solid.hpp"
#include "adapter.hpp"
#include "contest.hpp"

namespace bench {
namespace {

Caster detour_caster(const sandbox::Level& level) {
    const auto navmesh = std::make_shared<sandbox3d::Navmesh>(solid_of(level), retinue::Walker<float>{});
    const retinue::DetourWalk walk(navmesh->query(), navmesh->filter(), {});
    return [navmesh, walk](sandbox::Vec2 from, sandbox::Vec2 to, float radius) {
        return walk(on_ground(from), on_ground(to), radius);
    };
}

const Suite detour_suite([](const Options& options) {
    add_adapter(options, "Detour", make_squad_3d, detour_caster);
    add_contender(options, "DetourCrowd", crowds(Avoidance::separation));
    add_contender(options, "DetourCrowd with avoidance", crowds(Avoidance::sampled), Entry::brief);
});

}  // namespace
}  // namespace bench
