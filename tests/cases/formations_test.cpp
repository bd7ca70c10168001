// Formations in motion. With the default radius, slots are 0.9 m apart and begin about 1.35 m from the leader.
#include <set>

#include "shapes.hpp"

namespace cases {
namespace {

constexpr float tolerance = 0.2F;

Formation each_fixed_shape() {
    return GENERATE(Formation::file, Formation::column, Formation::line, Formation::wedge, Formation::ring);
}

/// Where four followers stand round a leader that has walked along +x.
std::vector<Vec2> four_in(Formation formation) {
    switch (formation) {
        case Formation::file: return {{-1.35F, 0}, {-2.25F, 0}, {-3.15F, 0}, {-4.05F, 0}};
        case Formation::column: return {{-1.35F, 0.45F}, {-1.35F, -0.45F}, {-2.25F, 0.45F}, {-2.25F, -0.45F}};
        case Formation::line: return {{0, 1.15F}, {0, -1.15F}, {0, 2.05F}, {0, -2.05F}};
        default: return {{-1.08F, 0.77F}, {-1.08F, -0.77F}, {-1.8F, 1.53F}, {-1.8F, -1.53F}};
    }
}

/// How far four followers are from `formation`. A ring may be turned by any angle.
float error_from(Formation formation, const std::vector<Vec2>& shape, Vec2 forward = {1, 0}) {
    const Vec2 spoke = direction(shape[0]) * 1.35F;
    std::vector<Vec2> wanted{spoke, spoke * -1, {spoke.y, -spoke.x}, {-spoke.y, spoke.x}};
    if (formation != Formation::ring) {
        std::ranges::transform(four_in(formation), wanted.begin(), [&](Vec2 place) { return rotated(place, forward); });
    }
    return mismatch(shape, wanted);
}

std::set<int> slots_in_use(const Stage& stage) {
    std::set<int> slots;
    for (const FollowerId id : stage.followers()) {
        slots.insert(static_cast<int>(stage.squad.state(id).slot));
    }
    return slots;
}

}  // namespace

TEST_CASE("Each formation takes its shape, and takes it again round a corner", "[formations]") {
    const Formation formation = each_fixed_shape();
    CAPTURE(describe(formation));
    Stage stage(each_variant(), Level(36, 36), {6, 6}, in_formation(formation));
    stage.muster(4);
    stage.lead({{24, 6}});
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(error_from(formation, stage.shape()) < tolerance);
    stage.lead({{28, 6}, {28, 28}});
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(error_from(formation, stage.shape(), {0, 1}) < tolerance);
}

TEST_CASE("Each formation holds its shape on the move", "[formations]") {
    const Formation formation = each_fixed_shape();
    CAPTURE(describe(formation));
    Stage stage(each_variant(), Level(70, 13), {6, 6}, in_formation(formation));
    stage.muster(4);
    stage.lead({{40, 6}});
    const std::vector<Vec2> shape = stage.shape();
    CHECK(std::abs(width(shape) - width(four_in(formation))) < (formation == Formation::ring ? 1.2F : 2 * tolerance));
    float drift = 0;
    stage.watch = [&] { drift = std::max(drift, mismatch(stage.shape(), shape)); };
    stage.lead({{60, 6}});
    CHECK(drift < 1.5F * tolerance);
}

TEST_CASE("A cluster gathers behind the leader, wider than a queue", "[formations]") {
    Stage stage(each_variant(), Level(50, 17), {12, 8});
    stage.line_up(10);
    stage.lead({{44, 8}});
    CHECK(stage.stragglers_after(6) == nobody);
    CHECK(width(stage.shape()) > 1.5F);
    CHECK(stage.tightest() >= 0.55F);
    for (const Vec2 offset : stage.shape()) {
        CHECK(offset.x < 0.0F);
        CHECK(length(offset) > 1.0F);
        CHECK(length(offset) < 4.0F);
    }
}

TEST_CASE("A companion walks at the leader's side, and stays on that side", "[formations]") {
    Stage stage(each_variant(), Level(40, 13), {6, 6}, in_formation(Formation::companion));
    stage.spawn({5, GENERATE(5.0F, 7.0F)});
    stage.lead({{24, 6}});
    const std::vector<Vec2> beside{{0, std::copysign(1.15F, stage.shape()[0].y)}};
    CHECK(mismatch(stage.shape(), beside) < 1.5F * tolerance);
    stage.lead({{34, 6}});
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(mismatch(stage.shape(), beside) < tolerance);
}

TEST_CASE("Followers take the game's own offsets, even ahead of the leader", "[formations]") {
    Stage stage(each_variant(), Level(40, 13), {6, 6});
    const std::vector<retinue::Offset<float>> offsets{{-1.5F, 1.5F}, {-1.5F, -1.5F}, {3, 0}};
    REQUIRE(stage.squad.set_formation(offsets) == Result::ok);
    stage.muster(3);
    stage.lead({{30, 6}});
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(mismatch(stage.shape(), {{1.5F, 1.5F}, {1.5F, -1.5F}, {-3, 0}}) < tolerance);
}

TEST_CASE("A column bends round a corner that it is half way round", "[formations]") {
    Stage stage(each_variant(), Level(30, 20), {8, 6}, in_formation(Formation::column));
    stage.muster(12);
    stage.lead({{24, 6}, {24, 9}});
    CHECK(stage.stragglers_after(4) == nobody);
    for (const FollowerId id : stage.followers()) {
        CHECK(stray(stage.where(id), {{8, 6}, {24, 6}, {24, 9}}) < 0.9F);
    }
    CHECK(std::ranges::count_if(stage.shape(), [](Vec2 offset) { return offset.x < -1.2F; }) >= 2);
}

TEST_CASE("Each formation narrows for a corridor and opens out after it", "[formations]") {
    const Formation formation = each_fixed_shape();
    CAPTURE(describe(formation));
    Stage stage(each_variant(), Level(50, 13), {6, 6}, in_formation(formation));
    for (const float hand : {-1.0F, 1.0F}) {
        stage.put({{24, 6 + hand * 3.75F}, {12, 6}});
    }
    stage.muster(4);
    stage.lead({{28, 6}});
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(stage.tightest() >= 0.5F);
    stage.lead({{44, 6}});
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(error_from(formation, stage.shape()) < tolerance);
    CHECK(stage.quality().longest_grind < 0.5F);
}

TEST_CASE("The formation changes at run time, on the move or at rest", "[formations]") {
    const bool moving = GENERATE(false, true);
    Stage stage(each_variant(), Level(130, 13), {6, 6});
    stage.muster(4);
    float x = 20;
    stage.lead({{x, 6}});
    for (const Formation formation :
         {Formation::line, Formation::file, Formation::ring, Formation::wedge, Formation::column}) {
        CAPTURE(moving, describe(formation));
        REQUIRE(stage.squad.set_formation(formation) == Result::ok);
        x += moving ? 20 : 0;
        stage.lead({{x, 6}});
        CHECK(stage.stragglers_after(3) == nobody);
        CHECK(error_from(formation, stage.shape()) < tolerance);
    }
}

TEST_CASE("Slots close up when a follower leaves", "[formations]") {
    const Formation formation = each_fixed_shape();
    const std::size_t leaver = GENERATE(0U, 2U);
    CAPTURE(describe(formation), leaver);
    Stage stage(each_variant(), Level(30, 13), {8, 6}, in_formation(formation));
    stage.line_up(5);
    stage.lead({{22, 6}});
    stage.rest(4);
    REQUIRE(stage.remove(stage.followers()[leaver]) == Result::ok);
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(slots_in_use(stage) == std::set{0, 1, 2, 3});
    CHECK(error_from(formation, stage.shape()) < tolerance);
}

TEST_CASE("A pinned follower keeps its slot through turns, delays and departures", "[formations]") {
    Stage stage(each_variant(), Level(50, 13), {10, 6}, in_formation(Formation::file));
    stage.line_up(5);
    const FollowerId last = stage.followers().back();
    REQUIRE(stage.squad.pin(last, retinue::SlotIndex{0}) == Result::ok);
    bool kept = true;
    stage.watch = [&] { kept = kept && stage.squad.state(last).slot == retinue::SlotIndex{0}; };
    stage.hold(last, 1);
    stage.lead({{30, 6}, {10, 6}});
    REQUIRE(stage.remove(stage.followers()[1]) == Result::ok);
    stage.lead({{44, 6}});
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(kept);
    CHECK(distance(stage.shape().back(), {-1.35F, 0}) < tolerance);
    CHECK(error_from(Formation::file, stage.shape()) < tolerance);
}

TEST_CASE("Rigid slots swing round with the leader's facing", "[formations]") {
    Config config = in_formation(Formation::wedge);
    config.placement = retinue::Placement::rigid;
    Stage stage(each_variant(), Level(30, 13), {8, 6}, config);
    stage.muster(4);
    stage.lead({{20, 6}});
    for (const Vec2 forward : {Vec2{1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        CAPTURE(forward.x, forward.y);
        stage.world.leader.forward = stage.along(forward);
        CHECK(stage.stragglers_after(3) == nobody);
        CHECK(error_from(Formation::wedge, stage.shape(), forward) < tolerance);
    }
}

TEST_CASE("Ground is measured once for everyone, so ten times the followers add few casts", "[formations]") {
    const auto casts_per_tick = [](std::uint32_t count) {
        // Every squad gets the same wide shape, and a cap so high that it hides nothing.
        Config config = in_formation(Formation::line, count);
        config.casts_per_update = 1000;
        Stage stage({}, Level(120, 31), {20, 15}, config);
        stage.muster(count);
        stage.lead({{50, 15}});
        stage.meter = {};
        stage.lead({{110, 15}});
        CHECK(stage.stragglers_after(8) == nobody);
        return stage.quality().mean_casts;
    };
    const float few = casts_per_tick(16);
    CHECK(few > 0.0F);
    // What is added are the rechecks along a longer stretch of trail.
    CHECK(casts_per_tick(160) < 3 * few);
}

}  // namespace cases
