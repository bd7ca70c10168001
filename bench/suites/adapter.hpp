// How every adapter is timed: as the callback of a squad on the same level and routes.
#pragma once

#include <string>

#include "../subjects/squad.hpp"

namespace bench {

inline void add_adapter(const Options& options, const std::string& name, SquadMaker make,
                        const std::function<Caster(const sandbox::Level&)>& prepare) {
    for (const std::size_t followers : {4U, 100U}) {
        add_trial(options, "adapter/" + name, {.followers = followers, .replays = 3}, squads({}, make, prepare));
    }
}

}  // namespace bench
