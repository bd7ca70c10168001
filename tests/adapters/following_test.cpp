// Squads with default settings, on Bullet's character controllers.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <glm/geometric.hpp>
#include <sandbox3d/party.hpp>

namespace {

using namespace sandbox3d;
using retinue::EventKind;
using retinue::LinkTag;
using retinue::Mode;

const Box plain = {{-30, -1, -30}, {60, 0, 30}};
/// A balcony 2.5 m up, with a ramp to it from the west and room to walk underneath.
const Level two_floors = {.boxes = {plain, {{6, 2.3f, -6}, {18, 2.5f, 6}}}, .ramps = {{{{0, 0, 3}, {6, 2.5f, 6}}}}};
/// A gap from x = 0 to 2.
const Level chasm = {.boxes = {{{-12, -1, -5}, {0, 0, 5}}, {{2, -1, -5}, {14, 0, 5}}}};

/// Adds followers in rows of two, to the west of the leader.
void muster(Party& party, int count) {
    for (int i = 0; i < count; ++i) {
        party.add(party.leader.feet() - Vec3(1 + 0.4f * static_cast<float>(i), 0, i % 2 == 0 ? 0.4f : -0.4f));
    }
}

void walk(Party& party, std::initializer_list<Vec3> corners) {
    for (const Vec3 corner : corners) {
        REQUIRE(party.walk_to(corner));
    }
}

/// Everyone is at rest by the leader and on its floor, having fallen `falls` times and never been lost.
void expect_arrival(Party& party, int falls = 0) {
    CHECK(party.gather(15));
    party.rest(5);
    for (const Follower& follower : party.followers) {
        const Vec3 at = follower.body.feet();
        CAPTURE(at.x, at.y, at.z, describe(party.squad.state(follower.id).reason));
        CHECK(flat_distance(at, party.leader.feet()) < 5);
        CHECK(std::abs(at.y - party.leader.feet().y) < 0.5f);
        CHECK(glm::length(party.squad.velocity(follower.id)) == 0);
        CHECK(follower.body.falls() == falls);
        CHECK(follower.count(EventKind::lost) == 0);
    }
}

int total(const Party& party, EventKind kind) {
    int count = 0;
    for (const Follower& follower : party.followers) {
        count += follower.count(kind);
    }
    return count;
}

const Event& first(const Follower& follower, EventKind kind) {
    REQUIRE(follower.count(kind) > 0);
    return *std::find_if(follower.events.begin(), follower.events.end(),
                         [&](const Event& e) { return e.kind == kind; });
}

struct AtChasm {
    explicit AtChasm(retinue::Formation formation) {
        party.squad.set_formation(formation);
        muster(party, 4);
        party.after_each_tick = [this] {
            const auto hangs = [](Vec3 p) { return (p.x > 0.3f && p.x < 1.7f) || p.y > 0.3f ? 1 : 0; };
            for (const Follower& follower : party.followers) {
                const auto state = party.squad.state(follower.id);
                over_gap += state.mode == Mode::link ? 0 : hangs(state.slot_position) + hangs(state.target);
            }
        };
    }

    World world{chasm};
    Party party{world, {-6, 0, 0}};
    /// The times that a slot, or the target of a follower on foot, was over the gap or in the air.
    int over_gap = 0;
};

}  // namespace

TEST_CASE("Followers climb and descend a narrow ramp or stairs with no rails") {
    const float run = GENERATE(3.6f, 10.0f);
    const bool stairs = GENERATE(false, true);
    const float turn = GENERATE(0.0f, 0.6f);
    CAPTURE(run, stairs, turn);
    Level level = {.boxes = {plain, {{run, 0, -5}, {run + 10, 3, 5}}}};
    const Box flight = {{0, 0, -0.8f}, {run, 3, 0.8f}};
    if (stairs) {
        level.add_stairs(flight, 12);
    } else {
        level.ramps.push_back({flight});
    }
    const btTransform pose(btQuaternion(btVector3(0, 1, 0), turn));
    const auto at = [&](float x, float z) { return from_bullet(pose * btVector3(x, 0, z)); };
    World world(level, pose);
    Party party(world, at(-5, 2));
    muster(party, 6);
    walk(party, {at(-1, 0), at(run + 1, 0), at(run + 7, 2)});
    REQUIRE(party.leader.feet().y > 2.9f);
    expect_arrival(party);
    walk(party, {at(run + 1, 0), at(-1, 0), at(-7, -2)});
    expect_arrival(party);
    CHECK(total(party, EventKind::blocked) == 0);
}

