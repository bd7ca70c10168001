// A leader tours any OBJ level in Bullet, with followers on character controllers.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <optional>
#include <sandbox3d/tour.hpp>
#include <string>

#include "obj_file.hpp"

namespace {

using namespace sandbox3d;

void print_row(const std::string& name, const TourOutcome& outcome) {
    const auto ticks = static_cast<double>(outcome.cost.ticks);
    std::printf("%6s %8.0f %5d %7d %11.2f %8.1f\n", name.c_str(), static_cast<double>(outcome.metres_walked),
                outcome.lost, outcome.fallen, static_cast<double>(outcome.cost.casts) / ticks,
                outcome.cost.seconds * 1e6 / ticks);
}

TourOutcome run_tours(const std::string& path, const TourPlan& plan, sandbox::Seed first_seed, unsigned tours) {
    const Level level = read_obj(path);
    const TourGuide guide(level, plan);
    std::printf("%zu triangles, %u followers\n", level.mesh.size(), plan.followers);
    std::printf("  seed   metres  lost  fallen  casts/tick  us/tick\n");
    TourOutcome total;
    for (unsigned i = 0; i < tours; ++i) {
        const TourOutcome outcome = guide.tour(first_seed + i);
        print_row(std::to_string(first_seed + i), outcome);
        total += outcome;
    }
    print_row("all", total);
    if (total.routes_given_up > 0) {
        std::printf("The leader got stuck, and chose another route, %d times.\n", total.routes_given_up);
    }
    return total;
}

}  // namespace

int main(int argc, char** argv) {
    CLI::App app("Tours an OBJ level (metres, y up). Exits with 1 if a follower is lost or falls, and 2 on bad input.");
    std::string path;
    TourPlan plan;
    sandbox::Seed seed = 1;
    unsigned tours = 10;
    float radius = plan.walker.radius;
    std::optional<float> height;
    std::optional<float> step;
    app.option_defaults()->always_capture_default();
    app.add_option("level", path, "A Wavefront OBJ file")->required()->check(CLI::ExistingFile);
    app.add_option("--followers", plan.followers, "How many follow")->check(CLI::Range(1, 1000));
    app.add_option("--tours", tours, "How many tours")->check(CLI::Range(1, 100000));
    app.add_option("--seed", seed, "The first tour's seed");
    app.add_option("--seconds", plan.seconds, "How long the leader walks")->check(CLI::Range(1.0, 3600.0));
    app.add_option("--radius", radius, "Every body's radius")->check(CLI::Range(0.05, 5.0));
    app.add_option("--height", height, "Every body's height, if not 6 radii")->check(CLI::Range(0.1, 30.0));
    app.add_option("--step", step, "The highest step, if not 4/3 of the radius")->check(CLI::Range(0.05, 10.0));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    plan.walker = {.radius = radius};
    plan.walker.height = height.value_or(plan.walker.height);
    plan.walker.step_height = step.value_or(plan.walker.step_height);
    if (const retinue::ConfigError error = validate(plan.walker)) {
        std::fprintf(stderr, "%s %s\n", error.field, error.reason);
        return 2;
    }
    if (!(plan.walker.height >= 2 * radius && plan.seconds >= 1)) {
        std::fprintf(stderr, "--height must be at least 2 radii, and --seconds a number\n");
        return 2;
    }
    try {
        const TourOutcome total = run_tours(path, plan, seed, tours);
        return total.lost + total.fallen == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", path.c_str(), error.what());
        return 2;
    }
}
