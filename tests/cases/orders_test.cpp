// What a game hears from a squad, and the everyday orders that it gives.
#include "shapes.hpp"

namespace cases {
namespace {

/// Three lanes, joined at alternate ends.
Level switchback() {
    return Level(
        "............../............../############../............../............../..############/"
        "............../..............");
}

const Path down_the_switchback{{12.5F, 0.5F}, {12.5F, 3.5F}, {0.5F, 3.5F}, {0.5F, 6.5F}, {12, 6.5F}};

/// Adds a follower at the top of the switchback, far from a leader at the bottom, and waits until it is lost.
FollowerId maroon(Stage& stage) {
    const FollowerId id = stage.spawn({1, 0.5F});
    stage.rest(8);
    REQUIRE(stage.mode(id) == Mode::lost);
    return id;
}

}  // namespace

TEST_CASE("Events and queries follow a chase from start to arrival", "[orders]") {
    Stage stage(each_variant(), switchback(), {2, 0.5F});
    const FollowerId id = stage.spawn({1, 0.5F});
    stage.rest(2);
    CHECK(stage.squad.gathered());
    CHECK(stage.heard(EventKind::arrived).size() == 1U);
    stage.forget_events();

    stage.body(id).held = true;
    stage.lead(down_the_switchback, 14);
    const retinue::FollowerState<Vec2> behind = stage.squad.state(id);
    const float least = length(shortest_path(stage.world.level, behind.position, stage.world.leader.position));
    CHECK(behind.mode == Mode::footprint);
    CHECK(behind.distance >= 0.95F * least);
    CHECK(behind.distance <= 1.2F * least);
    CHECK(stage.world.level.can_walk(behind.position, behind.target, sandbox::body_radius / 2));
    CHECK_FALSE(stage.squad.gathered());
    CHECK(stage.heard(EventKind::arrived).empty());

    stage.body(id).held = false;
    CHECK(stage.wait_until([&] { return stage.squad.gathered(); }, 12) < 12.0F);
    CHECK(stage.gap(id) < 5.0F);
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(stage.heard(EventKind::arrived).size() == 1U);
    CHECK(std::ranges::equal(stage.heard(EventKind::mode_changed), std::vector{Mode::footprint, Mode::slot}, {},
                             &Heard::mode));
}

TEST_CASE("A follower that is told to wait stays, and finds the leader when told to resume", "[orders]") {
    // In the last, a shortcut on its route is given up just as a footprint has to make room.
    Stage stage(each_variant_and({.hand = Hand::mirrored, .degrees = 69, .nudge = {-0.02988F, 0.01728F}}), switchback(),
                {3, 0.5F});
    stage.line_up(3);
    const FollowerId id = stage.followers()[0];
    REQUIRE(stage.squad.wait(id) == Result::ok);
    stage.lead(down_the_switchback);
    for (int round = 0; round < 60; ++round) {
        stage.lead({{4, 6.5F}, {12, 6.5F}});
    }
    stage.rest(4);
    CHECK(stage.walked(id) == 0.0F);
    CHECK(stage.mode(id) == Mode::waiting);
    CHECK(stage.squad.state(id).reason == retinue::Reason::ordered);
    CHECK(stage.squad.gathered());
    REQUIRE(stage.squad.resume(id) == Result::ok);
    CHECK_FALSE(stage.squad.gathered());
    CHECK(stage.stragglers_after(11) == nobody);
    CHECK(stage.heard(EventKind::lost).empty());
}

TEST_CASE("A follower recruited far back along the trail walks to the leader", "[orders]") {
    Stage stage(each_variant(), switchback(), {2, 0.5F});
    stage.lead(down_the_switchback);
    stage.rest(GENERATE(0.0F, 5.0F));
    stage.spawn({0, 0});
    CHECK(stage.stragglers_after(12) == nobody);
    CHECK(stage.heard(EventKind::lost).empty());
}

TEST_CASE("A follower recruited 30 m away in the open walks to the leader", "[orders]") {
    Stage stage(each_variant(), Level(40, 30), {2, 2});
    stage.lead({{6, 2}});
    stage.spawn({30, 20});
    CHECK(stage.stragglers_after(9) == nobody);
    CHECK(stage.heard(EventKind::lost).empty());
}

TEST_CASE("A lost follower that takes the spot on offer rejoins the squad", "[orders]") {
    Stage stage(each_variant(), switchback(), {12, 6.5F});
    const FollowerId id = maroon(stage);
    REQUIRE(stage.heard(EventKind::warp_requested).size() == 1U);
    CHECK(stage.heard(EventKind::lost).size() == 1U);
    stage.body(id).position = stage.heard(EventKind::warp_requested)[0].to;
    CHECK(stage.stragglers_after(3) == nobody);
}

TEST_CASE("A refused rescue is not offered again, and the follower goes on looking", "[orders]") {
    Stage stage(each_variant(), switchback(), {12, 6.5F});
    const FollowerId id = maroon(stage);
    REQUIRE(stage.squad.refuse_rescue(id) == Result::ok);
    CHECK(stage.squad.refuse_rescue(id) == Result::no_rescue_offered);
    stage.rest(20);
    CHECK(stage.heard(EventKind::warp_requested).size() == 1U);
    SECTION("until the game asks for another") {
        REQUIRE(stage.squad.request_rescue(id) == Result::ok);
        stage.rest(2);
        CHECK(stage.heard(EventKind::warp_requested).size() == 2U);
    }
    SECTION("and rejoins a leader that comes into view") {
        stage.lead({{0.5F, 6.5F}, {0.5F, 3.5F}, {12.5F, 3.5F}, {12.5F, 0.5F}});
        CHECK(stage.stragglers_after(6) == nobody);
    }
}

TEST_CASE("A lost follower walks a path from the game's own pathfinder", "[orders]") {
    const bool leader_moves_on = GENERATE(false, true);
    CAPTURE(leader_moves_on);
    Stage stage(each_variant(), switchback(), {12, 6.5F});
    const FollowerId id = maroon(stage);
    const Path path = shortest_path(stage.world.level, stage.body(id).position, stage.world.leader.position);
    REQUIRE(stage.squad.give_path(id, path) == Result::ok);
    if (leader_moves_on) {
        stage.lead({{6, 7}, {13, 7}});
    }
    CHECK(stage.stragglers_after(11) == nobody);
    CHECK(stage.walked(id) < 1.15F * length(path));
    CHECK(stage.heard(EventKind::lost).size() == 1U);
}

TEST_CASE("A follower that is moved to another squad follows that squad's leader", "[orders]") {
    const Variant variant = each_variant();
    Stage giver(variant, Level(30, 12), {4, 2});
    Stage taker(variant, Level(30, 12), {20, 9});
    giver.line_up(2);
    const FollowerId id = giver.spawn({3, 3}, {.max_speed = 3});
    giver.lead({{12, 2}});
    giver.rest(2);
    taker.rest(2);

    const FollowerId moved = giver.squad.transfer(id, taker.squad);
    REQUIRE(moved.result() == Result::ok);
    CHECK_FALSE(giver.squad.contains(id));
    Vec2 position = giver.body(id).position;
    float fastest = 0;
    taker.watch = [&] {
        fastest = std::max(fastest, length(taker.squad.velocity(moved)));
        position = position + taker.squad.velocity(moved) * taker.dt;
        taker.squad.set_position(moved, position);
    };
    taker.lead({{27, 9}});
    taker.rest(8);
    CHECK(distance(position, taker.world.leader.position) < 2.0F);
    CHECK(fastest <= 3.01F);
    CHECK(taker.squad.gathered());
}

TEST_CASE("Followers walk over to a new leader, with no warp", "[orders]") {
    // One in plain sight, and one who stands a few steps back along the trail, round a corner.
    const Vec2 successor = GENERATE(Vec2{10, 7}, Vec2{2, 3.5F});
    CAPTURE(successor.x);
    Stage stage(each_variant(), switchback(), {3, 0.5F});
    stage.line_up(3);
    stage.lead(Path(down_the_switchback.begin(), down_the_switchback.end() - 1));
    stage.lead({{5, 6.5F}});
    stage.rest(2);
    REQUIRE(stage.squad.change_leader() == Result::ok);
    stage.world.leader.position = stage.at(successor);
    CHECK(stage.stragglers_after(12) == nobody);
    CHECK(stage.heard(EventKind::warp_requested).empty());
}

TEST_CASE("Followers that have long been at rest close up on a new leader who stands near", "[orders]") {
    Stage stage(each_variant(), Level(30, 13), {8, 6});
    const FollowerId id = stage.spawn({7, 6});
    stage.lead({{15, 6}});
    // Orders keep the squad awake, so that its rest has had time to become final.
    stage.watch = [&] { stage.squad.set_max_speed(id, Config{}.max_speed); };
    stage.rest(8);
    stage.watch = {};
    REQUIRE(stage.squad.change_leader() == Result::ok);
    stage.world.leader.position = stage.at({17, 6});
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(stage.gap(id) < 1.7F);
}

TEST_CASE("Followers with no known way to a new leader are reported lost and offered a spot", "[orders]") {
    Stage stage(each_variant(), Level("......#....../......#....../......#......"), {4, 1});
    stage.line_up(3);
    stage.rest(2);
    REQUIRE(stage.squad.change_leader() == Result::ok);
    stage.world.leader.position = stage.at({10, 1});
    stage.rest(8);
    CHECK(stage.heard(EventKind::lost).size() == 3U);
    CHECK(stage.heard(EventKind::warp_requested).size() == 3U);
}

}  // namespace cases
