// DetourCrowd as a subject: what a game with a navmesh would use instead.
#pragma once

#include <cstdint>

#include "../harness/trial.hpp"

namespace bench {

enum class Avoidance : std::uint8_t {
    separation,  ///< DetourCrowd's cheapest way to keep agents apart.
    sampled,     ///< Its velocity-obstacle sampling.
};

/// Baking is not timed, and the navmesh does not count towards `bytes`.
Preparer crowds(Avoidance avoidance);

}  // namespace bench
