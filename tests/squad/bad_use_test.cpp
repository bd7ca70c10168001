// Every way to misuse a squad gets a named result, and costs nothing else.
#include <array>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <set>
#include <string_view>

#include "heap.hpp"
#include "scenes.hpp"

using namespace retinue;
using namespace sandbox;
using namespace testing;

namespace {

constexpr std::array one_point{Vec2{1, 1}};

void check_follower_refused(FlatSquad& squad, FollowerId id, Result expected) {
    FlatSquad other;
    CHECK_FALSE(squad.contains(id));
    CHECK(squad.velocity(id) == Vec2{});
    CHECK(squad.facing(id) == Vec2{});
    for (const Result result :
         {squad.remove(id), squad.transfer(id, other).result(), squad.set_max_speed(id, 3), squad.pin(id, SlotIndex{0}),
          squad.unpin(id), squad.wait(id), squad.resume(id), squad.set_position(id, {}),
          squad.set_contact(id, Contact::touching), squad.state(id).result, squad.finish_link(id),
          squad.refuse_rescue(id), squad.request_rescue(id), squad.give_path(id, one_point)}) {
        CHECK(result == expected);
    }
}

void check_unusable(FlatSquad& squad, Result expected) {
    std::array<Event<Vec2>, 1> events{};
    check_follower_refused(squad, {0, 1}, expected);
    for (const Result result :
         {squad.add({}).result(), update(squad, tick, {}).result, squad.set_casts_per_update(1),
          squad.set_formation(Formation::line), squad.set_formation(std::array{Offset<float>{}}),
          squad.answer(CastId{1U << 16U}, Verdict::clear), squad.take_events(events).result,
          squad.begin_link(LinkTag::jump), squad.end_link(), squad.leader_teleported(), squad.change_leader(),
          squad.invalidate({}, 1), squad.shift_origin({}), squad.carry({}), squad.carry({}, {}, {1, 0}, {0, 1})}) {
        CHECK(result == expected);
    }
    CHECK(squad.size() == 0);
    CHECK(squad.trail().oldest() == nullptr);
    CHECK_FALSE(squad.request(0));
    CHECK_FALSE(squad.next_event());
}

/// Four followers, in the middle of a walk.
Scene walking_scene(const Config<float>& config = {}) {
    Scene scene = open_scene(4, config);
    scene.follow({{10, 10}, {15, 10}});
    return scene;
}

/// Checks that `misuse` leaves no trace in what the followers go on to do.
void check_harmless(const std::function<void(FlatSquad&, FollowerId)>& misuse) {
    Scene scene = walking_scene();
    Scene untouched = scene;
    misuse(scene.squad, scene.followers()[0]);
    for (Scene* each : {&scene, &untouched}) {
        each->follow({{15, 10}, {18, 14}});
    }
    CHECK(identical(scene, untouched));
}

}  // namespace

TEST_CASE("A squad with an invalid config names the field and refuses every call", "[squad]") {
    Config<float> config;
    config.radius = not_a_number;
    FlatSquad squad(config);
    CHECK(squad.config_error().field == std::string_view("radius"));
    CHECK(squad.configure({}));
    check_unusable(squad, Result::invalid_config);
}

TEST_CASE("Whichever allocation fails, a squad says so and gives the rest back", "[squad]") {
    Config<float> config;
    config.max_followers = 40;
    Arena counter;
    const FlatSquad original(config, counter.allocator());
    const std::size_t blocks = counter.requests;
    REQUIRE(blocks > 0);
    for (std::size_t failing = 0; failing < blocks; ++failing) {
        Arena arena{.failing_request = failing};
        {
            FlatSquad squad(config, arena.allocator());
            check_unusable(squad, Result::out_of_memory);
            FlatSquad copy = squad;
            check_unusable(copy, Result::out_of_memory);
            squad = original;
            CHECK(squad.add({}));
        }
        CHECK(arena.bytes_held == 0);
    }
}

