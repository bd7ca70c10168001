#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <retinue/adapters/bullet.hpp>
#include <sandbox/random.hpp>
#include <sandbox3d/character.hpp>

#include "proving_ground.hpp"

namespace {

using namespace sandbox3d;
using proving_ground::flaws;
using retinue::Axis;
using retinue::BulletWalk;

const Box plain = {{-20, -1, -20}, {20, 0, 20}};

void populate(World& world) {
    world.add(proving_ground::trigger).setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    world.add(proving_ground::character).setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
}

bool walks(World& world, Vec3 from, Vec3 to, float radius = 0.3f) {
    return BulletWalk(world.bullet(), {})(from, to, radius);
}

/// Asks of the level as it is and as triangles, which must agree.
bool walks(const Level& level, Vec3 from, Vec3 to, float radius = 0.3f) {
    World solids(level);
    World mesh(level.as_mesh());
    const bool answer = walks(solids, from, to, radius);
    CHECK(walks(mesh, from, to, radius) == answer);
    return answer;
}

}  // namespace

TEST_CASE("The Bullet adapter conforms on solids and on triangles, with any axis up, turned, and far from the origin") {
    const bool as_mesh = GENERATE(false, true);
    const Axis up = GENERATE(Axis::x, Axis::y, Axis::z);
    const float turn = GENERATE(0.0f, 0.7f);
    const float offset = GENERATE(0.0f, 5000.0f);
    CAPTURE(as_mesh, up, turn, offset);
    const btQuaternion tilt = shortestArcQuat(btVector3(0, 1, 0), retinue::to_vector<btVector3>({{}, 1}, up));
    const btTransform pose(tilt * btQuaternion(btVector3(0, 1, 0), turn), btVector3(offset, offset, -offset));
    World world(as_mesh ? proving_ground::level().as_mesh() : proving_ground::level(), pose);
    populate(world);
    const auto spots = proving_ground::spots([&](Vec3 p) { return pose * to_bullet(p); }, 0.3f, up);
    const auto report = check_callback(spots, BulletWalk(world.bullet(), {.up = up}));
    CHECK(flaws(report) == proving_ground::no_flaws);
    for (auto flaw = static_cast<std::size_t>(retinue::Flaw::changes_its_answer); flaw < retinue::flaw_count; ++flaw) {
        CHECK(report.tried(static_cast<retinue::Flaw>(flaw)));
    }
}

TEST_CASE("The Bullet adapter conforms in centimetres, given only the radius") {
    Level level = proving_ground::level().as_mesh();
    for (Triangle& t : level.mesh) {
        t = {t[0] * 100.0f, t[1] * 100.0f, t[2] * 100.0f};
    }
    World world(level);
    const auto spots = proving_ground::spots([](Vec3 p) { return glm::dvec3(p) * 100.0; }, 30);
    CHECK(flaws(check_callback(spots, BulletWalk(world.bullet(), {.radius = 30}))) == proving_ground::no_flaws);
}

TEST_CASE("The conformance check names what is wrong with Bullet's plain sphere sweep") {
    World world(proving_ground::level());
    populate(world);
    const auto report = check_callback(proving_ground::spots(), [&](Vec3 from, Vec3 to, float radius) {
        const btSphereShape sphere(radius);
        const auto pose = [](Vec3 p) {
            return btTransform(btMatrix3x3::getIdentity(), to_bullet(p + Vec3(0, 0.5f, 0)));
        };
        btCollisionWorld::ClosestConvexResultCallback hit(to_bullet(from), to_bullet(to));
        world.bullet().convexSweepTest(&sphere, pose(from), pose(to), hit);
        return !hit.hasHit();
    });
    using enum retinue::Flaw;
    for (const auto flaw : {needs_exact_heights, crosses_pits, stops_at_triggers, stops_at_characters, refuses_slopes,
                            ignores_headroom}) {
        INFO(describe(flaw));
        CHECK(report.found(flaw));
    }
    CHECK_FALSE(report.found(walks_into_walls));
}

TEST_CASE("The conformance check names a walker that is more able than the real body") {
    World world(proving_ground::level());
    const auto flaws_of = [&](const Walker& walker) {
        return flaws(check_callback(proving_ground::spots(), BulletWalk(world.bullet(), walker)));
    };
    CHECK(flaws_of({.step_height = 0.6f}) == "climbs_ledges walks_off_ledges");
    CHECK(flaws_of({.max_slope = 1.6f}) == "climbs_steep_slopes");
    CHECK(flaws_of({.height = 1.2f}) == "ignores_headroom");
    CHECK(flaws_of({.step_height = 0.1f, .max_slope = 0.55f}) == "refuses_stairs");
}