TEST_CASE("Followers keep up on rolling hills") {
    Level hills;
    const auto ground = [](int i, int k) {
        const auto x = static_cast<float>(i);
        const auto z = static_cast<float>(k);
        return Vec3(x, 1.5f * std::sin(x * 0.4f) * std::cos(z * 0.3f), z);
    };
    for (int i = -10; i < 50; ++i) {
        for (int k = -10; k < 20; ++k) {
            hills.mesh.push_back({ground(i, k), ground(i, k + 1), ground(i + 1, k)});
            hills.mesh.push_back({ground(i + 1, k), ground(i, k + 1), ground(i + 1, k + 1)});
        }
    }
    World world(hills);
    Party party(world, ground(0, 0));
    for (int i = 1; i <= 6; ++i) {
        party.add(ground(-1 - i / 2, i % 2));
    }
    walk(party, {ground(20, 2), ground(40, 10)});
    for (const Follower& follower : party.followers) {
        CHECK(flat_distance(follower.body.feet(), party.leader.feet()) < 9);
    }
    CHECK(party.gather(5));
    CHECK(total(party, EventKind::blocked) == 0);
}

TEST_CASE("A follower straight above the leader takes the ramp, and has not arrived until it is down") {
    World world(two_floors);
    Party party(world, {12, 2.5f, 0});
    Follower& follower = party.add({13, 2.5f, 0});
    party.squad.wait(follower.id);
    walk(party, {{7, 0, 4.5f}, {-1, 0, 4.5f}, {-1, 0, 0}, {13, 0, 0}});
    party.squad.resume(follower.id);
    follower.leash = Leash::held;
    follower.events.clear();
    int arrived_upstairs = 0;
    party.after_each_tick = [&] {
        const bool counts = party.squad.gathered() || follower.count(EventKind::arrived) > 0;
        arrived_upstairs += counts && follower.body.feet().y > 1 ? 1 : 0;
    };
    party.rest(2);
    follower.leash = Leash::free;
    expect_arrival(party);
    CHECK(arrived_upstairs == 0);
    CHECK(follower.count(EventKind::arrived) == 1);
}

TEST_CASE("Followers on different floors ignore each other") {
    // The one below walks the same way whether or not others wait straight overhead.
    const auto widest_swerve = [](float height_of_others) {
        World world(two_floors);
        Party party(world, {-4, 0, 0});
        const Follower& walker = party.add({-5.5f, 0, 0});
        for (const float x : {9.0f, 11.0f, 13.0f}) {
            party.squad.wait(party.add({x, height_of_others, 0.1f}).id);
        }
        float swerve = 0;
        party.after_each_tick = [&] { swerve = std::max(swerve, std::abs(walker.body.feet().z)); };
        walk(party, {{24, 0, 0}});
        party.rest(3);
        return std::pair(swerve, flat_distance(walker.body.feet(), party.leader.feet()));
    };
    const auto [swerve, gap] = widest_swerve(2.5f);
    CHECK(swerve < 0.1f);
    CHECK(gap < 4);
    CHECK(widest_swerve(0).first > 0.2f);
}

TEST_CASE("Followers ask once to jump a gap that the game has marked, and no slot is over it") {
    AtChasm scene(GENERATE(retinue::Formation::cluster, retinue::Formation::wedge));
    Party& party = scene.party;
    // Players jump late: a round body still stands with its centre past the edge.
    const float edge = GENERATE(-0.2f, 0.15f);
    CAPTURE(edge);
    walk(party, {{edge, 0, 0}});
    const Vec3 take_off = party.leader.feet();
    party.cross_to({2.4f, 0, 0}, LinkTag::jump);
    party.rest(4);
    walk(party, {{9, 0, 0}});
    expect_arrival(party);
    CHECK(scene.over_gap == 0);
    for (const Follower& follower : party.followers) {
        CHECK(follower.count(EventKind::link_requested) == 1);
        const Event& request = first(follower, EventKind::link_requested);
        CHECK(request.tag == LinkTag::jump);
        CHECK(glm::distance(request.from, take_off) < 0.9f);
        CHECK(glm::distance(request.to, Vec3(2.4f, 0, 0)) < 0.1f);
    }
}

