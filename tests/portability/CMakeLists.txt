# The other files here are built by run.sh, with several compilers.
retinue_add_tests(retinue_vector_tests vector_types_test.cpp)
if(NOT MSVC)
    # A dozen squads are slow to optimise, and the scene is short.
    target_compile_options(retinue_vector_tests PRIVATE -O0)
endif()

function(test_vectors_of library target debian_package)
    if(TARGET ${target})
        string(TOUPPER ${library} name)
        target_link_libraries(retinue_vector_tests PRIVATE ${target})
        target_compile_definitions(retinue_vector_tests PRIVATE RETINUE_TEST_${name})
    else()
        retinue_skip("the test of ${library}'s vectors" ${debian_package})
    endif()
endfunction()

test_vectors_of(Eigen Eigen3::Eigen libeigen3-dev)
test_vectors_of(Bullet retinue_bullet libbullet-dev)
test_vectors_of(Box2D box2d::box2d libbox2d-dev)
