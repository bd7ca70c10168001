# The 3D world that the mesh tour and the adapters' tests share. Include its headers as <sandbox3d/level.hpp>.
# Each part is built only if its library is installed.
add_library(retinue_level3d STATIC level.cpp)
target_include_directories(retinue_level3d PUBLIC ..)
target_link_libraries(retinue_level3d PUBLIC retinue_sandbox glm::glm)

if(TARGET retinue_bullet)
    add_library(retinue_world3d STATIC character.cpp party.cpp world.cpp)
    target_link_libraries(retinue_world3d PUBLIC retinue_level3d retinue_bullet)
endif()

if(TARGET retinue_detour)
    add_library(retinue_navmesh STATIC navmesh.cpp)
    target_link_libraries(retinue_navmesh PUBLIC retinue_level3d retinue_detour)
endif()

if(TARGET retinue_bullet AND TARGET retinue_detour)
    add_library(retinue_tour3d STATIC tour.cpp)
    target_link_libraries(retinue_tour3d PUBLIC retinue_world3d retinue_navmesh)
endif()
