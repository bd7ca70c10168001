// The Dear ImGui panel at the left of the window.
#pragma once

#include <array>

#include "controls.hpp"

namespace playground {

class Panel {
  public:
    Panel(Game& game, View& view, Controls& controls) : game_(game), view_(view), controls_(controls) {}

    /// Call once in each of Dear ImGui's frames.
    void show();

  private:
    void show_tools();
    void show_squad();
    void show_settings(Party& party);
    void show_level();

    Game& game_;
    View& view_;
    Controls& controls_;
    std::array<char, 4096> path_{};
};

}  // namespace playground
