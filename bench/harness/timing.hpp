// Times each tick of a deterministic run, so that the machine's noise can be told from the work's own spikes.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <sandbox/world.hpp>
#include <vector>

namespace bench {

/// In a run's first second everyone joins the trail at once, so its worst tick is reported apart.
enum class Stage : std::uint8_t { starting, under_way };

/// The stage of the tick that ends at `time`.
constexpr Stage stage_at(float time) { return time <= 1 ? Stage::starting : Stage::under_way; }

/// What one replay of a run measured.
struct Replay {
    struct Tick {
        double nanoseconds;
        Stage stage;
    };

    /// Times one tick's work, which returns how many casts it made.
    template <std::invocable Work>
    int time(Stage stage, Work work) {
        using Clock = std::chrono::steady_clock;
        const Clock::time_point start = Clock::now();
        const int used = work();
        const Clock::time_point stop = Clock::now();
        ticks.push_back({std::chrono::duration<double, std::nano>(stop - start).count(), stage});
        casts += used;
        return used;
    }

    /// Folds where the bodies are into `checksum`.
    void sign(const sandbox::World& world);

    std::vector<Tick> ticks;
    double casts = 0;
    std::size_t bytes = 0;
    std::uint64_t checksum = 0;
};

/// Replays `run` once per iteration, and throws std::runtime_error if two replays end differently.
/// The Time column is the plain mean of a tick. The counters are from each tick's least time over the replays:
///   tick_ns      the mean
///   follower_ns  that, per follower
///   worst_ns     the longest tick after the first second
///   start_ns     the longest tick in the first second
/// `casts` is per tick, and `bytes` is all the memory of what is timed. The clock's own cost is taken off all times.
void measure(benchmark::State& state, std::size_t followers, const std::function<void(Replay&)>& run);

}  // namespace bench
