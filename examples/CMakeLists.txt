add_subdirectory(sandbox)

if(RETINUE_BUILD_EXAMPLES)
    retinue_add_subdirectories(EXCEPT sandbox)
elseif(RETINUE_BUILD_DEMO)
    add_subdirectory(demo)
endif()
