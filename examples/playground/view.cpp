#include "view.hpp"

#include <imgui.h>

#include <algorithm>
#include <retinue/debug_draw.hpp>
#include <sandbox/palette.hpp>
#include <string>

namespace playground {
namespace {

using retinue::Ink;
using sandbox::Colour;

constexpr Colour shut_door_colour{0xA9672E};
constexpr Colour open_door_colour{0xEBD3B4};
constexpr Colour beyond_colour{0x343944};

SDL_Color to_sdl(Colour colour) {
    const auto rgb = static_cast<std::uint32_t>(colour);
    return {static_cast<Uint8>(rgb >> 16U), static_cast<Uint8>(rgb >> 8U), static_cast<Uint8>(rgb), SDL_ALPHA_OPAQUE};
}

/// A `retinue::Canvas`. Shapes go straight to SDL, because a crowd overflows Dear ImGui's 16-bit indices.
class Painter {
  public:
    Painter(SDL_Renderer& renderer, const View& view, const Pane& pane)
        : renderer_(&renderer), view_(view), pane_(pane) {}

    void line(Vec2 from, Vec2 to, Ink ink) const {
        if (shows(ink)) {
            stroke(from, to, sandbox::colour_of(ink == Ink::ground ? Ink::cast_clear : ink),
                   ink == Ink::ground ? 70 : 255);
        }
    }

    void point(Vec2 at, float radius, Ink ink) const {
        if (shows(ink)) {
            // The leader stays easy to find from afar.
            disc(at, ink == Ink::leader ? std::max(radius, 5 / pane_.scale) : radius, sandbox::colour_of(ink));
        }
    }

    /// A label that would cover an earlier one is left out.
    void label(Vec2 at, const char* text, Ink /*ink*/) {
        if (!view_.shows(Layer::reasons)) {
            return;
        }
        const Tile corner = Tile::at(pane_.to_screen(at + Vec2{sandbox::body_radius, 0}));
        const ImVec2 size = ImGui::CalcTextSize(text);
        const SDL_Rect room{corner.x, corner.y, static_cast<int>(size.x), static_cast<int>(size.y)};
        if (std::none_of(labels_.begin(), labels_.end(),
                         [&](const SDL_Rect& taken) { return SDL_HasIntersection(&room, &taken) == SDL_TRUE; })) {
            labels_.push_back(room);
            write(corner.centre(), text, sandbox::text_colour);
        }
    }

    void stroke(Vec2 from, Vec2 to, Colour colour, Uint8 alpha = SDL_ALPHA_OPAQUE) const {
        const Vec2 a = pane_.to_screen(from);
        const Vec2 b = pane_.to_screen(to);
        use(colour, alpha);
        SDL_RenderDrawLineF(renderer_, a.x, a.y, b.x, b.y);
    }

    void disc(Vec2 at, float radius, Colour colour) const {
        const Vec2 centre = pane_.to_screen(at);
        const float pixels = std::max(radius * pane_.scale, 1.5F);
        use(colour);
        for (int row = -static_cast<int>(pixels); row <= static_cast<int>(pixels); ++row) {
            const auto y = static_cast<float>(row);
            const float half = std::sqrt(pixels * pixels - y * y);
            fill(centre + Vec2{-half, y}, centre + Vec2{half, y + 1});
        }
    }

    void box(Vec2 centre, Vec2 size, Colour colour) const {
        use(colour);
        fill(pane_.to_screen(centre - size / 2), pane_.to_screen(centre + size / 2));
    }

    void clear() const {
        use(beyond_colour);
        SDL_RenderFillRect(renderer_, &pane_.area);
    }

    void write(Vec2 screen, const char* text, Colour colour) const {
        const SDL_Color c = to_sdl(colour);
        const ImVec4 clip(static_cast<float>(pane_.area.x), 0, static_cast<float>(pane_.area.x + pane_.area.w),
                          static_cast<float>(pane_.area.h));
        ImGui::GetBackgroundDrawList()->AddText(nullptr, 0, {screen.x, screen.y}, ImColor(c.r, c.g, c.b), text, nullptr,
                                                0, &clip);
    }

  private:
    bool shows(Ink ink) const {
        if (ink == Ink::ground || ink >= Ink::leader) {
            return ink != Ink::ground || view_.shows(Layer::ground);
        }
        if (ink >= Ink::cast_clear) {
            return view_.shows(Layer::casts);
        }
        return view_.shows(ink >= Ink::slot ? Layer::slots : Layer::trail);
    }

    void use(Colour colour, Uint8 alpha = SDL_ALPHA_OPAQUE) const {
        const SDL_Color c = to_sdl(colour);
        SDL_SetRenderDrawColor(renderer_, c.r, c.g, c.b, alpha);
    }

