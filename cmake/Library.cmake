# libdebench, shared and static. Only the names of the public header are visible.

get_property(layers GLOBAL PROPERTY layers)
list(REMOVE_ITEM layers api cli)
list(REVERSE layers)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE layer_archives)

set(private_libraries ${hdf5_as_found} ${sqlite_LIBRARY} ${yaml_LIBRARY} ${xxhash_LIBRARY} ${zlib_LIBRARY}
    ${gsl_LIBRARY} ${gslcblas_LIBRARY} -pthread -lm)

add_library(shared SHARED $<TARGET_OBJECTS:api>)
target_link_libraries(shared PRIVATE ${layers})
set_target_properties(shared PROPERTIES EXPORT_NAME debench VERSION ${PROJECT_VERSION} SOVERSION 0)
if(NOT APPLE)
    # A dependency that is linked as an archive is hidden too.
    target_link_options(shared PRIVATE LINKER:--exclude-libs,ALL)
endif()

# For cmake/for-package, whose hosts load the shared library or link the layers into themselves.
file(GENERATE OUTPUT shared-library CONTENT "$<TARGET_FILE:shared>\n")
add_custom_target(archives)
add_dependencies(archives api ${layers})
set(all_archives $<TARGET_FILE:api> ${layer_archives} ${private_libraries})
# R's flags ask for debugging data, which would otherwise be two thirds of its package.
include(CheckLinkerFlag)
if(DEBENCH_FOR_PACKAGE)
    check_linker_flag(C -Wl,--compress-debug-sections=zlib can_compress)
endif()
if(can_compress)
    list(APPEND all_archives -Wl,--compress-debug-sections=zlib)
endif()
list(JOIN all_archives "\"\n\"" lines)
file(GENERATE OUTPUT link-arguments CONTENT "\"${lines}\"\n")

# An archive has no visibility. So its layers become one object, in which the hidden names are
# local, and cannot clash with those of the user's program. Apple's linker does that by itself.
set(whole ${PROJECT_BINARY_DIR}/debench.o)
add_custom_command(OUTPUT ${whole} COMMAND_EXPAND_LISTS VERBATIM DEPENDS api ${layers}
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${whole} $<TARGET_OBJECTS:api> ${layer_archives})
if(NOT APPLE)
    add_custom_command(OUTPUT ${whole} APPEND COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${whole})
endif()
add_library(static STATIC ${whole})
target_link_libraries(static PRIVATE ${private_libraries})

foreach(kind shared static)
    set_target_properties(${kind} PROPERTIES OUTPUT_NAME debench LINKER_LANGUAGE C)
    target_include_directories(${kind} INTERFACE $<INSTALL_INTERFACE:include>)
endforeach()
