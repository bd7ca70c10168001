#!/usr/bin/env bash
# Builds the playground and starts it. Usage: examples/playground/run.sh [LEVEL.map]
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)

if ! pkg-config --exists sdl2 imgui glm 2>/dev/null; then
    packages=(libsdl2-dev libimgui-dev libglm-dev pkg-config)
    echo "Installing ${packages[*]} with apt-get." >&2
    ((EUID == 0)) && apt=(apt-get) || apt=(sudo apt-get)
    "${apt[@]}" update
    "${apt[@]}" install --yes "${packages[@]}"
fi

(cd "$top" && cmake --preset examples && cmake --build --preset examples --target playground --parallel)
exec "$top/build/examples/examples/playground/playground" "$@"
