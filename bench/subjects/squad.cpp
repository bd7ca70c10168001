#include "squad_of.hpp"

namespace bench {

std::unique_ptr<Subject> make_squad_2d(const sandbox::World& world, const SquadSetup& setup, Caster caster) {
    return SquadOf<sandbox::Vec2>::make(world, setup, std::move(caster));
}

Caster caster_for(const sandbox::Level& level) {
    return [&level](sandbox::Vec2 from, sandbox::Vec2 to, float radius) { return level.can_walk(from, to, radius); };
}

Preparer squads(const SquadSetup& setup, SquadMaker make,
                const std::function<Caster(const sandbox::Level&)>& prepare_caster) {
    return [=](const sandbox::Level& level) -> Maker {
        return [=, caster = prepare_caster(level)](const sandbox::World& world) { return make(world, setup, caster); };
    };
}

}  // namespace bench
