// Doors, crates, narrow gaps and prisons, under the default settings.
#include <algorithm>

#include "shapes.hpp"

namespace cases {
namespace {

enum class Told : std::uint8_t { no, yes };

Told each_telling() { return GENERATE(Told::no, Told::yes); }

void tell(Stage& stage, Told told, Vec2 centre) {
    if (told == Told::yes) {
        REQUIRE(stage.squad.invalidate(stage.at(centre), 1) == Result::ok);
    }
}

/// Two rooms and a doorway at (8, 2).
Level two_rooms() {
    return Level("........#......./........#......./................/........#......./........#.......");
}

constexpr Vec2 doorway{8, 2};

}  // namespace

TEST_CASE("A door that shuts on the trail is reported once, and passed as soon as it opens", "[changes]") {
    const Told told = each_telling();
    const float shut_for = GENERATE(5.0F, 60.0F);
    const int followers = GENERATE(1, 4);
    CAPTURE(told, shut_for, followers);
    Stage stage(each_variant(), two_rooms(), {4, 2});
    stage.line_up(followers);
    stage.lead({{9, 2}});
    REQUIRE(std::ranges::all_of(stage.followers(), [&](FollowerId id) { return stage.where(id).x < 7.7F; }));
    const sandbox::BlockId door = stage.put({doorway, {0.1F, 1}});
    tell(stage, told, doorway);
    const float shut = stage.time();
    stage.forget_events();
    stage.lead({{14, 2}});
    stage.rest(shut + shut_for - stage.time());

    for (const FollowerId id : stage.followers()) {
        CAPTURE(id.index());
        const std::vector<Heard> reports = stage.heard(EventKind::blocked, id);
        REQUIRE(reports.size() == 1U);
        CHECK(reports[0].time - shut <= 1.0F);
        CHECK_FALSE(stage.world.level.can_walk(reports[0].from, reports[0].to, sandbox::body_radius));
        CHECK(stray(stage.at(doorway), {reports[0].from, reports[0].to}) < 0.5F);
    }
    CHECK(stage.heard(EventKind::arrived).empty());
    CHECK(stage.quality().longest_grind < 0.5F);

    stage.world.level.remove(door);
    tell(stage, told, doorway);
    const auto sets_off = [&](const Body& body) { return dot(body.velocity, stage.along({1, 0})) > 1; };
    CHECK(stage.wait_until([&] { return std::ranges::any_of(stage.world.bodies, sets_off); }, 5) <= 0.5F);
    CHECK(stage.stragglers_after(5) == nobody);
    CHECK(stage.heard(EventKind::blocked).size() == stage.followers().size());
}

TEST_CASE("Followers do not count as arrived with a shut door between them and the leader", "[changes]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::file, Formation::wedge, Formation::line);
    const Told told = each_telling();
    CAPTURE(describe(formation), told);
    Stage stage(each_variant(), two_rooms(), {4, 2}, in_formation(formation));
    stage.line_up(3);
    stage.lead({{8.6F, 2}});
    REQUIRE(std::ranges::all_of(stage.followers(), [&](FollowerId id) { return stage.where(id).x < 7.7F; }));
    stage.put({doorway, {0.1F, 1}});
    tell(stage, told, doorway);
    stage.lead({{11, 2}});
    stage.rest(3);
    CHECK_FALSE(stage.squad.gathered());
    CHECK(stage.heard(EventKind::blocked).size() == 3U);
}

TEST_CASE("When a door shuts on a shortcut, the follower takes the long way", "[changes]") {
    const Told told = each_telling();
    // How far down the shortcut the follower is when the door shuts.
    const float progress = GENERATE(0.0F, 1.0F, 2.4F);
    CAPTURE(told, progress);
    // In the last, it is stopped on a branch whose next way is clear, but too near the door for its own casts.
    Stage stage(each_variant_and({.hand = Hand::mirrored, .hertz = 120, .nudge = {0.02862F, -0.01512F}}),
                Level("............/#.#########./#.#########./#.#########./#.#########./#.#########./............"),
                {1, 0});
    const FollowerId id = stage.spawn({1, 0});
    stage.body(id).held = true;
    stage.lead({{11, 0}, {11, 6}, {1, 6}});
    stage.rest(2);
    REQUIRE(stage.squad.state(id).distance < 8.0F);
    stage.body(id).held = false;
    REQUIRE(stage.wait_until([&] { return stage.where(id).y >= progress - 0.1F; }, 2) < 2.0F);
    stage.put({{1, 3}, {1, 0.1F}});
    tell(stage, told, {1, 3});
    CHECK(stage.stragglers_after(9) == nobody);
    CHECK(stage.where(id).y > 3.0F);
    CHECK(stage.quality().longest_grind < 0.5F);
}

TEST_CASE("Followers walk round a crate that lands on the trail", "[changes]") {
    const Told told = each_telling();
    const Vec2 crate = GENERATE(Vec2{8, 4}, Vec2{8.6F, 4.3F}, Vec2{4, 4});
    const int followers = GENERATE(1, 3);
    CAPTURE(told, crate.x, followers);
    Stage stage(each_variant(), Level(18, 9), {3, 4});
    stage.line_up(followers);
    for (const FollowerId id : stage.followers()) {
        stage.hold(id, 3);
    }
    stage.lead({{10, 4}});
    stage.put({crate});
    tell(stage, told, crate);
    stage.lead({{15, 4}});
    CHECK(stage.stragglers_after(6) == nobody);
    CHECK(stage.heard(EventKind::lost).empty());
    CHECK(stage.quality().longest_grind < 0.5F);
    const FollowerId first = stage.followers()[0];
    // In company it may share a way round that another found from further back.
    CHECK(stage.walked(first) < (followers == 1 ? 1.3F : 1.8F) * distance(stage.where(first), {2.1F, 4}));
}

TEST_CASE("A small follower passes a gap that a large one reports as blocked", "[changes]") {
    Stage stage(each_variant(), Level(18, 9), {6, 4});
    for (const float hand : {-1.0F, 1.0F}) {
        stage.put({{8, 4 + hand * 2.95F}, {1, 5}});
    }
    const FollowerId small = stage.spawn({5, 4});
    const FollowerId large = stage.spawn({4, 4}, {.radius = 0.6F});
    bool aimed_through = false;
    stage.watch = [&] { aimed_through = aimed_through || stage.cell_of(stage.squad.state(large).target).x > 8; };
    stage.lead({{8.5F, 4}});
    const float passed = stage.time();
    stage.lead({{12, 4}, {15, 7}});
    stage.rest(4);
    CHECK(stage.gap(small) < 2.0F);
    CHECK(stage.heard(EventKind::blocked, small).empty());
    const std::vector<Heard> reports = stage.heard(EventKind::blocked, large);
    REQUIRE(reports.size() == 1U);
    CHECK(reports[0].time - passed <= 2.0F);
    CHECK_FALSE(aimed_through);
    CHECK(stage.quality().longest_grind < 0.5F);
}

TEST_CASE("A large follower takes the long way where a small one takes a narrow shortcut", "[changes]") {
    // In the first it is led onto a branch, and in the second the leader stands where it does not fit.
    const Variant awkward =
        GENERATE(Variant{.nudge = {0.02628F, -0.01818F}},
                 Variant{.hand = Hand::mirrored, .degrees = 73, .hertz = 120, .nudge = {-0.01428F, -0.01722F}});
    Stage stage(each_variant_and(awkward), Level(16, 9), {3, 1});
    // A wall along y = 4 with a gap of 0.9 m at x = 3, and a wide way round its far end.
    stage.put({{1, 4}, {3.1F, 1}});
    stage.put({{7.45F, 4}, {8, 1}});
    const FollowerId small = stage.spawn({3, 1});
    const FollowerId large = stage.spawn({2, 1}, {.radius = 0.6F});
    const Route way = stage.route({{13.5F, 1}, {13.5F, 6}, {3, 6}, {3, 8}});
    stage.hold(small, way.duration() + 1);
    stage.hold(large, way.duration() + 1);
    stage.follow(way);
    CHECK(stage.stragglers_after(11) == nobody);
    CHECK(stage.walked(small) < 10.0F);
    CHECK(stage.walked(large) > 15.0F);
    CHECK(stage.quality().longest_grind < 0.5F);
}

TEST_CASE("Two hundred followers that are sealed in are each reported once, within the cast cap", "[changes]") {
    constexpr std::uint32_t count = 200;
    const Config config = in_formation(Formation::cluster, count);
    Level level(44, 21);
    for (int y = 0; y < level.height(); ++y) {
        level.paint(18, y, y == 10 ? sandbox::Cell::floor : sandbox::Cell::wall);
    }
    int allocations = 0;
    retinue::Allocator counting{.context = &allocations};
    counting.allocate = [](void* counter, std::size_t bytes) {
        ++*static_cast<int*>(counter);
        return retinue::Allocator{}.allocate(nullptr, bytes);
    };
    Stage stage(each_variant(), level, {9, 10}, config);
    stage.squad = retinue::Squad<Vec2>(config, counting);
    const int at_construction = allocations;
    REQUIRE(at_construction > 0);
    stage.muster(count);
    for (const FollowerId id : stage.followers()) {
        stage.hold(id, stage.route({{20, 10}}).duration());
    }
    stage.lead({{20, 10}});
    REQUIRE(std::ranges::all_of(stage.followers(), [&](FollowerId id) { return stage.where(id).x < 17.5F; }));
    stage.put({{18, 10}});
    stage.follow(roam(stage.world.level, stage.world.leader.position, 3, {.seconds = 60}));

    const auto reported_once = [&](EventKind kind) {
        return std::ranges::count_if(stage.followers(),
                                     [&](FollowerId id) { return stage.heard(kind, id).size() == 1; });
    };
    CHECK(static_cast<std::size_t>(reported_once(EventKind::blocked)) == stage.heard(EventKind::blocked).size());
    CHECK(reported_once(EventKind::lost) == count);
    CHECK(reported_once(EventKind::warp_requested) == count);
    CHECK(stage.quality().most_casts <= 8);
    CHECK(allocations == at_construction);
}

}  // namespace cases
