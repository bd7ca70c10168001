// Leads a squad through a level, prints how it went, and writes a replay or a still.
#include <cstdio>
#include <exception>
#include <filesystem>
#include <sandbox/map_file.hpp>
#include <sandbox/svg.hpp>
#include <stdexcept>
#include <string>
#include <utility>

#include "options.hpp"

namespace demo {
namespace {

using sandbox::Level;
using sandbox::Route;
using sandbox::Scene;

constexpr float final_rest = 8;

struct Outing {
    std::string name;
    Level level;
    Route route;
    /// The first follower is told to wait between these times, so that it has to catch up alone.
    float wait_from = 0;
    float wait_until = 0;
};

Outing keep_tour() {
    Level level(
        "..........#..........#.OOOOOOOO.....\n"
        "..........#..........#.OOOOOOOO.....\n"
        "..........#...#..#...#.OOOOOOOO.....\n"
        "..........#.........................\n"
        "....................................\n"
        ".....................#.OOOOOOOO.....\n"
        "..........#...#..#...#.OOOOOOOO.....\n"
        "..........#..........#.OOOOOOOO.....\n"
        "###############..###############..##\n"
        "..............#..........|..........\n"
        "..............#..........|..........\n"
        "..............#.....|....|....##....\n"
        "..............#.....|....|....##....\n"
        "....................|....|..........\n"
        "....................|...............\n"
        "..............#.....|...............\n"
        "..............#.....|...............\n");
    const sandbox::Path stops{{4, 3},      {9, 4.5F},     {12, 4.5F},  {19, 4},  {22, 3.5F},  {32, 3.5F},
                              {33, 6},     {32.5F, 9.5F}, {34, 12},    {32, 15}, {26, 15},    {23, 14},
                              {22.5F, 11}, {20, 9.6F},    {17.5F, 11}, {17, 13}, {14, 13.5F}, {4, 13}};
    Route route = Route(sandbox::Pose{stops[0]}).pause(1);
    for (const sandbox::Vec2 stop : stops) {
        route.walk_to(stop, 3.5F);
    }
    return {"the keep", std::move(level), route, 4.5F, route.duration() - 1};
}

Outing choose_outing(const Options& options) {
    if (!options.map && !options.layout) {
        return keep_tour();
    }
    Level level = options.map ? sandbox::load_map(*options.map) : sandbox::generate(*options.layout, 33, options.seed);
    sandbox::Random random(options.seed);
    const Route route =
        roam(level, random_spot(level, random), options.seed, {.seconds = options.seconds.value_or(30)});
    return {options.map ? std::filesystem::path(*options.map).filename().string() : describe(*options.layout),
            std::move(level), route};
}

Scene set_up(const Outing& outing, const Options& options) {
    using Config = retinue::Config<float>;
    Config config = options.settings == Settings::classic ? Config::classic() : Config{};
    config.max_followers = options.followers;
    config.formation = options.formation;
    Scene scene(outing.level, outing.route.start(), config);
    scene.muster(options.followers, options.seed);
    return scene;
}

void give_orders(Scene& scene, const Outing& outing) {
    const retinue::FollowerId straggler = scene.followers().front();
    if (scene.time() > outing.wait_from && scene.time() < outing.wait_until && scene.followers().size() > 1) {
        scene.squad.wait(straggler);
    } else {
        scene.squad.resume(straggler);
    }
}

void print_summary(const Scene& scene, const std::string& caption) {
    const sandbox::Quality quality = scene.quality();
    const auto count = static_cast<int>(scene.followers().size());
    std::printf("%s, %.0f s\n", caption.c_str(), static_cast<double>(scene.time()));
    std::printf("  with the leader at the end  %d of %d\n", count - quality.lost, count);
    std::printf("  fell into a pit             %d\n", quality.fell);
    std::printf("  mean walk to the leader     %.1f m\n", static_cast<double>(quality.gap));
    std::printf("  time pushing on walls       %.1f%%\n", static_cast<double>(100 * quality.grind));
    std::printf("  inside another follower     %.1f%%\n", static_cast<double>(100 * quality.overlap));
    std::printf("  casts per tick              %.2f on average, %d at most\n", static_cast<double>(quality.mean_casts),
                quality.most_casts);
}

void run(const Options& options) {
    const Outing outing = choose_outing(options);
    const auto seconds = static_cast<int>(outing.route.duration() + final_rest);
    if (options.frame > static_cast<float>(seconds)) {
        throw std::invalid_argument("--frame is past the end of the run, which lasts " + std::to_string(seconds) +
                                    " s");
    }
    const std::string caption = outing.name + ": " + std::to_string(options.followers) + " following, " +
                                describe(options.formation) + " formation, " + describe(options.settings) + " settings";
    Scene scene = set_up(outing, options);
    sandbox::Replay replay;
    std::string frame;
    scene.after_step = [&](Scene& now) {
        give_orders(now, outing);
        if (!options.frame) {
            replay.record(now);
        } else if (frame.empty() && now.time() + now.dt >= *options.frame) {
            frame = still(now, caption);
        }
    };
    scene.follow(outing.route);
    scene.rest(final_rest);

    const std::string path = options.out.value_or(options.frame ? "frame.svg" : "replay.svg");
    sandbox::write_file(path, options.frame ? frame : replay.document(caption));
    print_summary(scene, caption);
    std::printf("Wrote %s; open it in a browser.\n", std::filesystem::absolute(path).string().c_str());
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    try {
        const demo::Options options = demo::parse({argv + 1, argv + argc});
        if (options.help) {
            std::fputs(demo::usage(), stdout);
        } else {
            demo::run(options);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "retinue_demo: %s\n", error.what());
        return 1;
    }
}
