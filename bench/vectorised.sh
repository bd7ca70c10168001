#!/usr/bin/env bash
# Fails unless each compiler reports that it vectorised the loop over followers in Bodies::advance at plain -O2.
# Usage: bench/vectorised.sh COMPILER...
set -euo pipefail
cd "$(dirname "$0")/../include"

header=retinue/steering/bodies.hpp
line=$(awk '/void advance\(/ { inside = 1 } inside && /for \(.* < lanes;/ { print NR; exit }' $header)
status=0
for compiler in "${@:?name the compilers}"; do
    remarks=-fopt-info-vec-optimized
    [[ $("$compiler" --version) != *clang* ]] || remarks=-Rpass=loop-vectorize
    for scalar in float double; do
        report=$("$compiler" -std=c++20 -O2 $remarks -include $header -xc++ -c -o /dev/null - 2>&1 \
            <<<"template class retinue::detail::Bodies<$scalar>;") || { echo "$report" >&2 && exit 2; }
        if verdict=$(grep -m1 -oP "bodies.hpp:$line:.*?: \K(loop vectorized|vectorized loop)[^[]*" <<<"$report"); then
            echo "$compiler, $scalar: $verdict"
        else
            echo "$compiler, $scalar: $header:$line was NOT vectorised" >&2
            status=1
        fi
    done
done
exit $status
