// Turns keys and the mouse into what happens in the game.
#pragma once

#include <SDL.h>

#include <array>
#include <cstdint>
#include <optional>

#include "view.hpp"

namespace playground {

/// What the left button does. Keys 1 to 8 choose.
enum class Tool : std::uint8_t { lead, wall, pit, floor, door, add, hold, toss };
inline constexpr std::array tool_names{"1 lead", "2 wall", "3 pit", "4 floor", "5 door", "6 add", "7 hold", "8 throw"};

class Controls {
  public:
    Controls(Game& game, View& view) : game_(game), view_(view) {}

    void handle(const SDL_Event& event);

    /// Where the player wants the leader to go in the next tick. At most 1 long.
    Vec2 way() const;

    /// Shows the throw that is being aimed.
    void draw_aim() const;

    /// Opens a map, or leaves the reason why not in the game's notice.
    void open(const char* path);

    Tool tool = Tool::lead;
    bool paused = false;

  private:
    /// A mouse button that went down in a pane and has not come up.
    struct Drag {
        Tool tool;
        std::size_t pane;
        /// On the screen.
        Vec2 pointer;
        /// In the world.
        Vec2 start;
        std::optional<FollowerIndex> follower;
    };

    std::vector<Pane> panes() const;
    Vec2 to_world(const Drag& drag) const;
    void press_key(SDL_Keycode key);
    void press_button(const SDL_MouseButtonEvent& button);
    void drag_to(Vec2 pointer);
    void release_button();

    Game& game_;
    View& view_;
    std::optional<Drag> drag_;
};

}  // namespace playground
