#!/usr/bin/env bash
# Draws every SVG in this folder with the demo. Usage: docs/images/draw.sh [path to a built retinue_demo]
set -euo pipefail
images=$(cd "$(dirname "$0")" && pwd)
top=$images/../..
demo=${1:-$top/build/demo/retinue_demo}
(($# > 0)) || (cd "$top" && cmake --workflow --preset demo)

draw() { "$demo" --out "$images/$1.svg" "${@:2}" | tail -n 1; }

draw replay
draw ground --frame 8.5
draw classic --frame 8.5 --settings classic
draw shortcuts --frame 22.3
draw narrowing --frame 8.5 --formation wedge

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
{
    printf 'type octile\nheight 12\nwidth 28\nmap\n'
    printf '............................\n%.0s' {1..12}
} >"$scratch/field.map"
for formation in cluster file column line wedge ring companion none; do
    draw "formation-$formation" --map "$scratch/field.map" --seed 1 --frame 5 --followers 6 --formation $formation
done
