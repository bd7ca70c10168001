// Retinue: companions, parties and swarms that follow a leader with no navmesh.
// Debug drawing, the conformance check and the adapters are separate headers.
#pragma once

#include "casts/shortcut_search.hpp"  // IWYU pragma: export
#include "core/config.hpp"            // IWYU pragma: export
#include "follow/machine.hpp"         // IWYU pragma: export
#include "squad/squad.hpp"            // IWYU pragma: export
#include "trail/footprint_ring.hpp"   // IWYU pragma: export
#include "trail/recorder.hpp"         // IWYU pragma: export
