#include <box2d/box2d.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdint>
#include <retinue/adapters/box2d.hpp>
#include <sandbox/random.hpp>
#include <vector>

#include "proving_ground.hpp"

namespace {

constexpr std::uint16_t characters = 2;
constexpr std::uint16_t hazards = 4;

struct Yard {
    b2World world{b2Vec2(0, 0)};
    retinue::Box2dWalk can_walk{world, {.characters = characters, .hazards = hazards}};

    b2Fixture& add(const b2Shape& shape, b2Vec2 at, std::uint16_t category = 1, float angle = 0) {
        b2BodyDef body;
        body.type = category == characters ? b2_dynamicBody : b2_staticBody;
        body.position = at;
        body.angle = angle;
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.filter.categoryBits = category;
        return *world.CreateBody(&body)->CreateFixture(&fixture);
    }
};

b2PolygonShape box(float half_width, float half_height) {
    b2PolygonShape shape;
    shape.SetAsBox(half_width, half_height);
    return shape;
}

b2CircleShape disc(float radius) {
    b2CircleShape shape;
    shape.m_radius = radius;
    return shape;
}

retinue::Spots<b2Vec2> furnish(Yard& yard) {
    yard.add(box(0.5f, 2), {5.5f, 5});
    const std::array<b2Vec2, 3> fence = {{{0, -1}, {0, -0.5f}, {0, 1}}};
    b2ChainShape chain;
    chain.CreateChain(fence.data(), 3, {0, -2}, {0, 2});
    yard.add(chain, {5, 9});
    yard.add(box(0.7f, 0.7f), {5, 13});
    yard.add(box(0.5f, 1), {5, 17}, hazards).SetSensor(true);
    yard.add(box(1, 1), {5, 21}).SetSensor(true);
    yard.add(disc(0.3f), {5, 25}, characters);

    auto spots = proving_ground::spots([](glm::vec3 p) { return b2Vec2(p.x, p.z); });
    spots.slope = spots.stairs = spots.steep_slope = spots.ledge = spots.other_floor = spots.low_beam = std::nullopt;
    return spots;
}

}  // namespace

TEST_CASE("The Box2D adapter conforms") {
    Yard yard;
    const b2World& world = yard.world;
    // clang-format off
    #include <snippets/box2d.inc>
    // clang-format on
    CHECK(proving_ground::flaws(check_callback(furnish(yard), can_walk)) == proving_ground::no_flaws);
}

TEST_CASE("The conformance check names what is wrong with Box2D's plain ray") {
    struct AnyHit : b2RayCastCallback {
        bool hit = false;
        float ReportFixture(b2Fixture*, const b2Vec2&, const b2Vec2&, float) override {
            hit = true;
            return 0;
        }
    };
    Yard yard;
    const auto report = check_callback(furnish(yard), [&](b2Vec2 from, b2Vec2 to, float) {
        AnyHit ray;
        yard.world.RayCast(&ray, from, to);
        return !ray.hit;
    });
    CHECK(proving_ground::flaws(report) ==
          "body_too_thin ignores_walls_it_touches walks_out_of_solids stops_at_triggers stops_at_characters");
}

TEST_CASE("A body that Box2D has pressed against a wall can walk along it and away") {
    Yard yard;
    yard.add(box(0.5f, 5), {1.5f, 0});
    b2Body& body = *yard.add(disc(0.3f), {0, 0}, characters).GetBody();
    for (int tick = 0; tick < 60; ++tick) {
        body.SetLinearVelocity({5, 0});
        yard.world.Step(1.0f / 60, 8, 3);
    }
    const b2Vec2 at = body.GetPosition();
    CAPTURE(at.x, at.y);
    REQUIRE(std::abs(at.x - 0.7f) < 0.02f);
    CHECK(yard.can_walk(at, at + b2Vec2(0, 3), 0.3f));
    CHECK(yard.can_walk(at, at + b2Vec2(-1, 0), 0.3f));
    CHECK_FALSE(yard.can_walk(at, at + b2Vec2(0.1f, 1), 0.3f));
}

TEST_CASE("The Box2D adapter sees a door move, and ignores what lets characters through") {
    Yard yard;
    b2Fixture& door = yard.add(box(0.1f, 1), {2, 0});
    const auto way_is_open = [&](float radius) { return yard.can_walk(b2Vec2(0, 0), b2Vec2(4, 0), radius); };
    CHECK_FALSE(way_is_open(0.3f));
    CHECK_FALSE(way_is_open(0));
    SECTION("moved") { door.GetBody()->SetTransform({2, 1.31f}, 0); }
    SECTION("disabled") { door.GetBody()->SetEnabled(false); }
    SECTION("masked") {
        b2Filter filter;
        filter.maskBits = 1;
        door.SetFilterData(filter);
    }
    CHECK(way_is_open(0.3f));
}

TEST_CASE("The Box2D adapter agrees with Box2D's overlap test along random paths") {
    sandbox::Random random(2);
    const auto anywhere = [&] { return b2Vec2{random.between(0, 20), random.between(0, 20)}; };
    Yard yard;
    std::vector<const b2Fixture*> fixtures;
    for (int i = 0; i < 6; ++i) {
        fixtures.push_back(&yard.add(disc(random.between(0.1f, 1)), anywhere()));
        const b2PolygonShape plank = box(random.between(0.05f, 2), 0.3f);
        const b2Vec2 at = anywhere();
        fixtures.push_back(&yard.add(plank, at, 1, random.between(0, 3)));
    }
    const auto overlaps = [&](b2Vec2 from, b2Vec2 to, float radius) {
        const b2CircleShape body = disc(radius);
        for (int i = 0; i <= 300; ++i) {
            const b2Transform pose(from + static_cast<float>(i) / 300 * (to - from), b2Rot(0));
            for (const b2Fixture* fixture : fixtures) {
                if (b2TestOverlap(&body, 0, fixture->GetShape(), 0, pose, fixture->GetBody()->GetTransform())) {
                    return true;
                }
            }
        }
        return false;
    };
    std::array<int, 2> seen = {};
    for (int cast = 0; cast < 200; ++cast) {
        const b2Vec2 from = anywhere();
        const b2Vec2 to = anywhere();
        const bool blocked = overlaps(from, to, 0.37f);
        if (!overlaps(from, from, 0.42f) && blocked == overlaps(from, to, 0.42f)) {
            CAPTURE(cast);
            REQUIRE(yard.can_walk(from, to, 0.4f) == !blocked);
            ++seen[blocked ? 1 : 0];
        }
    }
    CHECK(seen[0] > 30);
    CHECK(seen[1] > 30);
}
