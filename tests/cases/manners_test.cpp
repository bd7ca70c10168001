// Followers among each other and round the leader, under the default settings.
#include "shapes.hpp"

namespace cases {
namespace {

/// Walls off x = `door.x`, but for a gap of 1.5 m round `door`.
void put_doorway(Stage& stage, Vec2 door) {
    const auto span = static_cast<float>(stage.world.level.height());
    for (const float hand : {-1.0F, 1.0F}) {
        stage.put({door + Vec2{0, hand * (0.75F + span / 2)}, {1, span}});
    }
}

/// How long the leader takes to get from the end of a dead end, 0.8 m wide and 5 m long, to 2 m beyond its mouth.
float time_out_of_dead_end(const Variant& variant, int followers, float seconds_inside) {
    Stage stage(variant, Level(15, 9), {5, 4});
    for (const float hand : {-1.0F, 1.0F}) {
        stage.put({{12, 4 + hand * 2.9F}, {5, 5}});
    }
    stage.world.contact = sandbox::Bodies::solid;
    stage.line_up(followers);
    REQUIRE(stage.walk_to(stage.at({14.1F, 4})));
    stage.rest(seconds_inside);
    for (const FollowerId id : stage.followers()) {
        REQUIRE(stage.gap(id) < 8.0F);
    }
    const float seconds = stage.walk_to(stage.at({7.5F, 4})).value_or(sandbox::unreachable);
    CHECK(stage.stragglers_after(4) == nobody);
    return seconds;
}

}  // namespace

TEST_CASE("A wedge gets through a doorway and takes its shape again", "[manners]") {
    using sandbox::Bodies;
    const auto [count, contact, allowed] = GENERATE(table<std::uint32_t, Bodies, float>(
        {{8, Bodies::ghostly, 6}, {8, Bodies::solid, 6}, {100, Bodies::ghostly, 30}, {100, Bodies::solid, 60}}));
    // Next to a wall that is turned off the axes, proved ground is too narrow for the whole width of the large wedge.
    const Variant variant = count > 8 ? each_square_variant() : each_variant();
    CAPTURE(count, contact);
    constexpr Vec2 door{40, 12};
    Stage stage(variant, Level(70, 25), {10, 12}, in_formation(Formation::wedge, count));
    put_doorway(stage, door);
    stage.muster(count);
    stage.lead({{30, 12}});
    stage.rest(8);
    const std::vector<Vec2> wedge = stage.shape();
    REQUIRE(width(wedge) >= 6.0F);

    stage.world.contact = contact;
    stage.lead({door});
    const float met = stage.time();
    float last_through = met;
    const auto all_through = [&] {
        return std::ranges::all_of(stage.followers(), [&](FollowerId id) { return stage.where(id).x > door.x + 0.5F; });
    };
    stage.watch = [&] { last_through = all_through() ? last_through : stage.time(); };
    stage.lead({{count > 8 ? 56.0F : 50.0F, 12}});
    stage.wait_until(all_through, allowed);
    CHECK(last_through - met <= allowed);
    stage.rest(last_through + 3 - stage.time());
    CHECK(mismatch(stage.shape(), wedge) < 0.5F);
}

TEST_CASE("A long queue goes on through a doorway after the leader has stopped", "[manners]") {
    constexpr std::uint32_t count = 200;
    static constexpr Vec2 door{22, 12};
    Stage stage(each_variant(), Level(50, 25), {10, 12}, in_formation(Formation::cluster, count));
    put_doorway(stage, door);
    stage.muster(count);
    stage.rest(3);
    stage.lead({{40, 12}});
    stage.rest(50);
    CHECK(std::ranges::count_if(stage.followers(), [&](FollowerId id) { return stage.where(id).x < door.x; }) == 0);
}

TEST_CASE("Nobody leaves a narrow walkway over a pit", "[manners]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::wedge, Formation::line, Formation::ring);
    CAPTURE(describe(formation));
    // In the last, a follower that backs away from the leader has to take the corner at speed.
    Stage stage(each_variant_and({.hand = Hand::mirrored, .degrees = 270, .nudge = {0.0157208F, -0.0170613F}}),
                Level(15, 9), {6, 2}, in_formation(formation));
    // A U that is 1.2 m wide, with its arms along y = 2 and y = 6, and its bend along x = 12.
    for (const sandbox::Block pit :
         {sandbox::Block{{7, 0.4F}, {16, 2}}, {{7, 7.6F}, {16, 2}}, {{13.6F, 4}, {2, 10}}, {{5.4F, 4}, {12, 2.8F}}}) {
        stage.put({pit.centre, pit.size, sandbox::Obstacle::pit});
    }
    stage.line_up(5);
    stage.lead({{12, 2}, {12, 6}, {2, 6}});
    CHECK(stage.stragglers_after(9) == nobody);
    stage.lead({{12, 6}, {12, 2}, {2, 2}});
    CHECK(stage.stragglers_after(9) == nobody);
    CHECK(stage.quality().fell == 0);
}

TEST_CASE("A follower whose slot passes over a pit keeps off it", "[manners]") {
    Stage stage(each_variant(), Level("....../..O..."), {1, 0});
    stage.set_slot(1, 1);
    const FollowerId id = stage.spawn({0, 1});
    stage.lead({{5, 0}});
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK_FALSE(stage.body(id).fallen);
    CHECK(distance(stage.where(id), {4, 1}) < 0.3F);
}

TEST_CASE("Solid followers let the leader out of a dead end", "[manners]") {
    const float seconds_inside = GENERATE(0.0F, 0.5F, 3.0F);
    CAPTURE(seconds_inside);
    const Variant variant = each_variant();
    CAPTURE(variant);
    const float alone = time_out_of_dead_end(variant, 0, seconds_inside);
    CHECK(time_out_of_dead_end(variant, 3, seconds_inside) <= 1.5F * alone);
}

TEST_CASE("A follower at the edge of its ground backs out for those that the leader is pushing", "[manners]") {
    const Variant variant{.hand = Hand::mirrored, .degrees = 270, .nudge = {0.0157208F, -0.0170613F}};
    CHECK(time_out_of_dead_end(variant, 3, 0.5F) <= 1.5F * time_out_of_dead_end(variant, 0, 0.5F));
}

TEST_CASE("Whenever a running leader stops dead, its followers stop short of it", "[manners][property]") {
    sandbox::Random random(each_seed(40));
    Stage stage(variants().front(), Level(60, 21), {10, 10});
    stage.muster(1U + static_cast<unsigned>(random.below(6)));
    stage.lead({{30, 10}});
    stage.meter = {};
    // The distance decides where between two of a follower's decisions the stop falls.
    stage.lead({{random.between(36, 40), 10}});
    stage.rest(3);
    CHECK(stage.quality().closest_to_leader >= 1.0F);
}

TEST_CASE("A follower whose slot is beyond a standing leader goes round it", "[manners]") {
    const float aside = GENERATE(0.0F, 0.3F, -0.5F);
    CAPTURE(aside);
    Stage stage(each_variant(), Level(30, 15), {10, 7});
    stage.set_slot(3, aside);
    const FollowerId id = stage.spawn({7, 7});
    stage.lead({{16, 7}});
    stage.rest(3);
    stage.meter = {};
    stage.set_slot(-2, 0);
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(distance(stage.where(id), {18, 7}) < 0.2F);
    CHECK(stage.quality().closest_to_leader >= 0.6F);
}

TEST_CASE("When the leader turns about, followers keep clear of it and keep to their sides", "[manners]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::wedge);
    const float pause = GENERATE(0.0F, 2.0F);
    CAPTURE(describe(formation), pause);
    Stage stage(each_variant(), Level(60, 21), {10, 10}, in_formation(formation));
    stage.muster(12);
    stage.lead({{45, 10}});
    stage.rest(pause);
    const std::vector<Vec2> before = stage.shape();
    stage.meter = {};
    float deepest_crossing = 0;
    stage.watch = [&] {
        const std::vector<Vec2> now = stage.shape();
        for (std::size_t i = 0; i < now.size(); ++i) {
            // Whoever was in the leader's lane had no side to keep.
            if (std::abs(before[i].y) > 0.6F) {
                deepest_crossing = std::max(deepest_crossing, before[i].y > 0 ? -now[i].y : now[i].y);
            }
        }
    };
    stage.lead({{25, 10}});
    CHECK(stage.stragglers_after(6) == nobody);
    CHECK(stage.quality().closest_to_leader >= 0.6F);
    // The nearest slot on the far side of a wedge is 0.77 m out.
    CHECK(deepest_crossing < 0.75F);
}

TEST_CASE("Followers that spawn on one point spread out and settle", "[manners]") {
    const Vec2 point = GENERATE(Vec2{10, 10}, Vec2{8, 10}, Vec2{7, 13});
    CAPTURE(point.x, point.y);
    Stage stage(each_variant(), Level(21, 21), {10, 10}, in_formation(Formation::cluster, 20));
    for (int i = 0; i < 20; ++i) {
        stage.spawn(point);
    }
    stage.rest(4);
    CHECK(stage.tightest() >= 0.55F);
    CHECK(stage.stragglers_after(0) == nobody);
}

TEST_CASE("With separation off, followers neither part nor make way", "[manners]") {
    const retinue::Separation separation = GENERATE(retinue::Separation::on, retinue::Separation::off);
    CAPTURE(separation);
    Config config;
    config.separation = separation;
    Stage stage(each_variant(), Level(30, 11), {10, 5}, config);
    const std::vector<retinue::Offset<float>> one_place(2, {2, 0});
    REQUIRE(stage.squad.set_formation(one_place) == Result::ok);
    stage.line_up(2);
    stage.lead({{20, 5}});
    stage.rest(3);
    CHECK((stage.tightest() < 0.15F) == (separation == retinue::Separation::off));
    bool made_way = false;
    stage.watch = [&] {
        for (const FollowerId id : stage.followers()) {
            made_way = made_way || stage.squad.state(id).reason == retinue::Reason::making_way;
        }
    };
    stage.lead({{10, 5}});
    CHECK(made_way == (separation == retinue::Separation::on));
}

TEST_CASE("A throng that walks across open ground does not press on itself", "[manners]") {
    Stage stage({}, Level(140, 140), {40, 40}, in_formation(Formation::cluster, 1000));
    stage.muster(1000);
    stage.lead({{70, 40}});
    stage.meter = {};
    stage.lead({{90, 50}, {80, 75}});
    CHECK(stage.quality().overlap < 0.008F);
}

TEST_CASE("A companion that is shut in behind the others leaves its place to one of them", "[manners]") {
    Stage stage(each_variant(), Level(30, 21), {15, 10}, in_formation(Formation::companion));
    stage.spawn({12.9F, 9.3F});
    for (const Vec2 place : {Vec2{13.6F, 9.4F}, Vec2{13.8F, 8.7F}, Vec2{13.1F, 9.9F}, Vec2{13.2F, 8.5F}}) {
        stage.spawn(place);
    }
    CHECK(stage.stragglers_after(3) == nobody);
    const auto abreast = [](Vec2 place) { return std::abs(place.x) < 0.3F && std::abs(place.y) < 1.4F; };
    CHECK(std::ranges::any_of(stage.shape(), abreast));
}

}  // namespace cases
