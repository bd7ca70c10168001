#include <catch2/catch_test_macros.hpp>
#include <retinue/adapters/detour.hpp>
#include <sandbox/random.hpp>
#include <sandbox3d/navmesh.hpp>

#include "proving_ground.hpp"

namespace {

using sandbox3d::Level;
using sandbox3d::Navmesh;
using sandbox3d::Vec3;

retinue::DetourWalk walk_on(const Navmesh& navmesh) { return {navmesh.query(), navmesh.filter(), {}}; }

}  // namespace

TEST_CASE("The Detour adapter conforms, where Detour's plain raycast does not") {
    const Navmesh navmesh(proving_ground::level(), {});
    const dtNavMeshQuery& query = navmesh.query();
    const dtQueryFilter& filter = navmesh.filter();
    // clang-format off
    #include <snippets/detour.inc>
    // clang-format on
    CHECK(proving_ground::flaws(check_callback(proving_ground::spots(), can_walk)) == proving_ground::no_flaws);

    const auto report = check_callback(proving_ground::spots(), [&](Vec3 from, Vec3 to, float) {
        const Vec3 reach(0.6f);
        dtPolyRef start = 0;
        query.findNearestPoly(&from.x, &reach.x, &filter, &start, nullptr);
        dtRaycastHit hit{};
        query.raycast(start, &from.x, &to.x, &filter, 0, &hit);
        return hit.t > 1;
    });
    CHECK(report.found(retinue::Flaw::confuses_floors));
}

TEST_CASE("A body wider than the navmesh was built for is kept out of a narrow door") {
    const Navmesh navmesh(
        Level{.boxes = {{{-6, -1, -6}, {6, 0, 6}}, {{0, 0, -6}, {0.4f, 3, -0.6f}}, {{0, 0, 0.6f}, {0.4f, 3, 6}}}}, {});
    const auto can_walk = walk_on(navmesh);
    CHECK(can_walk(Vec3(-3, 0, 0), Vec3(3, 0, 0), 0.3f));
    CHECK(can_walk(Vec3(-3, 0, 0), Vec3(3, 0, 0), 0.45f));
    CHECK_FALSE(can_walk(Vec3(-3, 0, 0), Vec3(3, 0, 0), 0.7f));
    CHECK(can_walk(Vec3(-3, 0, -3), Vec3(-3, 0, 3), 0.7f));
    CHECK(can_walk(Vec3(-0.5f, 0, 3), Vec3(-3, 0, 3), 0.7f));
}

TEST_CASE("The Detour adapter allows every cast across an open floor, through polygons' corners too") {
    const Navmesh navmesh(Level{.boxes = {{{-20, -1, -20}, {20, 0, 20}}}}, {});
    sandbox::Random random(3);
    const auto on_lattice = [&] { return Vec3{random.below(37) - 18, 0, random.below(37) - 18}; };
    int refused = 0;
    for (int cast = 0; cast < 3000; ++cast) {
        const Vec3 from = on_lattice();
        const Vec3 to = on_lattice();
        refused += from == to || walk_on(navmesh)(from, to, 0.3f) ? 0 : 1;
    }
    CHECK(refused == 0);
}

TEST_CASE("The Detour adapter obeys the filter, and names bad settings") {
    const Navmesh navmesh(Level{.boxes = {{{-3, -1, -3}, {3, 0, 3}}}}, {});
    dtQueryFilter filter;
    const retinue::DetourWalk can_walk(navmesh.query(), filter, {});
    CHECK(can_walk(Vec3(0), Vec3(1, 0, 0), 0.3f));
    CHECK(can_walk(glm::dvec3(0), glm::dvec3(1, 0, 0), 0.0));
    filter.setIncludeFlags(0);
    CHECK_FALSE(can_walk(Vec3(0), Vec3(1, 0, 0), 0.3f));

    const retinue::DetourWalk slack(navmesh.query(), navmesh.filter(), {.edge_slack = 1});
    CHECK(std::string(slack.config_error().field) == "edge_slack");
    CHECK_FALSE(slack(Vec3(0), Vec3(1, 0, 0), 0.3f));
    const dtNavMeshQuery empty;
    CHECK(std::string(retinue::DetourWalk(empty, filter, {}).config_error().field) == "query");
}
