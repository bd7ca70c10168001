// The levels, squad sizes and routes on which ways of following are compared, in time and in quality.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>

#include "../harness/trial.hpp"

namespace bench {

/// `brief` is for a contender too slow to run everywhere.
enum class Entry : std::uint8_t { full, brief };

inline void add_contender(const Options& options, const std::string& name, const Preparer& prepare,
                          Entry entry = Entry::full) {
    using sandbox::Layout;
    const auto enter = [&](const Arena& arena, std::initializer_list<std::size_t> sizes) {
        for (const std::size_t followers : sizes) {
            Trial trial = sized_for(followers, arena);
            trial.watch = Watch::quality;
            trial.replays = followers <= 1000 ? 3 : 2;
            add_trial(options, "compare/" + name, trial, prepare);
        }
    };
    enter({Layout::rooms}, {4, 100});
    if (entry == Entry::full) {
        enter({.layout = Layout::rooms, .rotation = 0.5F}, {4, 100});
        enter({Layout::maze}, {4, 100});
        enter({Layout::pillars}, {4, 100, 1000});
        enter({Layout::open, 112}, {4, 100, 1000, 10'000});
    }
}

}  // namespace bench
