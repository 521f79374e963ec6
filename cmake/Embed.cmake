# Compiles text files into a target, as C strings:
#
#     embed(reports reports/experiment/queries *.sql)
#
# makes the header "reports/experiment/queries.h", in the build folder. It declares a string for each
# file under the folder that matches any pattern, named after its path there: figures/fdr.sql
# becomes figures_fdr_sql. These names must be unique in the program. It also lists the files in an
# array named after the folder: reports_experiment_queries.
#
# The header is written while configuring, which a new file sets off. The source is written while
# building, by this file run as a script, so cross-compiling needs no tool built for the host.

function(embed target folder)
    set(root ${PROJECT_SOURCE_DIR}/${folder})
    set(generated ${PROJECT_BINARY_DIR}/generated)
    list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files RELATIVE ${root} CONFIGURE_DEPENDS ${patterns})
    string(MAKE_C_IDENTIFIER ${folder} list)
    string(TOUPPER DEBENCH_${list}_H guard)

    set(declarations "")
    foreach(file ${files})
        string(MAKE_C_IDENTIFIER ${file} name)
        string(APPEND declarations "extern const char ${name}[];\n")
    endforeach()
    file(CONFIGURE OUTPUT ${generated}/${folder}.h @ONLY CONTENT [[
/* Written by cmake/Embed.cmake from the files in @folder@. */
#ifndef @guard@
#define @guard@

@declarations@
/* Ends with {0}. A path starts at the root of the source. */
extern const struct @list@_file {
    const char *path;
    const char *contents;
} @list@[];

#endif
]])

    list(TRANSFORM files PREPEND ${root}/ OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT ${generated}/${folder}.c VERBATIM
        COMMAND ${CMAKE_COMMAND} -Droot=${root} -Dfolder=${folder} "-Dfiles=${files}"
            -Doutput=${generated}/${folder}.c -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${paths} ${generated}/${folder}.h ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${generated}/${folder}.c)
    target_include_directories(${target} PUBLIC ${generated})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    set(source "#include \"${folder}.h\"\n\n")
    set(entries "")
    foreach(file ${files})
        string(MAKE_C_IDENTIFIER ${file} name)
        # Characters one by one, because C promises no string literal longer than 4095.
        file(READ ${root}/${file} bytes HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${bytes}")
        string(REPLACE "'\\x0a'," "'\\x0a',\n" characters "${characters}")
        string(APPEND source "const char ${name}[] = {\n${characters}0};\n\n")
        string(APPEND entries "    {\"${folder}/${file}\", ${name}},\n")
    endforeach()
    string(MAKE_C_IDENTIFIER ${folder} list)
    file(WRITE ${output} "${source}const struct ${list}_file ${list}[] = {\n${entries}    {0}};\n")
endif()
