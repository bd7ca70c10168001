#include "arena.hpp"

namespace bench {

std::string Arena::name(const Options& options) const {
    return std::string(options.map ? "map" : describe(layout)) + (rotation != 0 ? "-rotated" : "");
}

sandbox::Level Arena::build(const Options& options) const {
    sandbox::Level level = options.map ? *options.map : generate(layout, options.depth == Depth::quick ? 25 : side, 1);
    level.set_rotation(rotation);
    return level;
}

sandbox::Route Arena::route(const Options& options, const sandbox::Level& level, sandbox::Seed seed,
                            float seconds) const {
    sandbox::Random random(seed);
    const float middle = static_cast<float>(level.width()) / 2;
    const bool open = layout == sandbox::Layout::open && !options.map;
    const sandbox::Vec2 start = open ? level.to_world({middle, middle}) : random_spot(level, random);
    return roam(level, start, seed, {.seconds = seconds});
}

}  // namespace bench
