#include "timing.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace bench {
namespace {

double mean_of(const Replay& replay) {
    double sum = 0;
    for (const Replay::Tick& tick : replay.ticks) {
        sum += tick.nanoseconds;
    }
    return sum / static_cast<double>(replay.ticks.size());
}

double worst_of(const Replay& replay, Stage stage) {
    double worst = 0;
    for (const Replay::Tick& tick : replay.ticks) {
        worst = std::max(worst, tick.stage == stage ? tick.nanoseconds : 0);
    }
    return worst;
}

void keep_least(Replay& least, const Replay& replay) {
    if (least.ticks.empty()) {
        least = replay;
    }
    if (replay.checksum != least.checksum || replay.casts != least.casts || replay.ticks.size() != least.ticks.size()) {
        throw std::runtime_error("two replays of the same run ended differently");
    }
    for (std::size_t i = 0; i < replay.ticks.size(); ++i) {
        least.ticks[i].nanoseconds = std::min(least.ticks[i].nanoseconds, replay.ticks[i].nanoseconds);
    }
}

/// What an empty tick reads as, by the same method, so that the bias of a coarse clock cancels too.
double clock_cost(benchmark::IterationCount replays) {
    Replay least;
    for (benchmark::IterationCount count = 0; count < replays; ++count) {
        Replay replay;
        for (int tick = 0; tick < 2000; ++tick) {
            replay.time(Stage::under_way, [] { return 0; });
        }
        keep_least(least, replay);
    }
    return mean_of(least);
}

}  // namespace

void Replay::sign(const sandbox::World& world) {
    for (const sandbox::Body& body : world.bodies) {
        checksum = checksum * 1'000'003 + std::bit_cast<std::uint64_t>(body.position);
    }
}

void measure(benchmark::State& state, std::size_t followers, const std::function<void(Replay&)>& run) {
    const double overhead = clock_cost(state.max_iterations);
    const auto net = [overhead](double nanoseconds) { return std::max(nanoseconds - overhead, 0.0); };
    Replay least;
    while (state.KeepRunning()) {
        Replay replay;
        run(replay);
        keep_least(least, replay);
        state.SetIterationTime(net(mean_of(replay)) * 1e-9);
    }
    state.counters["followers"] = static_cast<double>(followers);
    state.counters["tick_ns"] = net(mean_of(least));
    state.counters["follower_ns"] = net(mean_of(least)) / static_cast<double>(followers);
    state.counters["worst_ns"] = net(worst_of(least, Stage::under_way));
    state.counters["start_ns"] = net(worst_of(least, Stage::starting));
    state.counters["casts"] = least.casts / static_cast<double>(least.ticks.size());
    state.counters["bytes"] = static_cast<double>(least.bytes);
}

}  // namespace bench
