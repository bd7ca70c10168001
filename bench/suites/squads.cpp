// The whole Squad: its size, its trail, its formations and the ways of using it.
#include <utility>
#include <vector>

#include "../subjects/squad.hpp"

namespace bench {
namespace {

/// Squads whose casts cost nothing after the first replay, which records the answers. What is left is their own work.
Maker with_free_casts(const sandbox::Level& level, sandbox::Seed routes) {
    auto tapes = std::make_shared<std::vector<std::vector<char>>>(routes);
    return [&level, tapes, made = std::size_t{0}](const sandbox::World& world) mutable {
        std::vector<char>& tape = (*tapes)[made++ % tapes->size()];
        return make_squad_2d(
            world, {}, [&level, &tape, next = std::size_t{0}](sandbox::Vec2 from, sandbox::Vec2 to, float r) mutable {
                if (next == tape.size()) {
                    tape.push_back(level.can_walk(from, to, r) ? 1 : 0);
                }
                return tape[next++] != 0;
            });
    };
}

void add_sizes(const Options& options) {
    const auto add_size = [&](const Trial& trial) {
        add_trial(options, "size/with casts", trial, squads());
        const sandbox::Seed routes = options.depth == Depth::quick ? 1 : trial.routes;
        add_trial(options, "size/own work", trial,
                  [routes](const sandbox::Level& level) { return with_free_casts(level, routes); });
    };
    for (const std::size_t followers : {1U, 4U, 16U, 100U, 1000U}) {
        add_size(sized_for(followers));
    }
    for (const std::size_t followers : {1U, 4U, 16U, 100U, 1000U, 10'000U, 100'000U}) {
        add_size(sized_for(followers, {sandbox::Layout::open, 400}));
    }
    add_size(sized_for(100, {sandbox::Layout::maze}));
    add_size(sized_for(100, {sandbox::Layout::pillars}));
}

/// A large crowd starts by waiting for its ground to be proved, which is cheaper than walking. These runs skip that.
void add_marches(const Options& options) {
    for (const std::size_t followers : {100U, 1000U, 10'000U, 100'000U}) {
        add_trial(options, "march/Retinue", {{sandbox::Layout::open, 400}, followers, 45, 1, 2, Watch::march},
                  squads());
    }
}

void add_rest(const Options& options) {
    for (const Trial& moving : {sized_for(4), sized_for(100), sized_for(1000, {sandbox::Layout::open})}) {
        Trial resting = moving;
        resting.watch = Watch::rest;
        add_trial(options, "rest/moving", moving, squads());
        add_trial(options, "rest/at rest", resting, squads());
    }
}

void add_trails(const Options& options) {
    for (const std::uint32_t footprints : {10U, 64U, 160U, 1024U, 4096U}) {
        add_trial(options, "trail/" + std::to_string(footprints), filling_a_trail(footprints),
                  squads({.usage = Usage::straggler, .footprints = footprints}));
    }
}

void add_formations(const Options& options) {
    for (int value = 0; value <= static_cast<int>(retinue::Formation::none); ++value) {
        const auto formation = static_cast<retinue::Formation>(value);
        for (const std::size_t followers : {4U, 100U}) {
            add_trial(options, std::string("formation/") + describe(formation), sized_for(followers),
                      squads({.formation = formation}));
        }
    }
}

void add_usages(const Options& options) {
    for (const auto& [name, usage] : {std::pair{"callback", Usage::callback},
                                      {"deferred casts", Usage::deferred},
                                      {"churn", Usage::churn},
                                      {"copy", Usage::copy}}) {
        for (const std::size_t followers : {4U, 100U, 1000U}) {
            add_trial(options, std::string("usage/") + name, sized_for(followers), squads({.usage = usage}));
        }
    }
}

const Suite squad_suite([](const Options& options) {
    add_sizes(options);
    add_marches(options);
    add_rest(options);
    add_trails(options);
    add_formations(options);
    add_usages(options);
});

}  // namespace
}  // namespace bench
