include(CMakePackageConfigHelpers)

# An installation finds the libraries of a conda environment or of Homebrew where the build did.
set_target_properties(debench shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
    INSTALL_NAME_DIR $<INSTALL_PREFIX>/lib)

install(TARGETS shared static EXPORT debench DESTINATION lib)
install(FILES include/debench.h DESTINATION include)
install(EXPORT debench NAMESPACE debench:: FILE debench-config.cmake DESTINATION lib/cmake/debench)
write_basic_package_version_file(debench-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/debench-config-version.cmake DESTINATION lib/cmake/debench)

list(TRANSFORM private_libraries REPLACE "^(.*)/lib([^/.]+)\\.[^/]*$" "-L\\1 -l\\2" OUTPUT_VARIABLE private_flags)
list(JOIN private_flags " " private_flags)
configure_file(packaging/debench.pc.in debench.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/debench.pc DESTINATION lib/pkgconfig)

install(TARGETS debench DESTINATION bin)
install(DIRECTORY experiments workflow DESTINATION share/debench USE_SOURCE_PERMISSIONS)
install(PROGRAMS scripts/fetch-data scripts/convert-data.R DESTINATION share/debench/scripts)
# The program writes its own manual page, so it must be able to run here.
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET debench POST_BUILD COMMAND debench --manual-page > debench.1)
    install(FILES ${PROJECT_BINARY_DIR}/debench.1 DESTINATION share/man/man1)
endif()
install(FILES packaging/debench.bash DESTINATION share/bash-completion/completions RENAME debench)
install(FILES README.md CHANGELOG.md CITATION.cff LICENSE DESTINATION share/doc/debench)
install(DIRECTORY docs DESTINATION share/doc/debench)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The debench developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Tests of RNA-seq differential-expression methods")
set(CPACK_PACKAGE_DESCRIPTION
    "Simulates counts, runs methods, scores their error rates and power, and draws a report.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
