#include "window.hpp"

#include <imgui.h>
#include <imgui_impl_sdl.h>
#include <imgui_impl_sdlrenderer.h>

#include <stdexcept>
#include <string>

namespace playground {

Window::Window() {
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        window_.reset(SDL_CreateWindow("Retinue playground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 760,
                                       SDL_WINDOW_RESIZABLE));
    }
    if (window_) {
        renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
    }
    if (!renderer_) {
        throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
    }
    // With no display, SDL falls back on a driver that shows nothing.
    if (const std::string driver = SDL_GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy") {
        throw std::runtime_error("cannot open a window: there is no display");
    }
    SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg].w = 1;
    ImGui_ImplSDL2_InitForSDLRenderer(window_.get());
    ImGui_ImplSDLRenderer_Init(renderer_.get());
}

Window::~Window() {
    ImGui_ImplSDLRenderer_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    renderer_.reset();
    window_.reset();
    SDL_Quit();
}

bool Window::poll(SDL_Event& event) {
    if (SDL_PollEvent(&event) == 0) {
        return false;
    }
    ImGui_ImplSDL2_ProcessEvent(&event);
    return true;
}

void Window::begin_frame() {
    ImGui_ImplSDLRenderer_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    SDL_RenderClear(renderer_.get());
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplSDLRenderer_RenderDrawData(ImGui::GetDrawData());
    SDL_RenderPresent(renderer_.get());
}

}  // namespace playground
