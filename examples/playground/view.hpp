// What is shown, and where on the screen.
#pragma once

#include <SDL.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "game.hpp"

namespace playground {

inline constexpr int panel_width = 330;

/// The part of the window that shows one party.
struct Pane {
    std::size_t party = 0;
    SDL_Rect area{};
    /// Where the world's origin is on the screen, and pixels per metre.
    Vec2 origin;
    float scale = 1;

    Vec2 to_screen(Vec2 world) const { return origin + world * scale; }
    Vec2 to_world(Vec2 screen) const { return (screen - origin) / scale; }
};

enum class Showing : std::uint8_t { defaults, classic, both };

/// Groups of the marks that `retinue::draw` makes.
enum class Layer : std::uint8_t { ground, trail, slots, casts, reasons };
inline constexpr std::array layer_names{"ground", "trail", "slots", "casts", "reasons"};

struct View {
    Showing showing = Showing::defaults;
    std::array<bool, layer_names.size()> layers{true, true, true, true, false};
    /// Pixels per metre. A level too small to fill its pane at this scale is enlarged.
    float zoom = 20;

    bool shows(Layer layer) const { return layers[static_cast<std::size_t>(layer)]; }

    /// Panes follow the leader, but not past the level's edges.
    std::vector<Pane> panes(const Game& game, Vec2 window_size) const;
};

/// Draws the level, and the party through `retinue::draw`. Text goes to Dear ImGui's current frame.
void draw(SDL_Renderer& renderer, const Game& game, const View& view, const Pane& pane);

}  // namespace playground
