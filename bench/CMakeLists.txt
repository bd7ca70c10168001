if(NOT TARGET retinue_level3d)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples/mesh_tour/sandbox3d sandbox3d)
endif()
find_package(Threads REQUIRED)

# What is timed is compiled apart, so that the rest does not use up the compiler's allowance for inlining.
set(timed subjects/squad.cpp suites/vectors.cpp suites/parts.cpp)
add_executable(
    retinue_bench ${timed} main.cpp harness/arena.cpp harness/suite.cpp harness/timing.cpp harness/trial.cpp
                  suites/fleet.cpp suites/presets.cpp suites/squads.cpp suites/tile_grid.cpp)
target_link_libraries(retinue_bench PRIVATE retinue_level3d benchmark::benchmark Threads::Threads)
set_target_properties(retinue_bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
set_source_files_properties(${timed} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

function(retinue_bench_on library part debian_package)
    if(TARGET ${library})
        target_sources(retinue_bench PRIVATE ${ARGN})
        target_link_libraries(retinue_bench PRIVATE ${library})
    else()
        retinue_skip("${part}" ${debian_package})
    endif()
endfunction()

retinue_bench_on(box2d::box2d "the Box2D benchmarks" libbox2d-dev suites/box2d.cpp)
retinue_bench_on(retinue_world3d "the Bullet benchmarks" libbullet-dev suites/bullet.cpp)
retinue_bench_on(retinue_navmesh "the Detour and DetourCrowd benchmarks" librecast-dev suites/detour.cpp subjects/crowd.cpp)
