# The 2D world that tests, benchmarks and examples share. Include its headers as <sandbox/level.hpp> and so on.
add_library(retinue_sandbox INTERFACE)
target_include_directories(retinue_sandbox INTERFACE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(retinue_sandbox INTERFACE retinue_dev)
