#include "controls.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <exception>

#include "status.hpp"

namespace playground {
namespace {

std::optional<sandbox::Cell> paint_of(Tool tool) {
    switch (tool) {
        case Tool::wall: return sandbox::Cell::wall;
        case Tool::pit: return sandbox::Cell::pit;
        case Tool::floor: return sandbox::Cell::floor;
        default: return std::nullopt;
    }
}

bool typing() { return ImGui::GetIO().WantTextInput; }

}  // namespace

void Controls::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
            if (event.key.keysym.sym == SDLK_F2) {
                print_status(game_, panes());
            } else if (!typing() && event.key.repeat == 0) {
                press_key(event.key.keysym.sym);
            }
            break;
        case SDL_MOUSEBUTTONDOWN: press_button(event.button); break;
        case SDL_MOUSEMOTION: drag_to(Tile{event.motion.x, event.motion.y}.centre()); break;
        case SDL_MOUSEBUTTONUP: release_button(); break;
        case SDL_MOUSEWHEEL:
            if (!ImGui::GetIO().WantCaptureMouse) {
                const float factor = std::pow(1.2F, static_cast<float>(event.wheel.y));
                view_.zoom = std::clamp(panes().front().scale * factor, 3.0F, 120.0F);
            }
            break;
        case SDL_DROPFILE:
            open(event.drop.file);
            SDL_free(event.drop.file);
            break;
        default: break;
    }
}

Vec2 Controls::way() const {
    if (drag_ && drag_->tool == Tool::lead) {
        return capped((to_world(*drag_) - game_.leader().position) / (game_.leader_speed * sandbox::tick), 1);
    }
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const auto down = [keys](SDL_Scancode letter, SDL_Scancode arrow) {
        return !typing() && (keys[letter] != 0 || keys[arrow] != 0) ? 1.0F : 0.0F;
    };
    return sandbox::direction({down(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - down(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                               down(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - down(SDL_SCANCODE_W, SDL_SCANCODE_UP)});
}

void Controls::draw_aim() const {
    if (drag_ && drag_->tool == Tool::toss && drag_->follower) {
        const Vec2 from = panes().at(drag_->pane).to_screen(drag_->start);
        ImGui::GetBackgroundDrawList()->AddLine({from.x, from.y}, {drag_->pointer.x, drag_->pointer.y},
                                                ImColor(224, 49, 49), 2);
    }
}

void Controls::open(const char* path) {
    try {
        game_.notice.clear();
        game_.open(path);
    } catch (const std::exception& error) {
        game_.notice = error.what();
    }
}

std::vector<Pane> Controls::panes() const {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return view_.panes(game_, {size.x, size.y});
}

Vec2 Controls::to_world(const Drag& drag) const { return panes().at(drag.pane).to_world(drag.pointer); }

void Controls::press_key(SDL_Keycode key) {
    constexpr int formation_count = static_cast<int>(retinue::Formation::none) + 1;
    if (key >= SDLK_1 && key < SDLK_1 + static_cast<int>(tool_names.size())) {
        tool = static_cast<Tool>(key - SDLK_1);
    }
    switch (key) {
        case SDLK_f:
            game_.set_formation(
                static_cast<retinue::Formation>((static_cast<int>(game_.formation()) + 1) % formation_count));
            break;
        case SDLK_c:
            view_.showing = view_.showing == Showing::both ? Showing::defaults : Showing::both;
            drag_.reset();
            break;
        case SDLK_n: game_.add_followers(10); break;
        case SDLK_BACKSPACE: game_.remove_follower(); break;
        case SDLK_r: game_.regroup(); break;
        case SDLK_SPACE: paused = !paused; break;
        default: break;
    }
}

void Controls::press_button(const SDL_MouseButtonEvent& button) {
    const std::vector<Pane> shown = panes();
    const SDL_Point point{button.x, button.y};
    const auto pane = std::find_if(shown.begin(), shown.end(),
                                   [&](const Pane& each) { return SDL_PointInRect(&point, &each.area) == SDL_TRUE; });
    if (pane == shown.end() || (button.button != SDL_BUTTON_LEFT && button.button != SDL_BUTTON_RIGHT)) {
        return;
    }
    const Vec2 pointer = Tile{button.x, button.y}.centre();
    const Vec2 at = pane->to_world(pointer);
    const Drag drag{button.button == SDL_BUTTON_RIGHT ? Tool::lead : tool,
                    static_cast<std::size_t>(pane - shown.begin()), pointer, at,
                    follower_near(game_.parties[pane->party], at)};
    drag_ = drag;
    game_.notice.clear();
    if (drag.tool == Tool::door) {
        game_.use_door(Tile::at(at));
    } else if (drag.tool == Tool::add) {
        game_.add_follower(at);
    } else if (drag.tool == Tool::hold && drag.follower) {
        game_.toggle_hold(*drag.follower);
    }
    drag_to(pointer);
}

void Controls::drag_to(Vec2 pointer) {
    if (!drag_) {
        return;
    }
    const Vec2 from = to_world(*drag_);
    drag_->pointer = pointer;
    const Vec2 to = to_world(*drag_);
    // A quick stroke skips tiles, so all those along it are painted.
    const int steps = 1 + static_cast<int>(4 * distance(from, to));
    for (int step = 0; step <= steps && paint_of(drag_->tool); ++step) {
        game_.paint(Tile::at(lerp(from, to, static_cast<float>(step) / static_cast<float>(steps))),
                    *paint_of(drag_->tool));
    }
}

void Controls::release_button() {
    if (drag_ && drag_->tool == Tool::toss && drag_->follower) {
        game_.throw_follower(*drag_->follower, to_world(*drag_) - drag_->start);
    }
    drag_.reset();
}

}  // namespace playground