TEST_CASE("On Bullet, steps and slopes are walkable up to their limits and no further") {
    const auto over = [](const Level& level, float top) {
        const bool up = walks(level, {-2.05f, 0, 0}, {5, top, 0.5f});
        CHECK(walks(level, {5, top, 0.5f}, {-2.05f, 0, 0}) == up);
        return up;
    };
    const auto kerb = [&](float top) { return over({.boxes = {plain, {{0, 0, -3}, {9, top, 3}}}}, top); };
    const auto ramp = [&](float top) {
        return over({.boxes = {plain, {{3, 0, -3}, {9, top, 3}}}, .ramps = {{{{0, 0, -3}, {3, top, 3}}}}}, top);
    };
    const auto fence = [&](float top) { return over({.boxes = {plain, {{0, 0, -3}, {0.02f, top, 3}}}}, 0); };
    CHECK(kerb(0.4f));
    CHECK_FALSE(kerb(0.45f));
    CHECK(ramp(2.95f));
    CHECK_FALSE(ramp(3.3f));
    CHECK(fence(0.35f));
    CHECK_FALSE(fence(0.5f));
}

TEST_CASE("On Bullet, a crack is stepped over and a gap is not, wherever the samples fall") {
    for (int i = 0; i < 30; ++i) {
        const Vec3 from(-2 - 0.01f * static_cast<float>(i), 0, 0);
        const auto across = [&](float gap) {
            return walks({.boxes = {{{-5, -1, -5}, {0, 0, 5}}, {{gap, -1, -5}, {5, 0, 5}}}}, from, {2, 0, 0});
        };
        CAPTURE(i);
        CHECK(across(0.05f));
        CHECK_FALSE(across(0.35f));
    }
}

TEST_CASE("On Bullet, a body may leave a brink but is not sent to one") {
    const Level table = {.boxes = {{{-5, -1, -5}, {0, 0, 5}}}};
    CHECK(walks(table, {-2, 0, 0}, {-0.2f, 0, 0}));
    CHECK_FALSE(walks(table, {-2, 0, 0}, {-0.05f, 0, 0}));
    CHECK_FALSE(walks(table, {-0.5f, 0, -4}, {-0.05f, 0, 4}));
    CHECK(walks(table, {-0.05f, 0, 4}, {-0.5f, 0, -4}));
    CHECK(walks(table, {0.1f, -0.02f, 0}, {-2, 0, 0}));
    CHECK_FALSE(walks(table, {0.5f, 0, 0}, {-2, 0, 0}));
}

TEST_CASE("On Bullet, every kind of shape is ground and obstacle") {
    World world({});
    const std::vector<float> heights(81, 0.0f);
    btBoxShape part(btVector3(0.5f, 1, 0.5f));
    switch (GENERATE(0, 1, 2)) {
        case 0: world.add(std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0.0f), Vec3(0)); break;
        case 1: world.add(std::make_unique<btCylinderShape>(btVector3(6, 1, 6)), {0, -1, 0}); break;
        default:
            world.add(std::make_unique<btHeightfieldTerrainShape>(9, 9, heights.data(), 1.0f, -1.0f, 1.0f, 1, PHY_FLOAT,
                                                                  false),
                      Vec3(0));
    }
    std::unique_ptr<btCollisionShape> obstacle;
    switch (GENERATE(0, 1, 2, 3)) {
        case 0: obstacle = std::make_unique<btSphereShape>(0.5f); break;
        case 1: obstacle = std::make_unique<btCapsuleShape>(0.5f, 1.0f); break;
        case 2: obstacle = std::make_unique<btCylinderShape>(btVector3(0.5f, 1, 0.5f)); break;
        default:
            auto compound = std::make_unique<btCompoundShape>();
            compound->addChildShape(btTransform(btMatrix3x3::getIdentity(), btVector3(0, 0.2f, 0)), &part);
            obstacle = std::move(compound);
    }
    world.add(std::move(obstacle), {0, 1, 0});
    CHECK(walks(world, {-3, 0, 0.8f}, {3, 0, 0.8f}));
    CHECK_FALSE(walks(world, {-3, 0, 0.72f}, {3, 0, 0.72f}));
    CHECK_FALSE(walks(world, {-3, 0, 0}, {3, 0, 0}, 0));
    CHECK_FALSE(walks(world, {0.1f, 0, 0}, {3, 0, 0}));
}

