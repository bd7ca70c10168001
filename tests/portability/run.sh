#!/usr/bin/env bash
# Checks the library on other compilers and platforms. `.ci/install native` and `.ci/install cross` get them.
# Usage: run.sh [errors] [compile_time] [hashes], by default all three. PLATFORMS narrows the last.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compilers=(g++-12 clang++-14 clang++-19)
base=(-std=c++20 -I../../include)
strict=(-O2 -ffp-contract=off -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

fail() {
    echo "$*" >&2
    exit 1
}

# Builds the scene from two translation units, runs it and prints its hashes.
play_on() {
    local program=$work/$1 build=("${base[@]}" "${strict[@]}" hash.cpp hostile_macros.cpp)
    case $1 in
    aarch64)
        aarch64-linux-gnu-g++ "${build[@]}" -static -o "$program"
        qemu-aarch64 "$program"
        ;;
    mingw)
        x86_64-w64-mingw32-g++-posix "${build[@]}" -static -o "$program.exe"
        export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
        env -u DISPLAY wine "$program.exe" 2>"$work/wine.log" | tr -d '\r' || fail "$(<"$work/wine.log")"
        wineserver --wait
        ;;
    emscripten)
        export NODE_PATH=/usr/share/nodejs
        em++ "${build[@]}" -sSINGLE_FILE=1 -o "$program.js"
        node "$program.js"
        ;;
    *)
        "$1" "${build[@]}" -o "$program"
        "$program"
        ;;
    esac
}

hashes() {
    local platform
    for platform in ${PLATFORMS:-${compilers[*]} aarch64 mingw emscripten}; do
        (play_on "$platform") >"$work/$platform.hash"
        printf '%-12s %s\n' "$platform" "$(<"$work/$platform.hash")"
    done
    [[ $(sort -u "$work"/*.hash) =~ ^[0-9a-f]{16}\ [0-9a-f]{16}$ ]] || fail "The hashes differ."
}

# expect_error MISTAKE WORDS: the mistake fails to compile, briefly, with the words near the top.
expect_error() {
    local compiler log=$work/error.log
    for compiler in "${compilers[@]}"; do
        if "$compiler" "${base[@]}" -fsyntax-only "-D$1" misuse.cpp &>"$log"; then
            fail "$compiler accepts $1."
        fi
        if (($(wc -l <"$log") > 50)) || ! grep -qF "$2" <(head -n 25 "$log"); then
            cat "$log"
            fail "$compiler's message for $1 is over 50 lines, or does not start by naming $2."
        fi
        echo "$1 with $compiler: $(wc -l <"$log") lines"
    done
}

errors() {
    "${compilers[0]}" "${base[@]}" -fsyntax-only misuse.cpp
    expect_error UNKNOWN_MEMBERS VectorTraits
    expect_error WHOLE_NUMBERS VectorTraits
    expect_error NO_RADIUS can_walk
    expect_error NO_ANSWER can_walk
}

# The least processor time of three compiles, in milliseconds.
milliseconds_for() {
    local TIMEFORMAT='%3U %3S'
    for _ in 1 2 3; do
        { time "$@" "${base[@]}" -O2 -c -o "$work/timed.o"; } 2>&1
    done | awk '{ printf "%d\n", 1000 * ($1 + $2) }' | sort -n | sed -n 1p
}

# Printed and never asserted, since it depends on the machine.
compile_time() {
    local compiler empty
    for compiler in g++-12 clang++-19; do
        empty=$(milliseconds_for "$compiler" -xc++ /dev/null)
        echo "$compiler -O2: the umbrella header and one Squad add" \
            "$(($(milliseconds_for "$compiler" misuse.cpp) - empty)) ms," \
            "or $(($(milliseconds_for "$compiler" -DCORE_APART misuse.cpp) - empty)) ms with the core compiled apart"
    done
}

(($# > 0)) || set -- errors compile_time hashes
for part; do
    [[ $part =~ ^(errors|compile_time|hashes)$ ]] || fail "No part '$part': choose errors, compile_time or hashes."
    "$part"
done
