add_executable(retinue_demo main.cpp options.cpp)
target_link_libraries(retinue_demo PRIVATE retinue_sandbox)
set_target_properties(retinue_demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              UNITY_BUILD ${RETINUE_UNITY_BUILD})

add_custom_target(run_demo COMMAND retinue_demo WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)

# Runs the demo with some flags and looks for a pattern in what it prints.
function(test_demo name pattern)
    add_test(NAME demo_${name} COMMAND retinue_demo --out ${name}.svg ${ARGN})
    set_tests_properties(demo_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${pattern})
endfunction()

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/yard.map "type octile\r\nheight 3\r\nwidth 6\r\nmap\r\n......\r\n.TT@..\r\n......\r\n")
test_demo(tour "at the end +8 of 8\n +fell into a pit +0\n")
test_demo(map "yard.map: 3 following.*3 of 3" --map yard.map --followers 3 --seed 2 --seconds 10)
test_demo(still "wedge formation, classic settings.*Wrote" --layout maze --formation=wedge --settings classic --frame 5)
test_demo(missing_map "nowhere.map: cannot be opened" --map nowhere.map)
test_demo(unknown_flag "'--folowers' is not a flag" --folowers 3)
test_demo(bad_number "--followers needs a whole number from 1 to 10000, not '2.5'" --followers 2.5)
test_demo(bad_name "--formation needs one of cluster, file" --formation blob)
test_demo(late_frame "--frame is past the end" --frame 999)
