# The 2D world that tests, benchmarks and examples share. Include its headers as <sandbox/level.hpp> and so on.
add_library(
    retinue_sandbox STATIC
    # These know nothing of the library, and make one unity batch that a change to it does not rebuild.
    collision.cpp generate.cpp level.cpp map_file.cpp paths.cpp quality.cpp route.cpp world.cpp
    scene.cpp sketch.cpp svg.cpp)
target_include_directories(retinue_sandbox PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(retinue_sandbox PUBLIC retinue_dev)
set_target_properties(retinue_sandbox PROPERTIES UNITY_BUILD ${RETINUE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 8)
