// The playground: lead followers through a level that you can change under their feet. See docs/playground.md.
#include <imgui.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "panel.hpp"
#include "window.hpp"

namespace playground {
namespace {

void play(Game& game) {
    Window window;
    View view;
    Controls controls(game, view);
    Panel panel(game, view, controls);
    float owed = 0;
    while (true) {
        window.begin_frame();
        // Ticks have a fixed length. A slow frame is made up for, to a point.
        owed = controls.paused ? 0 : std::min(owed + ImGui::GetIO().DeltaTime, 0.25F);
        while (owed >= sandbox::tick) {
            game.step(controls.way());
            owed -= sandbox::tick;
        }
        panel.show();
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        for (const Pane& pane : view.panes(game, {size.x, size.y})) {
            draw(window.renderer(), game, view, pane);
        }
        controls.draw_aim();
        window.end_frame();

        // Not every renderer waits for the display.
        SDL_Delay(4);
        for (SDL_Event event; window.poll(event);) {
            if (event.type == SDL_QUIT) {
                return;
            }
            controls.handle(event);
        }
    }
}

}  // namespace
}  // namespace playground

int main(int argc, char** argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        std::fputs("usage: playground [LEVEL.map]\n", stderr);
        return 2;
    }
    try {
        playground::Game game;
        if (argc == 2) {
            game.open(argv[1]);
        }
        playground::play(game);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "playground: %s\n", error.what());
        return 1;
    }
}
