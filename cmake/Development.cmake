# Flags and helpers for Retinue's own programs. None of this reaches a project that consumes the library.
option(RETINUE_STRICT "Treat warnings and skipped optional parts as errors" OFF)
option(RETINUE_UNITY_BUILD "Compile the sources of a target together where that is safe" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The library with our flags. Every program in this repository links it, directly or through retinue_sandbox.
add_library(retinue_dev INTERFACE)
target_link_libraries(retinue_dev INTERFACE retinue::retinue)
if(MSVC)
    target_compile_options(retinue_dev INTERFACE /W4 $<$<BOOL:${RETINUE_STRICT}>:/WX>)
else()
    target_compile_options(retinue_dev INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -ffp-contract=off
                                                 $<$<BOOL:${RETINUE_STRICT}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports an impossible overlap in "literal" + std::string.
    target_compile_options(retinue_dev INTERFACE -Wno-restrict)
endif()

# Records that a part is left out for want of an optional library. cmake/test.sh prints the list.
file(REMOVE ${PROJECT_BINARY_DIR}/skipped.txt)
function(retinue_skip part debian_package)
    set(note "${part}: install ${debian_package} or your system's equivalent")
    if(RETINUE_STRICT)
        message(SEND_ERROR "Cannot build ${note}")
    endif()
    message(STATUS "Skipping ${note}")
    file(APPEND ${PROJECT_BINARY_DIR}/skipped.txt "${note}\n")
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt, except those named.
function(retinue_add_subdirectories)
    cmake_parse_arguments(arg "" "" EXCEPT ${ARGN})
    file(GLOB lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        if(NOT folder IN_LIST arg_EXCEPT)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
