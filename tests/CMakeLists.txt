file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(test_support PUBLIC cli dependency::cmocka)

# Each C file or script is a test, labelled with its folder.
foreach(kind unit validation real-data)
    file(GLOB sources CONFIGURE_DEPENDS ${kind}/*.c)
    foreach(source ${sources})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${kind}_${name} ${source})
        target_link_libraries(${kind}_${name} PRIVATE test_support)
        add_test(NAME ${kind}/${name} COMMAND ${kind}_${name})
        set_tests_properties(${kind}/${name} PROPERTIES
            LABELS ${kind} TIMEOUT 600 SKIP_RETURN_CODE 77)
    endforeach()
endforeach()

# The tests look for it beside the program.
add_executable(print_reference ../scripts/manual/reference.c)
target_link_libraries(print_reference PRIVATE cli)
set_target_properties(print_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(kind cli real-data)
    file(GLOB scripts CONFIGURE_DEPENDS ${kind}/*.sh)
    foreach(script ${scripts})
        get_filename_component(name ${script} NAME_WE)
        add_test(NAME ${kind}/${name} COMMAND
            bash ${CMAKE_CURRENT_SOURCE_DIR}/support/run-or-skip ${script} $<TARGET_FILE:debench>)
        set_tests_properties(${kind}/${name} PROPERTIES
            LABELS ${kind} TIMEOUT 600 SKIP_RETURN_CODE 77)
    endforeach()
endforeach()

# The tests that are worth their time under ThreadSanitizer, and a target that builds only those.
set_property(TEST unit/api unit/sessions unit/trust unit/two_threads cli/reproducible cli/workers
    APPEND PROPERTY LABELS threads)
add_custom_target(thread_tests)
add_dependencies(thread_tests debench unit_api unit_sessions unit_trust unit_two_threads)

# Without libFuzzer the harnesses are only compiled, so that they keep up.
foreach(reader table cells formula experiment)
    if(DEBENCH_FUZZ)
        add_executable(fuzz_${reader} fuzz/harness.c)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${reader} OBJECT fuzz/harness.c)
    endif()
    target_compile_definitions(fuzz_${reader} PRIVATE READER=read_any_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE test_support)
endforeach()
