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

# Files as editors and exporters leave them: each is read, or refused with its cause.
string(ASCII 239 187 191 byte_order_mark)
function(mesh_tour_reads name text expected)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.obj "${text}")
    add_test(NAME mesh_tour.${name} COMMAND mesh_tour ${name}.obj --tours 1 --seconds 1 --followers 1)
    set_tests_properties(mesh_tour.${name} PROPERTIES PASS_REGULAR_EXPRESSION ${expected})
endfunction()
mesh_tour_reads(from_windows "${byte_order_mark}v 0 0 0\r\n\r\nv 9 0 0\r\nv 0 0 9\r\nf 1 3 2" "1 triangles.* all ")
mesh_tour_reads(empty "" "has no faces")
mesh_tour_reads(missing_vertex "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 3 2\nf 1 3 2 4\n" "not among the 3")
mesh_tour_reads(z_up "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n" "y must be up")
