// The list of benchmarks, and what the command line changes about them.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <sandbox/level.hpp>
#include <string>

namespace bench {

/// `quick` runs each benchmark on a small level for a moment. It shows that they work; its figures mean nothing.
enum class Depth : std::uint8_t { full, quick };

struct Options {
    Depth depth = Depth::full;
    /// Takes the place of every generated level.
    std::optional<sandbox::Level> map;
};

/// Each file in suites/ defines one of these, so the program holds whichever files it was linked from.
class Suite {
  public:
    using Adder = void (*)(const Options&);

    explicit Suite(Adder adder) noexcept;

    static void add_all(const Options& options);

  private:
    Adder adder_;
    const Suite* previous_;
};

/// Registers a benchmark whose iterations are `replays` replays of one run. An exception from `body` fails it.
void add(const std::string& name, int replays, const std::function<void(benchmark::State&)>& body);

int failure_count();

}  // namespace bench
