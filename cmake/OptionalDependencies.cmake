# Libraries that only some tests, examples and benchmarks use. Each target exists only if its library is installed:
# box2d::box2d, Eigen3::Eigen, retinue_bullet, and retinue_detour (Recast, Detour and DetourCrowd).
find_package(box2d 2.4...<3 CONFIG QUIET)
find_package(Eigen3 CONFIG QUIET)

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND)
    add_library(retinue_bullet INTERFACE IMPORTED)
    target_include_directories(retinue_bullet INTERFACE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(retinue_bullet INTERFACE ${BULLET_LIBRARIES})
endif()

find_path(RETINUE_DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)
find_library(RETINUE_RECAST_LIBRARY Recast)
find_library(RETINUE_DETOUR_LIBRARY Detour)
find_library(RETINUE_CROWD_LIBRARY DetourCrowd)
if(RETINUE_DETOUR_INCLUDE_DIR AND RETINUE_RECAST_LIBRARY AND RETINUE_DETOUR_LIBRARY AND RETINUE_CROWD_LIBRARY)
    add_library(retinue_detour INTERFACE IMPORTED)
    target_include_directories(retinue_detour INTERFACE ${RETINUE_DETOUR_INCLUDE_DIR})
    target_link_libraries(retinue_detour INTERFACE ${RETINUE_CROWD_LIBRARY} ${RETINUE_DETOUR_LIBRARY}
                                                   ${RETINUE_RECAST_LIBRARY})
endif()
