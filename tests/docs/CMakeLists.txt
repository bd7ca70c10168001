# Compiles every C++ block of the manual from the Markdown itself. A block that starts with #include is a source file.
# Any other is the body of a function that can use the members of Game, in game.hpp.

# Sets `blocks` to the names of variables that hold the page's code blocks in one language.
function(read_blocks page language blocks)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    file(READ ${page} rest)
    cmake_path(GET page STEM stem)
    set(names)
    while(rest MATCHES "```${language}\r?\n([^`]*)```(.*)")
        set(rest "${CMAKE_MATCH_2}")
        list(LENGTH names number)
        string(MAKE_C_IDENTIFIER ${stem}_${language}_${number} name)
        set(${name} "${CMAKE_MATCH_1}" PARENT_SCOPE)
        list(APPEND names ${name})
    endwhile()
    set(${blocks} ${names} PARENT_SCOPE)
endfunction()

# The adapters' tests compile callback.md, and engines.md needs engines that cannot be installed.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(FILTER pages EXCLUDE REGEX "/(callback|engines)\\.md$")

set(fragments "#include \"game.hpp\"\n")
set(sources fragments.cpp)
foreach(page ${PROJECT_SOURCE_DIR}/README.md ${pages})
    read_blocks(${page} cpp blocks)
    foreach(name IN LISTS blocks)
        if("${${name}}" MATCHES "^#include")
            file(CONFIGURE OUTPUT ${name}.cpp CONTENT "@${name}@" @ONLY)
            list(APPEND sources ${name}.cpp)
        else()
            string(APPEND fragments "struct ${name} : docs::Game { void run(); };\n"
                                    "void ${name}::run() {\n${${name}}}\n")
        endif()
    endforeach()
endforeach()
file(CONFIGURE OUTPUT fragments.cpp CONTENT "@fragments@" @ONLY)

list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_library(retinue_docs_snippets OBJECT ${sources})
target_link_libraries(retinue_docs_snippets PRIVATE retinue_dev glm::glm)
target_include_directories(retinue_docs_snippets PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT MSVC)
    # A block may declare a name that Game has, and nothing here is run.
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-O0;-Wno-shadow")
endif()

# The README's project, as written, with this checkout in place of the repository that it would fetch.
read_blocks(${PROJECT_SOURCE_DIR}/README.md cmake blocks)
file(CONFIGURE OUTPUT readme/CMakeLists.txt CONTENT "@README_cmake_0@" @ONLY)
file(CONFIGURE OUTPUT readme/main.cpp CONTENT "@README_cpp_0@" @ONLY)
add_test(NAME docs_readme
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test readme readme/build --build-generator ${CMAKE_GENERATOR}
                 --build-options -DFETCHCONTENT_SOURCE_DIR_RETINUE=${PROJECT_SOURCE_DIR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} --test-command game)
set_tests_properties(docs_readme PROPERTIES PASS_REGULAR_EXPRESSION "The leader is at 40 m, and the pup at 3[6-9] m")

find_package(Python3 COMPONENTS Interpreter QUIET)
if(Python3_FOUND)
    add_test(NAME docs_reference COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_reference.py)
else()
    retinue_skip("the check of docs/reference.md" python3)
endif()