TEST_CASE("A copy that runs out of memory says so, and the original carries on", "[squad]") {
    Arena arena;
    FlatSquad squad({}, arena.allocator());
    const std::size_t blocks = arena.requests;
    const FollowerId id = squad.add({4, 0});
    for (std::size_t failing = 0; failing < blocks; ++failing) {
        REQUIRE(update(squad, tick, {}).result == Result::ok);
        arena.failing_request = arena.requests + failing;
        FlatSquad copy = squad;
        check_unusable(copy, Result::out_of_memory);
    }
    CHECK(squad.contains(id));
}

TEST_CASE("A squad that was moved from refuses every call until it is assigned to", "[squad]") {
    Scene scene = walking_scene();
    while (scene.step(tick).casts == 0) {
        scene.world.leader.position.x += 0.05F;
    }
    FlatSquad moved = std::move(scene.squad);
    CHECK(moved.size() == 4);
    check_unusable(scene.squad, Result::out_of_memory);
    scene.squad = std::move(moved);
    check_unusable(moved, Result::out_of_memory);  // NOLINT(bugprone-use-after-move): that is what is tested.
    CHECK(scene.step(tick).result == Result::ok);
}

TEST_CASE("A stale handle is refused by every call, even once its place is reused", "[squad]") {
    Scene scene = walking_scene();
    const FollowerId stale = scene.followers()[GENERATE(0U, 3U)];
    CHECK(scene.remove(stale) == Result::ok);
    check_follower_refused(scene.squad, stale, Result::stale_handle);
    const FollowerId heir = scene.add({14, 11});
    CHECK(heir.index() == stale.index());
    check_follower_refused(scene.squad, stale, Result::stale_handle);
    CHECK(scene.squad.contains(heir));
}

TEST_CASE("A handle that was never given out is refused", "[squad]") {
    check_harmless([](FlatSquad& squad, FollowerId) {
        for (const FollowerId id : {FollowerId(), FollowerId(Result::squad_full), FollowerId(4, 1), FollowerId(999, 1),
                                    FollowerId(0, 0), FollowerId(0, 3)}) {
            CAPTURE(id.index(), id.generation());
            check_follower_refused(squad, id, Result::stale_handle);
        }
    });
}

TEST_CASE("A full squad refuses a follower, and a refused transfer leaves it where it was", "[squad]") {
    Config<float> config;
    config.max_followers = 1;
    FlatSquad full(config);
    const FollowerId first = full.add({});
    CHECK(full.add({}).result() == Result::squad_full);
    check_harmless([&](FlatSquad& squad, FollowerId id) {
        CHECK(squad.transfer(id, full).result() == Result::squad_full);
        CHECK(squad.transfer(id, squad) == id);
    });
    full.remove(first);
    CHECK(full.add({}));
}

TEST_CASE("Numbers that are not finite are refused by name", "[squad]") {
    const float bad = GENERATE(not_a_number, infinity, -infinity, 1e30F);
    check_harmless([&](FlatSquad& squad, FollowerId id) {
        const Vec2 nowhere{1, bad};
        for (const Result result :
             {squad.add(nowhere).result(), squad.invalidate(nowhere, 1), squad.shift_origin(nowhere),
              squad.carry(nowhere), squad.carry({1, 0}, nowhere, {1, 0}, {0, 1}),
              squad.give_path(id, std::array{Vec2{}, nowhere, Vec2{}})}) {
            CHECK(result == Result::bad_position);
        }
        for (const Result result :
             {squad.add({}, {.radius = bad}).result(), squad.add({}, {.max_speed = bad}).result(),
              squad.set_max_speed(id, bad), squad.invalidate({}, bad), squad.carry({1, 0}, {}, nowhere, {0, 1}),
              squad.set_formation(std::array{Offset<float>{1, bad}})}) {
            CHECK(result == Result::bad_value);
        }
    });
}

