// Prints the scene's hashes, which run.sh compares between compilers and platforms.
#include <cinttypes>
#include <cstdio>

#include "scene.hpp"

// hostile_macros.cpp has this file's core, so linking the two shows that it can be compiled apart.
extern template struct retinue::SquadCore<float>;

int main() {
    const portability::Outcome floats = portability::play<portability::Plain3<float>>();
    const portability::Outcome doubles = portability::play_after_hostile_macros();
    std::printf("%016" PRIx64 " %016" PRIx64 "\n", floats.hash, doubles.hash);
    if (!floats.eventful || !doubles.eventful) {
        std::fputs("The followers did not get round the pillars to the leader.\n", stderr);
        return 1;
    }
}
