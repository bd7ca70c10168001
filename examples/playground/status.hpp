// The state of the playground as text, for a bug report or a script.
#pragma once

#include <vector>

#include "view.hpp"

namespace playground {

/// Prints one line of JSON to standard output.
void print_status(const Game& game, const std::vector<Pane>& panes);

}  // namespace playground
