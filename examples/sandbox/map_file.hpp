// Reads the grid maps of the Moving AI Lab's pathfinding benchmarks.
#pragma once

#include <iosfwd>
#include <string>

#include "level.hpp"

namespace sandbox {

/// `.`, `G` and `S` become floor; `@`, `O`, `T` and `W` become wall.
/// Throws std::runtime_error with `name`, the line and the cause.
Level read_map(std::istream& text, const std::string& name);

/// The same, from a file.
Level load_map(const std::string& path);

}  // namespace sandbox
