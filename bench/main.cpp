// Retinue's benchmarks. bench/run.sh builds and runs this program, and turns its output into tables.
#include <cstdio>
#include <exception>
#include <sandbox/map_file.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/suite.hpp"

namespace {

void print_help() {
    std::puts("usage: retinue_bench [--quick] [LEVEL.map] [Google Benchmark's flags]");
    std::puts("  --quick    run each benchmark for a moment, to check that it works");
    std::puts("  LEVEL.map  a Moving AI map to use in place of the generated levels");
    benchmark::PrintDefaultHelp();
}

bench::Options read_options(const std::vector<std::string>& arguments) {
    bench::Options options;
    for (const std::string& argument : arguments) {
        if (argument == "--quick") {
            options.depth = bench::Depth::quick;
        } else if (argument.starts_with('-') || options.map) {
            throw std::invalid_argument("unexpected argument '" + argument + "': see --help");
        } else {
            options.map = sandbox::load_map(argument);
            benchmark::AddCustomContext("map", argument);
        }
    }
    return options;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        benchmark::Initialize(&argc, argv, print_help);
        const bench::Options options = read_options({argv + 1, argv + argc});
        benchmark::AddCustomContext("depth", options.depth == bench::Depth::quick ? "quick" : "full");
        bench::Suite::add_all(options);
        const bool ran = benchmark::RunSpecifiedBenchmarks() > 0;
        benchmark::Shutdown();
        return ran && bench::failure_count() == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "retinue_bench: %s\n", error.what());
        return 2;
    }
}
