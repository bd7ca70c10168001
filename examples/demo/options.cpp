#include "options.hpp"

#include <array>
#include <concepts>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <type_traits>

namespace demo {
namespace {

using retinue::Formation;

constexpr std::array formations{Formation::cluster, Formation::file, Formation::column,    Formation::line,
                                Formation::wedge,   Formation::ring, Formation::companion, Formation::none};

/// A flag, and the text given for it.
struct Flag {
    std::string name;
    std::string value;

    [[noreturn]] void refuse(const std::string& wanted) const {
        throw std::invalid_argument(name + " needs " + wanted + (value.empty() ? "" : ", not '" + value + "'"));
    }

    std::string path() const {
        if (value.empty()) {
            refuse("a path");
        }
        return value;
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    Number number(std::uint32_t least, std::uint32_t most) const {
        char* end = nullptr;
        const double parsed = std::strtod(value.c_str(), &end);
        const bool in_range = !value.empty() && *end == '\0' && parsed >= least && parsed <= most;
        if (!in_range || (std::integral<Number> && parsed != std::floor(parsed))) {
            refuse(std::string(std::integral<Number> ? "a whole number" : "a number") + " from " +
                   std::to_string(least) + " to " + std::to_string(most));
        }
        return static_cast<Number>(parsed);
    }

    template <class Choice, std::size_t Count>
        requires std::is_enum_v<Choice>
    Choice one_of(const std::array<Choice, Count>& choices) const {
        std::string names;
        for (const Choice choice : choices) {
            if (value == describe(choice)) {
                return choice;
            }
            names += std::string(names.empty() ? "" : ", ") + describe(choice);
        }
        refuse("one of " + names);
    }
};

void apply(const Flag& flag, Options& options) {
    if (flag.name == "--map") {
        options.map = flag.path();
    } else if (flag.name == "--layout") {
        options.layout = flag.one_of(sandbox::layouts);
    } else if (flag.name == "--followers") {
        options.followers = flag.number<std::uint32_t>(1, 10'000);
    } else if (flag.name == "--seed") {
        options.seed = flag.number<sandbox::Seed>(0, 0xFFFFFFFF);
    } else if (flag.name == "--settings") {
        options.settings = flag.one_of(std::array{Settings::standard, Settings::classic});
    } else if (flag.name == "--formation") {
        options.formation = flag.one_of(formations);
    } else if (flag.name == "--seconds") {
        options.seconds = flag.number<float>(1, 600);
    } else if (flag.name == "--frame") {
        options.frame = flag.number<float>(0, 1000);
    } else if (flag.name == "--out") {
        options.out = flag.path();
    } else {
        throw std::invalid_argument("'" + flag.name + "' is not a flag; --help lists them");
    }
}

}  // namespace

const char* describe(Settings settings) { return settings == Settings::classic ? "classic" : "default"; }

const char* usage() {
    return R"(Leads a squad through a level, prints how it went, and writes an animated SVG replay.

  --map PATH         roam a Moving AI .map file instead of touring the built-in level
  --layout NAME      roam a generated level: maze, rooms, pillars or open
  --seconds T        how long to roam (30)
  --followers N      from 1 to 10000 (8)
  --seed N           picks the generated level, the roaming and the start positions (1)
  --settings NAME    default, or classic for the published method (default)
  --formation NAME   cluster, file, column, line, wedge, ring, companion or none (cluster)
  --frame T          write a still of the moment T seconds in, instead of a replay
  --out PATH         where to write (replay.svg, or frame.svg with --frame)
  --help
)";
}

Options parse(std::span<char* const> arguments) {
    Options options;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string word = arguments[i];
        if (word == "--help" || word == "-h") {
            options.help = true;
        } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
            apply({word.substr(0, equals), word.substr(equals + 1)}, options);
        } else {
            const bool has_value = i + 1 < arguments.size() && !std::string_view(arguments[i + 1]).starts_with("--");
            apply({word, has_value ? arguments[++i] : ""}, options);
        }
    }
    if (options.map && options.layout) {
        throw std::invalid_argument("--map and --layout both choose the level; give one of them");
    }
    if (options.seconds && !options.map && !options.layout) {
        throw std::invalid_argument("--seconds needs --map or --layout, since the built-in tour has a fixed length");
    }
    return options;
}

}  // namespace demo
