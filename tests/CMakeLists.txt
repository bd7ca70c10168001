include(Catch)

# A Catch2 program whose cases CTest runs one by one. It can include the sandbox, GLM and headers under tests/.
function(retinue_add_tests name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE retinue_sandbox Catch2::Catch2WithMain glm::glm)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    catch_discover_tests(${name})
endfunction()

set(RETINUE_TEST_FOLDERS core trail casts follow formation squad cases sandbox
    CACHE STRING "The folders of tests/ whose files make up retinue_tests")
list(TRANSFORM RETINUE_TEST_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
if(sources)
    retinue_add_tests(retinue_tests ${sources})
    target_precompile_headers(retinue_tests PRIVATE <algorithm> <cmath> <functional> <optional> <span> <string> <vector>
                              <catch2/catch_template_test_macros.hpp> <catch2/catch_test_macros.hpp>
                              <catch2/generators/catch_generators.hpp>)
endif()

retinue_add_subdirectories()
