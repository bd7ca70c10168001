// An SDL window with Dear ImGui in it.
#pragma once

#include <SDL.h>

#include <memory>

namespace playground {

class Window {
  public:
    /// Throws std::runtime_error with SDL's reason if there can be no window.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    SDL_Renderer& renderer() { return *renderer_; }

    /// Takes the next event, if there is one. Dear ImGui sees it too.
    bool poll(SDL_Event& event);
    void begin_frame();
    void end_frame();

  private:
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{nullptr, SDL_DestroyRenderer};
};

}  // namespace playground
