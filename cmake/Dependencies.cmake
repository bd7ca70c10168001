# What the tests, examples and benchmarks cannot do without: an installed package, or else a pinned download.
include(FetchContent)

option(RETINUE_DOWNLOAD "Download Catch2, GLM and Google Benchmark if they are not installed" ON)
set(RETINUE_DOWNLOAD_BASE "https://github.com" CACHE STRING "Where the pinned archives are downloaded from")

# cmake/test.sh installs its conda-forge packages here.
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/.deps)

file(REMOVE ${PROJECT_BINARY_DIR}/missing.txt)
macro(retinue_require package least_version archive sha256)
    find_package(${package} ${least_version} CONFIG QUIET)
    if(NOT ${package}_FOUND AND RETINUE_DOWNLOAD)
        message(STATUS "${package} is not installed: downloading ${RETINUE_DOWNLOAD_BASE}/${archive}")
        FetchContent_Declare(${package} SYSTEM URL ${RETINUE_DOWNLOAD_BASE}/${archive} URL_HASH SHA256=${sha256})
        FetchContent_MakeAvailable(${package})
    elseif(NOT ${package}_FOUND)
        file(APPEND ${PROJECT_BINARY_DIR}/missing.txt "${package}\n")
    endif()
endmacro()

block(PROPAGATE Catch2_DIR catch2_SOURCE_DIR)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(BENCHMARK_ENABLE_TESTING OFF)
    set(BENCHMARK_ENABLE_INSTALL OFF)
    set(BENCHMARK_ENABLE_WERROR OFF)
    set(GLM_BUILD_LIBRARY OFF)

    retinue_require(glm "" g-truc/glm/archive/refs/tags/1.0.3.tar.gz
                    6775e47231a446fd086d660ecc18bcd076531cfedd912fbd66e576b118607001)
    if(RETINUE_BUILD_TESTS)
        retinue_require(Catch2 3 catchorg/Catch2/archive/v3.5.4.tar.gz
                        b7754b711242c167d8f60b890695347f90a1ebc95949a045385114165d606dbb)
    endif()
    if(RETINUE_BUILD_BENCHMARKS)
        retinue_require(benchmark 1.7 google/benchmark/archive/v1.9.5.tar.gz
                        9631341c82bac4a288bef951f8b26b41f69021794184ece969f8473977eaa340)
    endif()
endblock()

if(EXISTS ${PROJECT_BINARY_DIR}/missing.txt)
    file(STRINGS ${PROJECT_BINARY_DIR}/missing.txt missing)
    message(FATAL_ERROR "Not installed, and RETINUE_DOWNLOAD is off: ${missing}")
endif()

# Catch2's helper for CTest sits beside its package file, or in extras/ of its sources.
list(APPEND CMAKE_MODULE_PATH ${Catch2_DIR} ${catch2_SOURCE_DIR}/extras)
