// Stretches of the leader's path that nobody can walk: jumps, the game's own links, and teleports.
#include "shapes.hpp"

namespace cases {
namespace {

using retinue::LinkTag;

/// A pit across the whole level, from x = 7.5 to x = 9.5.
Level chasm() {
    return Level(
        "........OO............../........OO............../........OO............../........OO............../"
        "........OO..............");
}

constexpr Vec2 take_off{7.2F, 2};
constexpr Vec2 landing{9.9F, 2};

void leap(Stage& stage, Vec2 to, LinkTag tag) {
    REQUIRE(stage.squad.begin_link(tag) == Result::ok);
    stage.lead({to});
    REQUIRE(stage.squad.end_link() == Result::ok);
    stage.rest(stage.dt);
}

bool any_slot_or_target_over_pit(const Stage& stage) {
    return std::ranges::any_of(stage.followers(), [&](FollowerId id) {
        const retinue::FollowerState<Vec2> state = stage.squad.state(id);
        return stage.world.level.over_pit(state.slot_position) || stage.world.level.over_pit(state.target);
    });
}

/// The game's part: carries each follower that has asked along its link, at the leader's speed.
void perform_links(Stage& stage) {
    for (const FollowerId id : stage.followers()) {
        if (stage.mode(id) != Mode::link) {
            continue;
        }
        Body& body = stage.body(id);
        const Vec2 end = stage.heard(EventKind::link_requested, id).back().to;
        body.position = body.position + capped(end - body.position, sandbox::leader_speed * stage.dt);
        body.fallen = false;
        if (distance(body.position, end) < Level::skin) {
            REQUIRE(stage.squad.finish_link(id) == Result::ok);
        }
    }
}

/// Checks that each follower was offered one spot, and moves it there.
void take_warps(Stage& stage) {
    for (const FollowerId id : stage.followers()) {
        const std::vector<Heard> warps = stage.heard(EventKind::warp_requested, id);
        REQUIRE(warps.size() == 1U);
        CHECK(stage.world.level.can_stand(warps[0].to, stage.body(id).radius));
        stage.body(id).position = warps[0].to;
    }
}

float longest_walk(const Stage& stage) {
    float longest = 0;
    for (const FollowerId id : stage.followers()) {
        longest = std::max(longest, stage.walked(id));
    }
    return longest;
}

}  // namespace

TEST_CASE("Followers wait at the edge of a gap that the leader jumped without a word", "[links]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::file, Formation::wedge, Formation::ring);
    CAPTURE(describe(formation));
    Stage stage(each_variant(), chasm(), {3, 2}, in_formation(formation));
    stage.line_up(3);
    bool over_pit = false;
    stage.watch = [&] { over_pit = over_pit || any_slot_or_target_over_pit(stage); };
    stage.lead({landing});
    stage.rest(4);
    CHECK_FALSE(over_pit);
    CHECK(stage.quality().fell == 0);
    CHECK(stage.heard(EventKind::link_requested).empty());
    for (const FollowerId id : stage.followers()) {
        CHECK(distance(stage.where(id), take_off) < 3.0F);
        CHECK(stage.body(id).wanted == Vec2{});
    }
}

TEST_CASE("Each follower gets one request for a marked jump, with both ends", "[links]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::file, Formation::wedge, Formation::ring);
    const int followers = GENERATE(1, 4);
    CAPTURE(describe(formation), followers);
    Stage stage(each_variant(), chasm(), {4, 2}, in_formation(formation));
    stage.line_up(followers);
    bool over_pit = false;
    stage.watch = [&] {
        over_pit =
            over_pit || std::ranges::any_of(stage.followers(), [&](FollowerId id) {
                return stage.mode(id) != Mode::link && stage.world.level.over_pit(stage.squad.state(id).slot_position);
            });
        perform_links(stage);
    };
    stage.lead({take_off});
    leap(stage, landing, LinkTag::jump);
    CHECK(stage.stragglers_after(8) == nobody);
    CHECK_FALSE(over_pit);
    CHECK(stage.heard(EventKind::blocked).empty());
    for (const FollowerId id : stage.followers()) {
        const std::vector<Heard> requests = stage.heard(EventKind::link_requested, id);
        REQUIRE(requests.size() == 1U);
        CHECK(requests[0].tag == LinkTag::jump);
        // A jump may start a step before the brink.
        CHECK(stray(requests[0].from, {stage.at(take_off - Vec2{0.7F, 0}), stage.at(take_off)}) < 0.05F);
        CHECK(distance(requests[0].to, stage.at(landing)) < 0.05F);
    }
}

TEST_CASE("A follower waits at a link that the game does not perform", "[links]") {
    Stage stage(each_variant(), chasm(), {4, 2});
    const FollowerId id = stage.spawn({3, 2});
    stage.lead({take_off});
    leap(stage, landing, LinkTag::jump);
    stage.lead({{20, 2}});
    stage.rest(20);
    CHECK(stage.mode(id) == Mode::link);
    CHECK(distance(stage.body(id).position, stage.heard(EventKind::link_requested).at(0).from) < 0.5F);
    CHECK(stage.heard(EventKind::link_requested).size() == 1U);
    CHECK(stage.heard(EventKind::lost).empty());
    CHECK_FALSE(stage.squad.gathered());
}

TEST_CASE("Links come in the leader's order, each with its own tag", "[links]") {
    Stage stage(each_variant(), Level("......O.....O.....O......."), {3, 0});
    stage.line_up(3);
    stage.hold(stage.followers()[2], 6);
    stage.watch = [&] { perform_links(stage); };
    const std::vector tags{LinkTag::door, LinkTag::first_custom, LinkTag::ladder};
    float pit = 0;
    for (const LinkTag tag : tags) {
        pit += 6;
        stage.lead({{pit - 1, 0}});
        leap(stage, {pit + 1, 0}, tag);
    }
    stage.lead({{24, 0}});
    CHECK(stage.stragglers_after(9) == nobody);
    for (const FollowerId id : stage.followers()) {
        const std::vector<Heard> requests = stage.heard(EventKind::link_requested, id);
        CHECK(std::ranges::equal(requests, tags, {}, &Heard::tag));
    }
}

TEST_CASE("A late follower walks past a jump that the leader made on level ground", "[links]") {
    Stage stage(each_variant(), Level(24, 5), {4, 2});
    stage.hold(stage.spawn({3, 2}), 4);
    stage.lead({take_off});
    leap(stage, landing, LinkTag::jump);
    stage.lead({{20, 2}});
    CHECK(stage.stragglers_after(5) == nobody);
    CHECK(stage.heard(EventKind::link_requested).empty());
}

TEST_CASE("Nobody walks after a leader that moves 500 m in one tick, and each is offered one warp", "[links]") {
    Stage stage(each_variant(), Level(520, 9), {5, 4});
    stage.muster(5);
    stage.lead({{10, 4}});
    stage.rest(GENERATE(0.0F, 4.0F));
    const std::vector<Vec2> before = stage.shape();
    stage.world.leader.position = stage.at({510, 4});
    stage.rest(10);
    for (std::size_t i = 0; i < before.size(); ++i) {
        CHECK(distance(stage.where(stage.followers()[i]), before[i] + Vec2{10, 4}) < 0.6F);
    }
    take_warps(stage);
    stage.lead({{516, 4}});
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(stage.heard(EventKind::warp_requested).size() == 5U);
}

TEST_CASE("Nobody walks after a leader that says it teleported through a wall", "[links]") {
    Stage stage(each_variant(), Level("........#......./........#......./........#......./........#......."), {3, 2});
    stage.line_up(3);
    stage.lead({{6.5F, 2}});
    stage.rest(3);
    const float walked = longest_walk(stage);
    REQUIRE(stage.squad.leader_teleported() == Result::ok);
    stage.world.leader.position = stage.at({9.5F, 2});
    stage.rest(10);
    CHECK(longest_walk(stage) - walked < 0.1F);
    take_warps(stage);
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(stage.heard(EventKind::warp_requested).size() == 3U);
}

TEST_CASE("Rescue spots for large followers clear the walls, the leader and each other", "[links]") {
    constexpr float radius = 0.7F;
    const bool walks_in = GENERATE(false, true);
    CAPTURE(walks_in);
    // A cell on the left; on the right a room with a nook at (14, 3).
    Stage stage(each_variant(),
                Level("......#.......#/......#.......#/......#.......#/......#......../......#.......#/"
                      "......#.......#/......#.......#"),
                {3, 3});
    for (const Vec2 place : {Vec2{1, 1}, Vec2{1, 3}, Vec2{1, 5}}) {
        stage.spawn(place, {.radius = radius});
    }
    stage.rest(1);
    REQUIRE(stage.squad.leader_teleported() == Result::ok);
    stage.world.leader.position = stage.at({walks_in ? 13.0F : 14.0F, 3});
    stage.rest(stage.dt);
    std::size_t checked = 0;
    stage.watch = [&] {
        const std::vector<Heard> warps = stage.heard(EventKind::warp_requested);
        for (; checked < warps.size(); ++checked) {
            const Vec2 spot = warps[checked].to;
            CHECK(stage.world.level.can_stand(spot, radius));
            CHECK(stage.cell_of(spot).x > 6.0F);
            CHECK(distance(spot, stage.world.leader.position) >= radius + sandbox::body_radius);
            for (std::size_t other = 0; other < checked; ++other) {
                CHECK(distance(spot, warps[other].to) >= 2 * radius);
            }
        }
    };
    stage.lead({{14, 3}});
    stage.rest(10);
    CHECK(stage.heard(EventKind::lost).size() == 3U);
    // Out in the room there is a spot for everyone.
    stage.lead({{10, 3}});
    stage.rest(5);
    CHECK(checked == 3U);
}

}  // namespace cases
