// The same squad in 2D and 3D, in float and double, with GLM and with plain structs.
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "../subjects/squad_of.hpp"

namespace bench {
namespace {

struct Plain3 {
    float x, y, z;
};

void add_vectors(const Options& options) {
    using Named = std::pair<const char*, SquadMaker>;
    for (const auto& [name, make] : {Named{"struct 2D float", make_squad_2d},
                                     {"struct 3D float", make_squad_3d},
                                     {"glm::vec2", SquadOf<glm::vec2>::make},
                                     {"glm::vec3", SquadOf<glm::vec3>::make},
                                     {"glm::dvec2", SquadOf<glm::dvec2>::make},
                                     {"glm::dvec3", SquadOf<glm::dvec3>::make}}) {
        for (const std::size_t followers : {4U, 100U, 1000U}) {
            add_trial(options, std::string("vector/") + name, sized_for(followers), squads({}, make));
        }
    }
}

const Suite vector_suite(add_vectors);

}  // namespace

std::unique_ptr<Subject> make_squad_3d(const sandbox::World& world, const SquadSetup& setup, Caster caster) {
    return SquadOf<Plain3>::make(world, setup, std::move(caster));
}

}  // namespace bench
