#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sandbox/svg.hpp>

using namespace sandbox;
using Catch::Matchers::ContainsSubstring;

namespace {

Scene hairpin_scene() {
    Scene scene(Level("......../......../######../......../..OO...."), {{1, 0.5F}});
    scene.muster(3);
    return scene;
}

Route hairpin_route() { return Route({{1, 0.5F}, {6.5F, 0.5F}, {6.5F, 3}, {1, 3}}); }

}  // namespace

TEST_CASE("A scene gives the same score as its squad does through a steering function", "[sandbox]") {
    Scene scene = hairpin_scene();
    Scene driven = scene;
    scene.follow(hairpin_route());
    const Quality direct = scene.quality();
    const Quality plugged = escort(driven.world, hairpin_route(), 0, [&](World& world, float dt) {
        for (const retinue::FollowerId id : driven.followers()) {
            driven.squad.set_position(id, driven.body(id).position);
        }
        const retinue::UpdateReport report = driven.squad.update(
            dt, world.leader.position, world.leader.forward,
            [&](Vec2 from, Vec2 to, float radius) { return world.level.can_walk(from, to, radius); });
        for (const retinue::FollowerId id : driven.followers()) {
            driven.body(id).wanted = driven.squad.velocity(id);
        }
        return static_cast<int>(report.casts);
    });
    CHECK(direct.mean_casts > 0);
    CHECK(std::abs(plugged.gap - direct.gap) < 0.1F);
}

TEST_CASE("A scene holds deferred answers back for as long as it is told", "[sandbox]") {
    Scene prompt = hairpin_scene();
    Scene starved = prompt;
    prompt.cast_delay = 2;
    starved.cast_delay = 100'000;
    for (Scene* scene : {&prompt, &starved}) {
        scene->follow(hairpin_route());
        scene->rest(5);
    }
    CHECK(prompt.quality().lost == 0);
    CHECK(starved.quality().lost == 3);
}

TEST_CASE("A scene keeps bodies and handles together", "[sandbox]") {
    retinue::Config<float> config;
    config.max_followers = 2;
    Scene scene(Level("...."), {}, config);
    const retinue::FollowerId first = scene.add({1, 0});
    const retinue::FollowerId second = scene.add({2, 0}, {.radius = 0.4F});
    CHECK(scene.add({3, 0}).result() == retinue::Result::squad_full);
    CHECK(scene.remove(first) == retinue::Result::ok);
    CHECK(scene.world.bodies.size() == 1);
    CHECK(scene.body(second).radius == 0.4F);
    CHECK_THROWS_WITH(scene.body(first), ContainsSubstring("not in the scene"));
    config.radius = -1;
    CHECK_THROWS_WITH(Scene(Level("."), {}, config), ContainsSubstring("radius"));
}

TEST_CASE("A scene's leader can be blocked by a solid follower", "[sandbox]") {
    Scene scene(Level("......"), {});
    scene.body(scene.add({3, 0})).held = true;
    scene.world.contact = Bodies::solid;
    CHECK(scene.walk_to({1, 0}).has_value());
    CHECK_FALSE(scene.walk_to({5, 0}, leader_speed, 3).has_value());
}

TEST_CASE("A caption stays text in a picture", "[sandbox]") {
    CHECK_THAT(still(hairpin_scene(), "</text>&\x01\xFF\xC0\x80\xEF\xBF\xBF caf\xC3\xA9"),
               ContainsSubstring(">&#60;/text&#62;&#38;??????? caf\xC3\xA9</text>"));
}

TEST_CASE("A replay shows doors and followers only while they are there", "[sandbox]") {
    Scene scene(Level("......"), {});
    Replay replay;
    scene.after_step = [&](const Scene& now) { replay.record(now); };
    scene.rest(0.55F);
    const BlockId door = scene.world.level.add({{4, 0}});
    const retinue::FollowerId visitor = scene.add({2, 0});
    scene.rest(0.6F);
    scene.world.level.remove(door);
    scene.remove(visitor);
    scene.rest(0.8F);
    const std::string text = replay.document("");
    // Twenty frames, of which the door and the visitor are in the seventh to the twelfth.
    CHECK_THAT(text, ContainsSubstring("'opacity' calcMode='discrete' values='0;1;0' keyTimes='0;0.3;0.6'"));
    CHECK_THAT(text, ContainsSubstring("'r' calcMode='discrete' values='0;6;0' keyTimes='0;0.3;0.6'"));
}
