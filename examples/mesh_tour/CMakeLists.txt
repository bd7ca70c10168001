add_subdirectory(sandbox3d)

find_package(tinyobjloader CONFIG QUIET)
find_package(CLI11 CONFIG QUIET)
if(NOT (TARGET retinue_tour3d AND tinyobjloader_FOUND AND CLI11_FOUND))
    retinue_skip("the mesh tour" "libbullet-dev librecast-dev libtinyobjloader-dev libcli11-dev")
    return()
endif()

add_executable(mesh_tour main.cpp obj_file.cpp)
target_link_libraries(mesh_tour PRIVATE retinue_tour3d tinyobjloader::tinyobjloader CLI11::CLI11)

add_test(NAME mesh_tour.keep COMMAND mesh_tour ${CMAKE_CURRENT_SOURCE_DIR}/keep.obj --tours 2 --seconds 30)
