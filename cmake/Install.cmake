if(DEBENCH_FOR_PACKAGE)
    return()
endif()

# The program finds named experiments relative to itself, in the build tree as when installed. The
# build tree has a copy, so that it outlives the checkout.
file(GLOB_RECURSE experiment_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} experiments/*)
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
    file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/experiments)
    foreach(file ${experiment_files})
        configure_file(${file} ${file} COPYONLY)
    endforeach()
endif()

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
