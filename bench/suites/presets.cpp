// The default settings and the classic preset, in the comparison.
#include "../subjects/squad.hpp"
#include "contest.hpp"

namespace bench {
namespace {

const Suite preset_suite([](const Options& options) {
    add_contender(options, "Retinue", squads());
    add_contender(options, "classic preset", squads({.preset = Preset::classic}));
});

}  // namespace
}  // namespace bench