    /// Corners are rounded, not sizes, so that neighbouring tiles leave no seam.
    void fill(Vec2 low, Vec2 high) const {
        const Tile a = Tile::at(low);
        const Tile b = Tile::at(high);
        const SDL_Rect rect{a.x, a.y, std::max(b.x - a.x, 1), std::max(b.y - a.y, 1)};
        SDL_RenderFillRect(renderer_, &rect);
    }

    SDL_Renderer* renderer_;
    const View& view_;
    const Pane& pane_;
    std::vector<SDL_Rect> labels_;
};

Vec2 size_of(const sandbox::Level& level) { return Tile{level.width(), level.height()}.centre(); }

void draw_level(const Painter& painter, const Game& game, const Pane& pane) {
    const sandbox::Level& level = game.level();
    painter.clear();
    painter.box((size_of(level) - Vec2{1, 1}) / 2, size_of(level), sandbox::floor_colour);
    const Tile first = Tile::at(pane.to_world(Tile{pane.area.x, 0}.centre()));
    const Tile last = Tile::at(pane.to_world(Tile{pane.area.x + pane.area.w, pane.area.h}.centre()));
    for (int y = std::max(first.y, 0); y <= std::min(last.y, level.height() - 1); ++y) {
        for (int x = std::max(first.x, 0); x <= std::min(last.x, level.width() - 1); ++x) {
            if (const auto block = block_of(level.cell(x, y), x, y)) {
                painter.box(block->centre, block->size, colour_of(block->kind));
            }
        }
    }
    for (const auto& [tile, door] : game.doors()) {
        painter.box(tile.centre(), {1, 1}, door == Door::shut ? shut_door_colour : open_door_colour);
    }
}

/// What the game knows and the squad does not.
void draw_bodies(const Painter& painter, const sandbox::World& world) {
    for (const sandbox::Body& body : world.bodies) {
        if (body.fallen) {
            painter.disc(body.position, body.radius * 0.7F, colour_of(sandbox::Obstacle::pit));
        } else if (body.held) {
            painter.box(body.position, {body.radius, body.radius}, sandbox::text_colour);
        }
    }
    painter.disc(world.leader.position + world.leader.forward * (sandbox::body_radius / 2), sandbox::body_radius / 3,
                 sandbox::floor_colour);
}

}  // namespace

std::vector<Pane> View::panes(const Game& game, Vec2 window_size) const {
    const int count = showing == Showing::both ? 2 : 1;
    const Tile window = Tile::at(window_size);
    const Tile size{std::max((window.x - panel_width) / count, 1), std::max(window.y, 1)};
    const Vec2 margin{0.5F, 2};
    const Vec2 extent = size_of(game.level()) + margin * 2;
    const float scale = std::max(zoom, std::min(size.centre().x / extent.x, size.centre().y / extent.y));
    const auto follow = [scale](float leader, float side, float room, int pixels) {
        const float middle = (side - 1) / 2;
        const float play = std::max(room - static_cast<float>(pixels) / scale, 0.0F) / 2;
        return std::clamp(leader, middle - play, middle + play);
    };
    const Vec2 focus{follow(game.leader().position.x, size_of(game.level()).x, extent.x, size.x),
                     follow(game.leader().position.y, size_of(game.level()).y, extent.y, size.y)};
    std::vector<Pane> result;
    for (int i = 0; i < count; ++i) {
        const int left = panel_width + i * size.x;
        result.push_back({showing == Showing::classic ? 1 : static_cast<std::size_t>(i),
                          {left, 0, size.x, size.y},
                          Tile{left, 0}.centre() + size.centre() / 2 - focus * scale,
                          scale});
    }
    return result;
}

void draw(SDL_Renderer& renderer, const Game& game, const View& view, const Pane& pane) {
    const Party& party = game.parties[pane.party];
    Painter painter(renderer, view, pane);
    SDL_RenderSetClipRect(&renderer, &pane.area);
    draw_level(painter, game, pane);
    retinue::draw(party.scene.squad, painter);
    draw_bodies(painter, party.scene.world);

    const Vec2 corner = Tile{pane.area.x, 0}.centre();
    const Vec2 bar{static_cast<float>(pane.area.w), 26};
    painter.box(pane.to_world(corner + bar / 2), bar / pane.scale, sandbox::text_colour);
    painter.write(corner + Vec2{10, 6}, (party.name + (": " + party.summary())).c_str(), sandbox::floor_colour);
    SDL_RenderSetClipRect(&renderer, nullptr);
}

}  // namespace playground
