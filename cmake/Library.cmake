# libdebench, shared and static. Both are one object, linked from the layers and the embedded
# libraries, in which every name but the public header's is made local.

include(CMakePackageConfigHelpers)

target_compile_definitions(api PRIVATE
    DEBENCH_EXPERIMENTS="${CMAKE_INSTALL_PREFIX}/share/debench/experiments")

get_property(layers GLOBAL PROPERTY layers)
list(REMOVE_ITEM layers cli)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE layer_archives)
set(sealed ${PROJECT_BINARY_DIR}/debench.o)
add_custom_command(OUTPUT ${sealed} COMMAND_EXPAND_LISTS VERBATIM
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${sealed} $<TARGET_OBJECTS:silence>
        --whole-archive ${layer_archives} --no-whole-archive ${embedded_archives}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=debench_* ${sealed}
    DEPENDS ${layers} silence $<TARGET_OBJECTS:silence>)
add_custom_target(sealed DEPENDS ${sealed})

set(private_libraries ${SQLITE_LINK_LIBRARIES} ${YAML_LINK_LIBRARIES} ${XXHASH_LINK_LIBRARIES}
    ${SLEEF_LINK_LIBRARIES} ${CSV_LIBRARY} ${ZLIB_LIBRARIES} -pthread -lm ${CMAKE_DL_LIBS})
list(TRANSFORM private_libraries REPLACE "^dl$" "-ldl")

foreach(kind shared static)
    string(TOUPPER ${kind} type)
    add_library(${kind} ${type} ${sealed})
    add_dependencies(${kind} sealed)
    set_target_properties(${kind} PROPERTIES OUTPUT_NAME debench LINKER_LANGUAGE C)
    target_include_directories(${kind} INTERFACE $<INSTALL_INTERFACE:include>)
    target_link_libraries(${kind} PRIVATE ${private_libraries})
endforeach()
set_target_properties(shared PROPERTIES EXPORT_NAME debench VERSION ${PROJECT_VERSION} SOVERSION 0)

# A language package's copy of the sources has nothing to install; see cmake/for-package.
if(DEBENCH_FOR_PACKAGE)
    return()
endif()

install(TARGETS shared static EXPORT debench DESTINATION lib)
install(FILES include/debench.h DESTINATION include)
install(EXPORT debench NAMESPACE debench:: FILE debench-config.cmake DESTINATION lib/cmake/debench)
write_basic_package_version_file(debench-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/debench-config-version.cmake DESTINATION lib/cmake/debench)

list(TRANSFORM private_libraries REPLACE "^.*/lib([^/.]+)\\.[^/]*$" "-l\\1" OUTPUT_VARIABLE private_flags)
list(JOIN private_flags " " private_flags)
configure_file(packaging/debench.pc.in debench.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/debench.pc DESTINATION lib/pkgconfig)
