#include <algorithm>
#include <map>
#include <retinue/debug_draw.hpp>
#include <string_view>
#include <vector>

#include "scenes.hpp"

using namespace retinue;
using namespace sandbox;
using namespace testing;

namespace {

struct Drawing {
    using Line = std::pair<Vec2, Vec2>;

    explicit Drawing(const FlatSquad& squad) { draw(squad, *this); }

    void line(Vec2 from, Vec2 to, Ink ink) { lines[ink].emplace_back(from, to); }
    void point(Vec2 at, float /*radius*/, Ink ink) { points[ink].push_back(at); }
    void label(Vec2 /*at*/, const char* text, Ink /*ink*/) { labels.emplace_back(text); }

    std::map<Ink, std::vector<Line>> lines;
    std::map<Ink, std::vector<Vec2>> points;
    std::vector<std::string_view> labels;
};

}  // namespace

TEST_CASE("The drawing shows the trail, and each follower with its mode, target and reason", "[squad][draw]") {
    Scene scene = open_scene(3);
    scene.follow({{10, 10}, {20, 10}});
    scene.remove(scene.followers()[0]);
    const FollowerId waiting = scene.followers()[0];
    scene.squad.wait(waiting);
    scene.follow({{20, 10}, {25, 10}, {25, 15}, {20, 15}});
    scene.rest(3);

    Drawing drawing(scene.squad);
    const FollowerState<Vec2> other = scene.squad.state(scene.followers()[1]);
    CHECK(drawing.points[Ink::leader] == std::vector{Vec2{20, 15}});
    CHECK(drawing.points[Ink::follower_waiting] == std::vector{scene.squad.state(waiting).position});
    CHECK(drawing.points[Ink::follower_slot] == std::vector{other.position});
    CHECK(drawing.points[Ink::slot].at(1) == other.slot_position);
    CHECK(drawing.lines[Ink::target].at(1) == Drawing::Line{other.position, other.target});
    CHECK(drawing.labels == std::vector<std::string_view>{describe(Reason::ordered), describe(other.reason)});
    CHECK(drawing.points[Ink::footprint].size() == scene.squad.trail().size());
    CHECK(drawing.lines[Ink::trail].size() == scene.squad.trail().size() - 1);
    CHECK_FALSE(drawing.lines[Ink::shortcut].empty());
}

TEST_CASE("The drawing shows exactly the last update's casts, and only ground that can be walked", "[squad][draw]") {
    auto [scene, route] = tour(1, 4);
    for (int ticks = 0; ticks < 120; ++ticks) {
        scene.world.leader = route.at(static_cast<float>(ticks) * tick);
        std::map<Ink, std::vector<Drawing::Line>> casts;
        step(scene, [&, &level = scene.world.level](Vec2 from, Vec2 to, float radius) {
            const bool clear = level.can_walk(from, to, radius);
            casts[clear ? Ink::cast_clear : Ink::cast_blocked].emplace_back(from, to);
            return clear;
        });
        Drawing drawing(scene.squad);
        for (const Ink ink : {Ink::cast_clear, Ink::cast_blocked, Ink::cast_pending}) {
            REQUIRE(drawing.lines[ink] == casts[ink]);
        }
    }
    Drawing drawing(scene.squad);
    CHECK_FALSE(drawing.lines[Ink::ground].empty());
    for (const auto& [from, to] : drawing.lines[Ink::ground]) {
        CHECK(scene.world.level.can_walk(from, to, 0.9F * body_radius));
    }
}

TEST_CASE("The drawing is in world coordinates, and shows deferred casts as pending", "[squad][draw]") {
    Scene scene = open_scene(1);
    const std::uint32_t casts = step(scene).casts;
    scene.squad.shift_origin({100, -4});
    Drawing drawing(scene.squad);
    REQUIRE(casts > 0);
    CHECK(drawing.lines[Ink::cast_pending].size() == casts);
    CHECK(drawing.lines[Ink::cast_pending].at(0).first == scene.squad.request(0)->from);
    CHECK(drawing.points[Ink::leader] == std::vector{Vec2{110, 6}});
    CHECK(drawing.points[Ink::footprint] == std::vector{Vec2{110, 6}});
}

TEST_CASE("A squad that is new, or was moved from, draws nothing", "[squad][draw]") {
    Scene scene = open_scene(1);
    scene.rest(1);
    const FlatSquad moved = std::move(scene.squad);
    CHECK(Drawing(scene.squad).points.empty());
    CHECK(Drawing(FlatSquad()).points.empty());
    CHECK_FALSE(Drawing(moved).points.empty());
}
