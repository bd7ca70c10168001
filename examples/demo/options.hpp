// The demo's command line. It is parsed here because the demo must build with no other library.
#pragma once

#include <cstdint>
#include <optional>
#include <retinue/core/config.hpp>
#include <sandbox/generate.hpp>
#include <span>
#include <string>

namespace demo {

enum class Settings : std::uint8_t { standard, classic };

struct Options {
    std::optional<std::string> map;
    std::optional<sandbox::Layout> layout;
    std::uint32_t followers = 8;
    sandbox::Seed seed = 1;
    Settings settings = Settings::standard;
    retinue::Formation formation = retinue::Formation::cluster;
    std::optional<float> seconds;
    std::optional<float> frame;
    std::optional<std::string> out;
    bool help = false;
};

const char* describe(Settings settings);
const char* usage();

/// Throws std::invalid_argument with the flag and the cause.
Options parse(std::span<char* const> arguments);

}  // namespace demo