TEST_CASE("Followers wait at the edge of a gap that the leader jumped without saying so") {
    AtChasm scene(GENERATE(retinue::Formation::cluster, retinue::Formation::wedge));
    Party& party = scene.party;
    walk(party, {{-0.2f, 0, 0}});
    party.leader.jump(6.5f);
    walk(party, {{2.45f, 0, 0}});
    party.rest(4);
    REQUIRE(std::abs(party.leader.feet().y) < 0.1f);
    CHECK(scene.over_gap == 0);
    CHECK_FALSE(party.squad.gathered());
    CHECK(total(party, EventKind::blocked) > 0);
    for (const Follower& follower : party.followers) {
        CHECK(follower.body.falls() == 0);
        CHECK(follower.body.feet().x > -4);
        CHECK(follower.body.feet().x < 0.1f);
    }
}

TEST_CASE("Each follower climbs a ladder once, with no arrival or trouble on the way") {
    World world({.boxes = {plain, {{0, 0, -5}, {10, 4, 5}}}});
    Party party(world, {-6, 0, 0});
    muster(party, 4);
    int troubled = 0;
    party.after_each_tick = [&] {
        for (const Follower& follower : party.followers) {
            troubled += follower.crossing && follower.events.back().kind != EventKind::link_requested ? 1 : 0;
        }
    };
    walk(party, {{-0.35f, 0, 0}});
    party.cross_to({0.6f, 4, 0}, LinkTag::ladder);
    expect_arrival(party);
    CHECK(troubled == 0);
    for (const Follower& follower : party.followers) {
        CHECK(follower.count(EventKind::link_requested) == 1);
        CHECK(first(follower, EventKind::link_requested).tag == LinkTag::ladder);
        CHECK(follower.count(EventKind::blocked) == 0);
    }
}

TEST_CASE("Followers drop off a ledge after the leader, and are never sent back up it") {
    const float height = GENERATE(1.0f, 2.0f, 4.0f);
    const float aside = GENERATE(0.0f, 3.0f);
    // The second run-up puts a footprint on the very brink.
    const float run_up = GENERATE(6.0f, 5.0f);
    CAPTURE(height, aside, run_up);
    World world({.boxes = {plain, {{-12, 0, -6}, {0, height, 6}}}});
    Party party(world, {-run_up, height, -aside});
    muster(party, 4);
    int sent_up = 0;
    party.after_each_tick = [&] {
        for (const Follower& follower : party.followers) {
            const Vec3 target = party.squad.state(follower.id).target;
            sent_up += follower.body.feet().y < 0.1f && target.x < 0.1f ? 1 : 0;
        }
    };
    walk(party, {{6, 0, aside}});
    expect_arrival(party, 1);
    walk(party, {{0.5f, 0, 0}, {0.5f, 0, 3}});
    expect_arrival(party, 1);
    CHECK(sent_up == 0);
    CHECK(total(party, EventKind::blocked) == 0);
}

TEST_CASE("Followers keep up with a leader that hops as it runs") {
    const float hop = GENERATE(3.0f, 7.0f);
    CAPTURE(hop);
    World world({.boxes = {plain}});
    Party party(world, {0, 0, 0});
    muster(party, 4);
    float highest_leader = 0;
    float highest_target = 0;
    float furthest = 0;
    party.after_each_tick = [&] {
        party.leader.jump(hop);
        highest_leader = std::max(highest_leader, party.leader.feet().y);
        for (const Follower& follower : party.followers) {
            highest_target = std::max(highest_target, party.squad.state(follower.id).target.y);
            furthest = std::max(furthest, flat_distance(follower.body.feet(), party.leader.feet()));
        }
    };
    walk(party, {{25, 0, 0}, {40, 0, 15}});
    party.after_each_tick = [] {};
    REQUIRE(highest_leader > 0.15f);
    expect_arrival(party);
    CHECK(highest_target < 0.3f);
    CHECK(furthest < 9);
    CHECK(total(party, EventKind::blocked) == 0);
}
