#!/usr/bin/env bash
# Fails unless each compiler reports that it vectorised the hot loops of steering and separation at plain -O2, and
# at -O3, where unrolling can get in the way.
# Usage: bench/vectorised.sh COMPILER...
set -euo pipefail
cd "$(dirname "$0")/../include/retinue/steering"

# Each is a header and a pattern, and stands for the first loop over lanes after that pattern.
loops=("easing.hpp:void ease_velocities" "separation.hpp:const S elbow_room =" "separation.hpp:> give_way")
status=0
for compiler in "${@:?name the compilers}"; do
    remarks=(-fopt-info-vec-optimized)
    [[ $("$compiler" --version) != *clang* ]] || remarks=(-Rpass=loop-vectorize)
    for build in "float -O2" "double -O2" "float -O3"; do
        read -r scalar level <<<"$build"
        report=$("$compiler" -std=c++20 "$level" "${remarks[@]}" -include ../retinue.hpp -xc++ -c -o /dev/null - 2>&1 \
            <<<"template struct retinue::SquadCore<$scalar>;") || { echo "$report" >&2 && exit 2; }
        for loop in "${loops[@]}"; do
            header=${loop%%:*}
            line=$(awk -v start="${loop#*:}" 'index($0, start) { inside = 1 }
                                              inside && /for \(.* < lanes;/ { print NR; exit }' "$header")
            if verdict=$(grep -m1 -oP "$header:$line:.*?: \K(loop vectorized|vectorized loop)[^[]*" <<<"$report"); then
                echo "$compiler, $build, $header:$line: $verdict"
            else
                echo "$compiler, $build, $header:$line: NOT vectorised" >&2
                status=1
            fi
        done
    done
done
exit $status
