if(NOT TARGET retinue_level3d)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples/mesh_tour/sandbox3d sandbox3d)
endif()

retinue_add_tests(retinue_adapter_tests conformance_test.cpp tile_grid_test.cpp)
target_link_libraries(retinue_adapter_tests PRIVATE retinue_level3d)

function(retinue_test_on library part debian_package)
    if(TARGET ${library})
        target_sources(retinue_adapter_tests PRIVATE ${ARGN})
        target_link_libraries(retinue_adapter_tests PRIVATE ${library})
    else()
        retinue_skip("${part}" ${debian_package})
    endif()
endfunction()

retinue_test_on(box2d::box2d "the Box2D adapter's tests" libbox2d-dev box2d_test.cpp)
retinue_test_on(retinue_navmesh "the Detour adapter's tests" librecast-dev detour_test.cpp)
retinue_test_on(retinue_world3d "the Bullet adapter's tests and the 3D cases" libbullet-dev bullet_test.cpp
                following_test.cpp)

# Each block of docs/callback.md that follows <!-- snippet: NAME --> becomes <snippets/NAME.inc>.
set(page ${PROJECT_SOURCE_DIR}/docs/callback.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
foreach(name tiles box2d bullet detour conformance)
    if(NOT text MATCHES "<!-- snippet: ${name} -->[\r\n]+```cpp([^`]+)```")
        message(FATAL_ERROR "${page} has no snippet named ${name}")
    endif()
    file(CONFIGURE OUTPUT snippets/${name}.inc CONTENT "@CMAKE_MATCH_1@" @ONLY)
endforeach()
target_include_directories(retinue_adapter_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
