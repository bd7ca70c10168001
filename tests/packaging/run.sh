#!/usr/bin/env bash
# Builds and runs a consumer outside the checkout, once for each way of getting Retinue.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset CXXFLAGS
cd "$work"

quietly() {
    "$@" &>log || {
        cat log
        echo "Failed: $*" >&2
        exit 1
    }
}

# consume NAME CMAKE_OPTION
consume() {
    quietly cmake -S consumer -B "build-$1" "$2"
    quietly cmake --build "build-$1"
    quietly "build-$1/consumer"
    quietly cmake --install "build-$1" --prefix "installed-by-$1"
    if [[ -e installed-by-$1 ]]; then
        echo "Installing the consumer installed files of ours." >&2
        exit 1
    fi
    echo "passed: $1"
}

# A repository of the files as they are now, committed or not.
cp -r "$root/tests/packaging/consumer" consumer
mkdir source
cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,examples,include,tests} source
quietly git -C source init --initial-branch main
quietly git -C source add --all
quietly git -C source -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -m test

consume FetchContent "-DFROM_GIT=file://$work/source"
consume add_subdirectory "-DFROM_FOLDER=$work/source"

quietly cmake -S source -B build
quietly cmake --install build --prefix first-prefix
quietly cpack --config build/CPackConfig.cmake -G TGZ -B archives

# What was installed must work when moved, and with the sources gone.
mv first-prefix prefix
mv source/include bare
rm -rf source build
consume find_package "-DCMAKE_PREFIX_PATH=$work/prefix"

tar -xzf archives/retinue-*.tar.gz
consume CPack "-DCMAKE_PREFIX_PATH=$(echo "$work"/retinue-*)"

quietly "${CXX:-c++}" -std=c++20 -Ibare consumer/main.cpp -o bare-consumer
quietly ./bare-consumer
echo "passed: include path"