TEST_CASE("Orders that make no sense are refused by name", "[squad]") {
    check_harmless([](FlatSquad& squad, FollowerId id) {
        CHECK(squad.set_max_speed(id, 0) == Result::bad_value);
        CHECK(squad.invalidate({}, -1) == Result::bad_value);
        CHECK(squad.set_casts_per_update(cast_limit + 1) == Result::bad_value);
        CHECK(squad.set_formation(static_cast<Formation>(99)) == Result::bad_value);
        CHECK(squad.set_formation(std::array<Offset<float>, 17>{}) == Result::too_many_offsets);
        CHECK(squad.pin(id, SlotIndex{16}) == Result::no_such_slot);
        CHECK(squad.end_link() == Result::link_not_begun);
        CHECK(squad.finish_link(id) == Result::link_not_begun);
        CHECK(squad.refuse_rescue(id) == Result::no_rescue_offered);
        CHECK(squad.give_path(id, {}) == Result::empty_path);
        CHECK(squad.give_path(id, std::vector<Vec2>(161)) == Result::path_too_long);
        CHECK(squad.answer(CastId{}, Verdict::clear) == Result::unknown_cast);
        CHECK(squad.answer(CastId{~std::uint64_t{0}}, Verdict::blocked) == Result::unknown_cast);
    });

    FlatSquad squad;
    const FollowerId id = squad.add({});
    CHECK(squad.begin_link(LinkTag::jump) == Result::no_leader_yet);
    CHECK(squad.give_path(id, one_point) == Result::no_leader_yet);
    update(squad, tick, {});
    CHECK(squad.begin_link(LinkTag::jump) == Result::ok);
    CHECK(squad.begin_link(LinkTag::jump) == Result::link_already_begun);
    CHECK(squad.pin(id, SlotIndex{5}) == Result::ok);
    CHECK(squad.pin(squad.add({}), SlotIndex{5}) == Result::slot_taken);
}

TEST_CASE("Settings that are invalid or fixed cannot be changed at run time", "[squad]") {
    check_harmless([](FlatSquad& squad, FollowerId) {
        const auto refused = [&](auto Config<float>::* field, auto value) {
            Config<float> config;
            config.formation = Formation::ring;
            config.*field = value;
            return std::string_view(squad.configure(config).field);
        };
        CHECK(refused(&Config<float>::max_speed, 0.0F) == "max_speed");
        CHECK(refused(&Config<float>::max_followers, 17U) == "max_followers");
        CHECK(refused(&Config<float>::max_footprints, 50U) == "max_footprints");
        CHECK(refused(&Config<float>::up, Axis::z) == "up");
    });
}

TEST_CASE("An update with a zero, negative or NaN dt advances nothing", "[squad]") {
    check_harmless([](FlatSquad& squad, FollowerId id) {
        const Vec2 before = squad.velocity(id);
        CHECK(update(squad, 0, {{30, 30}}).result == Result::zero_dt);
        CHECK(update(squad, -tick, {{30, 30}}).result == Result::negative_dt);
        CHECK(update(squad, -infinity, {{30, 30}}).result == Result::negative_dt);
        CHECK(update(squad, not_a_number, {{30, 30}}).result == Result::nan_dt);
        CHECK_FALSE(squad.request(0));
        CHECK(squad.velocity(id) == before);
    });
}

TEST_CASE("After a huge dt or a bad leader, velocities are sane and the next tick carries on", "[squad]") {
    struct Bad {
        float dt;
        Pose leader;
        Result result;
    };
    const Bad bad =
        GENERATE(Bad{3, {{15, 10}}, Result::huge_dt}, Bad{infinity, {{15, 10}}, Result::huge_dt},
                 Bad{tick, {{not_a_number, 10}}, Result::bad_position},
                 Bad{tick, {{15, -infinity}}, Result::bad_position}, Bad{tick, {{15, 10}, {}}, Result::zero_forward},
                 Bad{tick, {{15, 10}, {not_a_number, 1}}, Result::zero_forward});
    const Config<float> config = GENERATE(Config<float>{}, Config<float>::classic());
    Scene scene = GENERATE(true, false) ? walking_scene(config) : open_scene(4, config);
    CHECK(update(scene.squad, bad.dt, bad.leader, walls_of(scene)).result == bad.result);
    for (const FollowerId id : scene.followers()) {
        CHECK(length(scene.squad.velocity(id)) <= 1.001F * config.max_speed);
    }
    scene.follow({{15, 10}, {25, 15}});
    scene.rest(3);
    CHECK(farthest(scene) < 3.5F);
}

