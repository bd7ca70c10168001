#!/usr/bin/env bash
# Gets Catch2, GLM and Google Benchmark, builds the tests, examples and benchmarks, and runs the tests.
# Usage: cmake/test.sh [--configure-only] [options for CMake, such as -DRETINUE_STRICT=ON]
set -euo pipefail
cd "$(dirname "$0")/.."

build=build/test
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
configure_only=false
if [[ ${1:-} == --configure-only ]]; then
    configure_only=true
    shift
fi

# conda-forge's packages are prebuilt, and reachable on machines that cannot download sources.
install_from_conda_forge() {
    local packages action=create
    # Later builds of Catch2 need a newer libstdc++ than GCC 12's.
    packages=$(sed 's/Catch2/catch2=3.5.4/' "$build/missing.txt" | xargs)
    echo "Installing from conda-forge into .deps: $packages"
    [[ ! -d .deps/conda-meta ]] || action=install
    # shellcheck disable=SC2086
    micromamba "$action" --quiet --yes --prefix "$PWD/.deps" --override-channels --channel conda-forge $packages
}

if command -v micromamba >/dev/null && ! cmake --preset test "$@" -DRETINUE_DOWNLOAD=OFF &>/dev/null &&
    [[ -s $build/missing.txt ]]; then
    install_from_conda_forge || echo "micromamba failed, so CMake will download the sources instead." >&2
fi
cmake --preset test -DRETINUE_DOWNLOAD=ON "$@"
if $configure_only; then
    exit
fi

cmake --build --preset test --parallel "$jobs"
status=0
ctest --preset test --parallel "$jobs" || status=$?

if [[ -s $build/skipped.txt ]]; then
    printf '\nSkipped, for want of an optional library:\n'
    sed 's/^/  /' "$build/skipped.txt"
else
    printf '\nNo optional test was skipped.\n'
fi
exit "$status"
