#!/usr/bin/env bash
# Gets Google Benchmark and GLM, builds the benchmarks at plain -O2, runs them and prints their tables.
# Usage: bench/run.sh [--quick] [LEVEL.map] [Google Benchmark's flags, such as --benchmark_filter=compare]
# It leaves results.json, tables.md and performance.svg in build/bench.
set -euo pipefail
top=$(cd "$(dirname "$0")/.." && pwd)
build=$top/build/bench

(
    cd "$top"
    cmake --preset bench -DRETINUE_DOWNLOAD=OFF &>/dev/null || cmake/test.sh --configure-only
    cmake --preset bench -DRETINUE_DOWNLOAD=ON
    cmake --build --preset bench --target retinue_bench \
        --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
) >&2

rm -f "$build"/{results.json,tables.md,performance.svg}
status=0
"$build/bench/retinue_bench" --benchmark_out="$build/results.json" "$@" >&2 || status=$?
if [[ -s $build/results.json ]]; then
    python3 "$top/bench/report.py" "$build/results.json" --plot "$build/performance.svg" | tee "$build/tables.md"
fi
if [[ -s $build/skipped.txt ]]; then
    sed 's/^/Skipped /' "$build/skipped.txt" >&2
fi
exit "$status"