TEST_CASE("The Bullet adapter ignores ghosts and the groups that it is told to") {
    World world({.boxes = {plain}});
    const Character bystander(world, {}, {-1, 0, 0});
    world.add({{1, 0, -1}, {2, 2, 1}}, btBroadphaseProxy::SensorTrigger);
    CHECK(walks(world, {-3, 0, 0}, {3, 0, 0}));
    constexpr int foliage = 64;
    world.add({{0, 0, -1}, {1, 2, 1}}, foliage);
    CHECK_FALSE(walks(world, {-3, 0, 0}, {3, 0, 0}));
    CHECK(BulletWalk(world.bullet(), {}, BulletWalk::default_groups & ~foliage)(Vec3(-3, 0, 0), Vec3(3, 0, 0), 0.3f));
}

TEST_CASE("A character that Bullet has pressed against a wall can walk along it and away") {
    const Level level = {.boxes = {plain, {{1, 0, -9}, {2, 3, 9}}}};
    World world(GENERATE(false, true) ? level.as_mesh() : level);
    Character body(world, {}, Vec3(0));
    for (int tick = 0; tick < 90; ++tick) {
        body.walk({5, 0, 0.5f}, 1.0f / 60);
    }
    CAPTURE(body.feet().x, body.feet().y);
    REQUIRE(body.feet().x > 0.6f);
    CHECK(walks(world, body.feet(), body.feet() + Vec3(0, 0, -4)));
    CHECK(walks(world, body.feet(), body.feet() + Vec3(-1, 0, 0)));
    CHECK_FALSE(walks(world, body.feet(), body.feet() + Vec3(0.2f, 0, 1)));
}

TEST_CASE("A character controller gets wherever the Bullet adapter says that it can, without falling") {
    World world(GENERATE(false, true) ? proving_ground::level().as_mesh() : proving_ground::level());
    sandbox::Random random(4);
    int walked = 0;
    for (int trial = 0; trial < 600; ++trial) {
        const Vec3 from{random.between(0.5f, 3.3f), 0, random.between(0, 51)};
        const Vec3 to{random.between(3, 15), random.between(0, 2), from.z + random.between(-4, 4)};
        if (!walks(world, from, to)) {
            continue;
        }
        Character body(world, {}, from);
        for (int tick = 0; tick < 400 && flat_distance(body.feet(), to) > 0.1f; ++tick) {
            body.walk((to - body.feet()) * (4 / flat_distance(body.feet(), to)), 1.0f / 60);
        }
        CAPTURE(trial, from.x, from.z, to.x, to.y, to.z, body.feet().x, body.feet().y, body.feet().z);
        CHECK(flat_distance(body.feet(), to) <= 0.1f);
        CHECK(std::abs(body.feet().y - to.y) < 0.9f);
        CHECK(body.falls() == 0);
        ++walked;
    }
    CHECK(walked > 40);
}

TEST_CASE("The Bullet adapter takes no memory from Bullet's allocator") {
    World world(GENERATE(false, true) ? proving_ground::level().as_mesh() : proving_ground::level());
    static int allocations = 0;
    allocations = 0;
    btAlignedAllocSetCustom(
        [](std::size_t size) {
            ++allocations;
            return std::malloc(size);
        },
        [](void* memory) { std::free(memory); });
    const bool passed = check_callback(proving_ground::spots(), BulletWalk(world.bullet(), {})).passed();
    const int by_adapter = allocations;
    btAlignedFree(btAlignedAlloc(16, 16));
    btAlignedAllocSetCustom(nullptr, nullptr);
    CHECK(passed);
    CHECK(by_adapter == 0);
    CHECK(allocations == 1);
}

TEST_CASE("The Bullet adapter names a bad walker, and refuses casts that are endless or not finite") {
    World world({});
    world.add(std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0.0f), Vec3(0));
    const BulletWalk stilts(world.bullet(), {.step_height = 2});
    CHECK(std::string(stilts.config_error().field) == "step_height");
    CHECK_FALSE(stilts(Vec3(0), Vec3(1, 0, 0), 0.3f));
    CHECK(std::string(validate(Walker{.radius = 0}).field) == "radius");
    CHECK(walks(world, Vec3(0), {300, 0, 0}));
    CHECK_FALSE(walks(world, Vec3(0), {1e9f, 0, 0}));
    CHECK_FALSE(walks(world, Vec3(0), {1, std::numeric_limits<float>::quiet_NaN(), 0}));
}

TEST_CASE("The manual's Bullet adapter passes the manual's conformance check") {
    World level(proving_ground::level());
    const btCollisionWorld& world = level.bullet();
    // clang-format off
    #include <snippets/bullet.inc>
    #include <snippets/conformance.inc>
    // clang-format on
    CHECK(report.passed());
    CHECK(report.tried(retinue::Flaw::refuses_stairs));
}
