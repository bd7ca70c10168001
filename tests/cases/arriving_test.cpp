// Small levels in which a plain follower gets lost, under the default settings.
#include "stage.hpp"

namespace cases {

TEST_CASE("A slow follower arrives though the nearest footprint is behind a wall", "[arriving]") {
    Stage stage(each_variant(), Level("..../###./...."), {0, 0});
    stage.spawn({0, 0}, {.max_speed = 2});
    stage.lead({{3, 0}, {3, 2}, {0, 2}});
    CHECK(stage.stragglers_after(5) == nobody);
}

TEST_CASE("A follower arrives though its slot leads into a pocket", "[arriving]") {
    Stage stage(each_variant(), Level("......../..###.../....#.../..###..."), {1, 0});
    stage.set_slot(1, 2);
    stage.spawn({0, 2});
    stage.lead({{7, 0}});
    CHECK(stage.stragglers_after(4) == nobody);
}

TEST_CASE("A slow follower arrives along a winding trail that outruns it", "[arriving]") {
    Stage stage(each_variant(), Level("......../#######./......../.#######/........"), {2, 0});
    stage.spawn({1, 0}, {.max_speed = 2.5F});
    stage.lead({{7, 0}, {7, 2}, {0, 2}, {0, 4}, {7, 4}});
    CHECK(stage.stragglers_after(8) == nobody);
}

TEST_CASE("A held follower keeps its way back however long the leader paces", "[arriving]") {
    const int rounds = GENERATE(1, 10, 300);
    CAPTURE(rounds);
    Stage stage(each_variant(), Level(".#.../.#.../....."), {0, 0}, {}, {0, 1});
    const FollowerId id = stage.spawn({0, 0});
    stage.body(id).held = true;
    stage.lead({{0, 2}, {2, 2}, {2, 0}});
    for (int round = 0; round < rounds; ++round) {
        stage.lead({{4, 0}, {2, 0}});
    }
    stage.body(id).held = false;
    CHECK(stage.stragglers_after(4) == nobody);
}

TEST_CASE("A follower ends on a slot that is far from the trail", "[arriving]") {
    Stage stage(each_variant(), Level("......../......../...#..../...#...."), {1, 0});
    stage.set_slot(1, 2.4F);
    const FollowerId id = stage.spawn({0, 2.4F});
    stage.lead({{7, 0}});
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(distance(stage.where(id), {6, 2.4F}) < 0.15F);
    CHECK(stage.mode(id) == Mode::slot);
}

TEST_CASE("A follower arrives though its slot is inside a wall", "[arriving]") {
    Stage stage(each_variant(), Level("....."), {1, 0});
    stage.set_slot(1, 0.7F);
    stage.spawn({0, 0});
    stage.lead({{4, 0}});
    CHECK(stage.stragglers_after(3) == nobody);
}

TEST_CASE("A follower goes round a thin wall though its slot is just through it", "[arriving]") {
    Stage stage(each_variant(), Level(".|./.|./..."), {0.6F, 0}, {}, {0, 1});
    const FollowerId id = stage.spawn({GENERATE(0.6F, 0.0F), 0});
    stage.hold(id, 1);
    stage.lead({{0.6F, 2}, {1.4F, 2}, {1.4F, 0}});
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(stage.where(id).x > 1.0F);
}

TEST_CASE("A follower gets round a corner that a sprinting leader took between two footprints", "[arriving]") {
    const int offset = GENERATE(range(0, 20));
    CAPTURE(offset);
    const Vec2 start{0.7F + 0.06F * static_cast<float>(offset), 0.6F};
    Stage stage(each_variant(), Level("....../----../......"), start);
    const FollowerId id = stage.spawn(start - Vec2{0.7F, 0});
    stage.hold(id, 3);
    stage.lead({{3.85F, 0.6F}, {3.85F, 1.4F}, {0, 1.4F}}, 12);
    CHECK(stage.stragglers_after(7) == nobody);
    CHECK(stage.where(id).y > 1.0F);
}

TEST_CASE("A released follower does not creep along the wall between it and the leader", "[arriving]") {
    Stage stage(each_variant(), Level(".#../.#../.#../...."), {0, 0}, {}, {0, 1});
    const FollowerId id = stage.spawn({0, 0});
    stage.hold(id, 2);
    float pushing = 0;
    float longest = 0;
    stage.watch = [&] {
        pushing = stage.body(id).touching ? pushing + stage.dt : 0;
        longest = std::max(longest, pushing);
    };
    stage.lead({{0, 3}, {3, 3}, {3, 1}});
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(longest < 0.5F);
}

TEST_CASE("A follower copies none of the laps that the leader ran in the next room", "[arriving]") {
    const bool round_a_pillar = GENERATE(false, true);
    CAPTURE(round_a_pillar);
    Level level(".....#......./.....#......./.....#......./............./.....#......./.....#......./.....#.......");
    level.paint(9, 3, round_a_pillar ? sandbox::Cell::wall : sandbox::Cell::floor);
    Stage stage(each_variant(), level, {1, 1});
    const FollowerId id = stage.spawn({0, 0});
    stage.body(id).held = true;
    stage.lead({{4, 3}, {7, 3}});
    for (int lap = 0; lap < 3; ++lap) {
        stage.lead({{7, 1}, {11, 1}, {11, 5}, {7, 5}, {7, 3}});
    }
    stage.lead({{7, 1}, {11, 1}, {11, 5}});
    stage.body(id).held = false;
    CHECK(stage.stragglers_after(6) == nobody);
    CHECK(stage.walked(id) <=
          1.1F * length(shortest_path(stage.world.level, stage.at({0, 0}), stage.body(id).position)));
}

TEST_CASE("A follower arrives though the engine halves its speed and knocks it round a corner", "[arriving]") {
    Stage stage(each_variant(), Level("............/####.#######/####.#######/##...#######"), {1, 0});
    const FollowerId id = stage.spawn({0, 0});
    Body& body = stage.body(id);
    body.obedience = 0.5F;
    const retinue::SlotIndex slot = stage.squad.state(id).slot;
    const bool in_one_tick = GENERATE(false, true);
    CAPTURE(in_one_tick);
    bool knocked = false;
    stage.watch = [&] {
        if (!knocked && stage.where(id).x > 4) {
            knocked = true;
            body.position = stage.at({4, 0});
            body.shove(stage.along({0, 3}), in_one_tick ? 0 : 0.3F);
            stage.hold(id, 0.3F);
        }
    };
    stage.lead({{11, 0}});
    CHECK(stage.stragglers_after(8) == nobody);
    CHECK(knocked);
    CHECK(stage.squad.contains(id));
    CHECK(stage.squad.state(id).slot == slot);
}

TEST_CASE("A follower that is thrown out of sight of the whole trail finds its way back", "[arriving]") {
    // In a slow knock it sets off back, and is knocked off that line too.
    const float knock_time = GENERATE(0.2F, 0.21F, 0.22F, 0.23F, 0.24F, 0.26F, 0.28F, 0.3F, 0.35F, 0.4F, 0.5F);
    CAPTURE(knock_time);
    Stage stage(each_variant(), Level("............/####.#######/##...#######"), {1, 0});
    const FollowerId id = stage.spawn({0, 0});
    stage.body(id).obedience = 0.5F;
    stage.lead({{5.4F, 0}});
    stage.rest(2);
    stage.body(id).held = true;
    stage.lead({{11, 0}});
    stage.body(id).position = stage.at({4, 0});
    for (const Vec2 knock : {Vec2{0, 2}, Vec2{-1.5F, 0}}) {
        stage.body(id).shove(stage.along(knock), knock_time);
        stage.rest(knock_time);
    }
    REQUIRE(stage.where(id).x < 3.0F);
    stage.body(id).held = false;
    CHECK(stage.stragglers_after(8) == nobody);
}

}  // namespace cases
