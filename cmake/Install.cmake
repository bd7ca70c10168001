# `cmake --install` and the CPack archive: the headers, the licence and a package for find_package(retinue CONFIG).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/retinue)
write_basic_package_version_file(retinueConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(TARGETS retinue EXPORT retinue INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT retinue NAMESPACE retinue:: FILE retinueConfig.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/retinueConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY include/retinue DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/retinue)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ ZIP)
    set(CPACK_PACKAGE_FILE_NAME retinue-${PROJECT_VERSION})
    include(CPack)
endif()
