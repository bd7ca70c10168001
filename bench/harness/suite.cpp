#include "suite.hpp"

#include <exception>
#include <utility>

namespace bench {
namespace {

const Suite* latest_suite = nullptr;
int failures = 0;

}  // namespace

Suite::Suite(Adder adder) noexcept : adder_(adder), previous_(std::exchange(latest_suite, this)) {}

void Suite::add_all(const Options& options) {
    for (const Suite* suite = latest_suite; suite != nullptr; suite = suite->previous_) {
        suite->adder_(options);
    }
}

void add([[maybe_unused]] const std::string& name, [[maybe_unused]] int replays,
         const std::function<void(benchmark::State&)>& body) {
    const auto guarded = [body](benchmark::State& state) {
        try {
            body(state);
        } catch (const std::exception& error) {
            ++failures;
            state.SkipWithError(error.what());
        }
    };
#ifndef __clang_analyzer__  // It cannot see that Google Benchmark owns what it registers, and reports a leak.
    benchmark::RegisterBenchmark(name.c_str(), guarded)->Iterations(replays)->UseManualTime();
#endif
}

int failure_count() { return failures; }

}  // namespace bench
