cmake_minimum_required(VERSION 3.21...3.31)
project(
    retinue
    VERSION 0.1.0
    DESCRIPTION "Followers that follow a leader with no navmesh"
    LANGUAGES CXX)

add_library(retinue INTERFACE)
add_library(retinue::retinue ALIAS retinue)
target_include_directories(retinue INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(retinue INTERFACE cxx_std_20)

option(RETINUE_INSTALL "Install Retinue's headers and CMake package" ${PROJECT_IS_TOP_LEVEL})
if(RETINUE_INSTALL)
    include(cmake/Install.cmake)
endif()

# A project that consumes Retinue gets the target above and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

option(RETINUE_BUILD_DEMO "Build the demo, which needs no other library" OFF)
option(RETINUE_BUILD_EXAMPLES "Build the demo and the other examples" OFF)
option(RETINUE_BUILD_TESTS "Build the tests" OFF)
option(RETINUE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
if(NOT (RETINUE_BUILD_DEMO OR RETINUE_BUILD_EXAMPLES OR RETINUE_BUILD_TESTS OR RETINUE_BUILD_BENCHMARKS))
    return()
endif()

enable_testing()
include(cmake/Development.cmake)
if(RETINUE_BUILD_EXAMPLES OR RETINUE_BUILD_TESTS OR RETINUE_BUILD_BENCHMARKS)
    include(cmake/Dependencies.cmake)
    include(cmake/OptionalDependencies.cmake)
endif()

add_subdirectory(examples)
if(RETINUE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
if(RETINUE_BUILD_BENCHMARKS AND EXISTS ${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt)
    add_subdirectory(bench)
endif()
