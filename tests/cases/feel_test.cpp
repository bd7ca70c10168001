// How one follower's motion looks: speed, acceleration, rest and facing, under the default settings.
#include "shapes.hpp"

namespace cases {
namespace {

const Path zigzag{{25, 10}, {25, 20}, {15, 12}, {28, 12}, {12, 12}};

Formation each_formation() {
    return GENERATE(Formation::cluster, Formation::file, Formation::column, Formation::line, Formation::wedge,
                    Formation::ring, Formation::companion, Formation::none);
}

/// What followers do behind a strolling leader, once they have had time to fall in.
struct Stroll {
    float slowest = sandbox::unreachable;
    float fastest = 0;
    float mean_gap = 0;
};

constexpr float stroll_speed = 1.5F;

Stroll stroll(const Variant& variant, Formation formation, int followers, const std::function<float()>& next_dt) {
    Stage stage(variant, Level(50, 15), {8, 7}, in_formation(formation));
    stage.line_up(followers);
    Stroll result;
    float samples = 0;
    while (stage.time() < 20) {
        stage.dt = next_dt();
        stage.world.leader.position = stage.at({8 + stroll_speed * (stage.time() + stage.dt), 7});
        stage.step(stage.dt);
        for (const FollowerId id : stage.time() > 10 ? stage.followers() : std::vector<FollowerId>{}) {
            const Body& body = stage.body(id);
            result.slowest = std::min(result.slowest, length(body.velocity));
            result.fastest = std::max(result.fastest, length(body.velocity));
            result.mean_gap += (stage.gap(id) - result.mean_gap) / ++samples;
        }
    }
    return result;
}

}  // namespace

TEST_CASE("Followers match a strolling leader's speed and keep the same gap at any tick rate", "[feel]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::file, Formation::wedge, Formation::companion);
    const int followers = GENERATE(1, 4);
    const Variant variant = each_variant();
    sandbox::Random random(7);
    std::vector<float> gaps;
    for (const float hertz : {30.0F, 60.0F, 144.0F, 0.0F}) {
        const bool uneven = hertz == 0;
        CAPTURE(describe(formation), followers, hertz, variant);
        const Stroll result = stroll(variant, formation, followers,
                                     [&] { return uneven ? random.between(1.0F / 144, 1.0F / 30) : 1 / hertz; });
        CHECK(result.slowest >= 0.95F * stroll_speed);
        CHECK(result.fastest <= 1.05F * stroll_speed);
        gaps.push_back(result.mean_gap);
    }
    CAPTURE(describe(formation), followers, variant);
    CHECK(std::ranges::max(gaps) - std::ranges::min(gaps) <= 0.1F);
}

TEST_CASE("Nobody moves when the leader turns on the spot", "[feel]") {
    const Formation formation = each_formation();
    CAPTURE(describe(formation));
    Stage stage(each_variant(), Level(30, 21), {10, 10}, in_formation(formation));
    stage.muster(6);
    stage.lead({{20, 10}});
    stage.rest(4);
    const std::vector<Vec2> before = stage.shape();
    stage.watch = [&] { stage.world.leader.forward = sandbox::heading(3 * stage.time()); };
    stage.rest(5);
    CHECK(stage.shape() == before);
}

TEST_CASE("A single file without shortcuts keeps its order and retraces the leader's path", "[feel]") {
    Config config = in_formation(Formation::file);
    config.shortcuts = retinue::Shortcuts::off;
    const Path path{{2, 3}, {8, 3}, {14, 3}, {14, 7}, {10, 7}, {10, 11}, {17, 13}, {17, 4}};
    Stage stage(each_variant(), Level(20, 16), path[1], config);
    stage.line_up(5, {-1.1F, 0});
    float farthest = 0;
    float sharpest_start = 0;

    std::vector<int> past_corner;
    stage.watch = [&] {
        for (const FollowerId id : stage.followers()) {
            const auto number = static_cast<int>(id.index());
            farthest = std::max(farthest, stray(stage.where(id), path));
            sharpest_start = std::max(sharpest_start, stage.time() < 0.5F ? length(stage.body(id).acceleration) : 0);
            if (distance(stage.where(id), path[5]) < 0.6F && std::ranges::count(past_corner, number) == 0) {
                past_corner.push_back(number);
            }
        }
    };
    stage.lead(Path(path.begin() + 2, path.end()));
    CHECK(stage.stragglers_after(3) == nobody);
    CHECK(past_corner == std::vector{0, 1, 2, 3, 4});
    CHECK(std::ranges::is_sorted(stage.shape(), {}, &Vec2::y));
    CHECK(farthest <= sandbox::body_radius);

    CHECK(sharpest_start <= 8.1F * sandbox::follower_speed);
}

TEST_CASE("A single file that starts in place waits for the leader to set off", "[feel]") {
    Config config = in_formation(Formation::file);
    config.shortcuts = retinue::Shortcuts::off;
    Stage stage(each_variant(), Level(30, 5), {10, 2}, config);
    for (const float back : {1.35F, 2.25F, 3.15F, 4.05F}) {
        stage.spawn({10 - back, 2});
    }
    stage.rest(1);
    for (const FollowerId id : stage.followers()) {
        CHECK(stage.walked(id) < 0.15F);
    }
    float fastest = 0;
    stage.watch = [&] {
        for (const Body& body : stage.world.bodies) {
            fastest = std::max(fastest, length(body.velocity));
        }
    };
    stage.follow(Route({stage.at({10, 2}), stage.at({20, 2})}, stroll_speed));
    CHECK(fastest < 1.5F * stroll_speed);
}

TEST_CASE("Each follower hurries at its own top speed, and no faster", "[feel]") {
    Stage stage(each_variant(), Level(60, 9), {5, 4});
    const FollowerId slow = stage.spawn({4, 3}, {.max_speed = 2});
    const FollowerId usual = stage.spawn({4, 4});
    const FollowerId quick = stage.spawn({4, 5}, {.max_speed = 8});
    std::vector<float> fastest(3);
    stage.watch = [&] {
        for (const FollowerId id : stage.followers()) {
            fastest[id.index()] = std::max(fastest[id.index()], length(stage.squad.velocity(id)));
        }
    };
    stage.hold(usual, 3);
    stage.hold(quick, 3);
    stage.lead({{50, 4}});
    for (const FollowerId id : {slow, usual, quick}) {
        CHECK(fastest[id.index()] <= 1.001F * stage.body(id).max_speed);
        CHECK(fastest[id.index()] >= 0.98F * stage.body(id).max_speed);
    }
    REQUIRE(stage.squad.set_max_speed(slow, 6) == Result::ok);
    stage.body(slow).max_speed = 6;
    CHECK(stage.stragglers_after(7) == nobody);
    CHECK(fastest[slow.index()] > 5.9F);
}

TEST_CASE("Velocities change no faster than the acceleration limit", "[feel]") {
    const float limit = GENERATE(40.0F, 15.0F);
    const Formation formation = GENERATE(Formation::cluster, Formation::wedge);
    CAPTURE(limit, describe(formation));
    Config config = in_formation(formation);
    config.max_acceleration = limit;
    Stage stage(each_variant(), Level(40, 30), {10, 10}, config);
    stage.muster(6);
    float sharpest = 0;
    int hard_stops = 0;
    stage.watch = [&] {
        for (const Body& body : stage.world.bodies) {
            // Only the edge of proved ground may turn or stop a follower faster, and that is rare in the open.
            const bool hard_stop = length(body.acceleration) > 1.01F * limit;
            hard_stops += hard_stop ? 1 : 0;
            sharpest = std::max(sharpest, hard_stop ? 0 : length(body.acceleration));
        }
    };
    stage.lead(zigzag);
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(sharpest > limit / 2);
    CHECK(hard_stops <= 6);
}

TEST_CASE("Every formation comes to a true rest, and then makes under a cast a second", "[feel]") {
    const Formation formation = each_formation();
    CAPTURE(describe(formation));
    Stage stage(each_variant(), Level(40, 30), {10, 10}, in_formation(formation));
    stage.muster(9);
    stage.lead(zigzag);
    CHECK(stage.stragglers_after(4) == nobody);
    CHECK(stage.squad.gathered());
    const std::vector<Vec2> at_rest = stage.shape();
    std::uint32_t casts = 0;
    for (const float end = stage.time() + 30; stage.time() < end;) {
        casts += stage.step(stage.dt).casts;
    }
    CHECK(stage.shape() == at_rest);
    CHECK(casts < 30U);
}

TEST_CASE("Facing is a unit vector that turns smoothly, looks ahead and holds still at rest", "[feel]") {
    Stage stage(each_variant(), Level(40, 30), {10, 10});
    stage.muster(6);
    const auto facings = [&] {
        std::vector<Vec2> all(stage.followers().size());
        std::ranges::transform(stage.followers(), all.begin(), [&](FollowerId id) { return stage.squad.facing(id); });
        return all;
    };
    stage.rest(1);
    std::vector<Vec2> last = facings();
    float quickest_turn = 0;
    float length_error = 0;
    stage.watch = [&] {
        const std::vector<Vec2> now = facings();
        for (std::size_t i = 0; i < now.size(); ++i) {
            const float turn = std::atan2(cross(last[i], now[i]), dot(last[i], now[i]));
            quickest_turn = std::max(quickest_turn, std::abs(turn) / stage.dt);
            length_error = std::max(length_error, std::abs(length(now[i]) - 1));
        }
        last = now;
    };
    stage.lead(zigzag);
    for (const FollowerId id : stage.followers()) {
        CHECK(dot(stage.squad.facing(id), direction(stage.body(id).velocity)) > 0.9F);
    }
    stage.rest(4);
    const std::vector<Vec2> at_rest = facings();
    stage.rest(3);
    CHECK(facings() == at_rest);
    CHECK(length_error < 0.01F);
    // A half turn takes at least a tenth of a second.
    CHECK(quickest_turn <= 5 * sandbox::full_turn);
}

TEST_CASE("A follower that is moved after everyone has come to rest walks back", "[feel]") {
    const Formation formation = GENERATE(Formation::cluster, Formation::wedge);
    const float moved = GENERATE(1.0F, 2.5F, 6.0F);
    CAPTURE(describe(formation), moved);
    Stage stage(each_variant(), Level(40, 21), {10, 10}, in_formation(formation));
    stage.muster(2);
    stage.lead({{25, 10}});
    stage.rest(8);
    const FollowerId id = stage.followers().back();
    const float gap = stage.gap(id);
    const Vec2 away = stage.body(id).position - stage.world.leader.position;
    stage.body(id).position = stage.body(id).position + away * (moved / length(away));
    CHECK(stage.stragglers_after(5) == nobody);
    CHECK(stage.gap(id) < gap + 0.5F);
}

}  // namespace cases
