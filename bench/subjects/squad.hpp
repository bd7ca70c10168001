// A whole Squad as a subject: positions in, the update with its casts, velocities out.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <retinue/core/config.hpp>

#include "../harness/trial.hpp"

namespace bench {

using Caster = std::function<bool(sandbox::Vec2 from, sandbox::Vec2 to, float radius)>;

enum class Preset : std::uint8_t { defaults, classic };

enum class Usage : std::uint8_t {
    callback,
    deferred,   ///< Each update's casts are answered just before the next.
    straggler,  ///< One follower waits at the start, so the whole trail is kept and searched.
    churn,      ///< Each tick, one follower is removed and another is added.
    copy,       ///< Only assigning the squad to a saved one is timed, as in rollback.
};

struct SquadSetup {
    Preset preset = Preset::defaults;
    Usage usage = Usage::callback;
    retinue::Formation formation = retinue::Formation::cluster;
    std::optional<std::uint32_t> footprints{};
};

/// One for each vector type that is compiled.
using SquadMaker = std::unique_ptr<Subject> (*)(const sandbox::World&, const SquadSetup&, Caster);

std::unique_ptr<Subject> make_squad_2d(const sandbox::World& world, const SquadSetup& setup, Caster caster);
/// The ground is the plane y = 0, and the sandbox's y is z.
std::unique_ptr<Subject> make_squad_3d(const sandbox::World& world, const SquadSetup& setup, Caster caster);

/// The sandbox's own cast. `level` must outlive it.
Caster caster_for(const sandbox::Level& level);

/// Squads that use the sandbox's cast, or the one that `prepare_caster` sets up for the level.
Preparer squads(const SquadSetup& setup = {}, SquadMaker make = make_squad_2d,
                const std::function<Caster(const sandbox::Level&)>& prepare_caster = caster_for);

}  // namespace bench