TEST_CASE("A follower with a bad position stops, harms no other, and carries on afterwards", "[squad]") {
    Scene scene = walking_scene(GENERATE(Config<float>{}, Config<float>::classic()));
    const FollowerId victim = scene.followers()[1];
    const float bad = GENERATE(not_a_number, infinity);
    float fastest = 0;
    for (int ticks = 0; ticks < 180; ++ticks) {
        scene.world.leader.position.x += leader_speed * tick;
        for (const FollowerId id : scene.followers()) {
            const Result result = scene.squad.set_position(id, id == victim ? Vec2{bad, 0} : scene.body(id).position);
            REQUIRE(result == (id == victim ? Result::bad_position : Result::ok));
        }
        REQUIRE(update(scene.squad, tick, scene.world.leader, walls_of(scene)).result == Result::ok);
        for (const FollowerId id : scene.followers()) {
            scene.body(id).wanted = scene.squad.velocity(id);
        }
        fastest = std::max(fastest, length(scene.body(victim).wanted));
        scene.world.move_bodies(tick);
    }
    CHECK(fastest == 0);
    for (const FollowerId id : scene.followers()) {
        CHECK((id == victim || distance(scene.body(id).position, scene.world.leader.position) < 4.5F));
    }
    scene.rest(6);
    CHECK(farthest(scene) < 3.5F);
}

TEST_CASE("Events that do not fit the buffer wait, and none is lost", "[squad]") {
    Config<float> config;
    config.max_followers = 100;
    Scene scene = open_scene(100, config);
    scene.rest(0.2F);
    scene.squad.leader_teleported();
    scene.world.leader.position = {30, 30};
    scene.step(tick);
    CHECK(scene.squad.take_events({}).result == Result::more_events);

    std::array<Event<Vec2>, 3> buffer{};
    std::multiset<std::uint32_t> lost;
    EventBatch batch;
    do {
        batch = scene.squad.take_events(buffer);
        for (const Event<Vec2>& event : std::span(buffer).first(batch.count)) {
            if (event.kind == EventKind::lost) {
                lost.insert(event.follower.index());
            }
        }
    } while (batch.result == Result::more_events);
    CHECK(batch.result == Result::ok);
    CHECK(lost.size() == 100);
    CHECK(std::set(lost.begin(), lost.end()).size() == 100);
    CHECK_FALSE(scene.squad.next_event());
}

TEST_CASE("A removed follower's events and casts do not pass to the one that takes its place", "[squad]") {
    FlatSquad squad;
    const FollowerId first = squad.add({9, 0});
    update(squad, tick, {});
    const std::uint32_t casts = update(squad, tick, {}).casts;
    squad.remove(first);
    const FollowerId heir = squad.add({0, 9});
    int expired = 0;
    for (std::uint32_t i = 0; i < casts; ++i) {
        expired += squad.answer(squad.request(i)->id, Verdict::clear) == Result::expired_cast ? 1 : 0;
    }
    CHECK(expired == 1);
    CHECK_FALSE(squad.next_event());
    update(squad, tick, {});
    CHECK(squad.velocity(heir) == Vec2{});
}

TEST_CASE("Followers that are all pinned beyond the first slot still follow", "[squad]") {
    Scene scene = open_scene(2);
    scene.squad.pin(scene.followers()[0], SlotIndex{3});
    scene.squad.pin(scene.followers()[1], SlotIndex{4});
    scene.follow({{10, 10}, {20, 10}});
    scene.rest(3);
    CHECK(farthest(scene) < 3.5F);
}
