find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(RETINUE_GUI QUIET IMPORTED_TARGET sdl2>=2.0.18 imgui)
endif()
find_path(RETINUE_IMGUI_BACKENDS imgui_impl_sdl.cpp PATHS /usr/share/doc/libimgui-dev/examples/backends
          DOC "The backends folder of Dear ImGui's sources")
if(NOT (RETINUE_GUI_FOUND AND RETINUE_IMGUI_BACKENDS))
    retinue_skip("the playground" "libsdl2-dev libimgui-dev pkg-config")
    return()
endif()

# Dear ImGui ships its backends as sources. They are not ours, so they do not get our warnings.
add_library(playground_backends STATIC ${RETINUE_IMGUI_BACKENDS}/imgui_impl_sdl.cpp
                                       ${RETINUE_IMGUI_BACKENDS}/imgui_impl_sdlrenderer.cpp)
target_include_directories(playground_backends SYSTEM PUBLIC ${RETINUE_GUI_imgui_INCLUDEDIR}/backends)
target_link_libraries(playground_backends PUBLIC PkgConfig::RETINUE_GUI)

add_executable(playground controls.cpp game.cpp main.cpp panel.cpp party.cpp status.cpp view.cpp window.cpp)
target_link_libraries(playground PRIVATE retinue_sandbox playground_backends)
set_target_properties(playground PROPERTIES UNITY_BUILD ON)
