cmake_minimum_required(VERSION 3.18)
project(debench VERSION 0.3.0 LANGUAGES C)

option(DEBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(DEBENCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DEBENCH_SANITIZE_THREADS "Build with ThreadSanitizer, which excludes DEBENCH_SANITIZE" OFF)
option(DEBENCH_FUZZ "Build the libFuzzer harnesses; needs clang and DEBENCH_SANITIZE" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Flags.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Kernels.cmake)
include(cmake/Embed.cmake)

# A layer is the C files under one folder. It may use only the layers above it in this list, which
# tests/cli/layers.sh reads.
function(layer name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    set(kernels ${sources})
    list(FILTER kernels INCLUDE REGEX "/kernels/[^/]*$")
    list(FILTER sources EXCLUDE REGEX "/kernels/[^/]*$|/main/main\\.c$")
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARGN})
    if(kernels)
        add_kernels(${name} ${kernels})
    endif()
    set_property(GLOBAL APPEND PROPERTY layers ${name})
endfunction()

layer(base engine/base gsl dependency::xxhash dependency::zlib
    Threads::Threads m)
layer(numeric engine/numeric base)
layer(data engine/data numeric)
layer(design engine/design data)
layer(io engine/io design)
layer(stats engine/stats design)
layer(plugin engine/plugin stats io)
layer(external engine/external plugin)
layer(simulators simulators external)
layer(methods methods plugin)
layer(analysis engine/analysis plugin)
layer(metrics engine/metrics stats)
layer(config engine/config analysis metrics dependency::yaml)
layer(store engine/store config dependency::sqlite)
layer(judge engine/judge store)
layer(run engine/run judge)
layer(search engine/search run)
layer(reports reports judge)
layer(api engine/api search reports simulators methods external)
layer(cli engine/cli api)

embed(store engine/store/format *.sql)
embed(judge engine/judge/queries *.sql)
embed(reports reports/experiment/queries *.sql)
embed(reports reports/search/queries *.sql)
embed(reports reports/wording *.txt)
embed(reports reports/html/styles *.css)
embed(api experiments *.yaml *.md *.R *.py)

include(cmake/Library.cmake)

add_executable(debench engine/cli/main/main.c)
target_link_libraries(debench PRIVATE cli)

# The same program with no shared library, for Linux.
add_executable(debench-static EXCLUDE_FROM_ALL engine/cli/main/main.c)
add_dependencies(debench-static cli api ${layers})
list(TRANSFORM private_libraries REPLACE "\\.so$" ".a" OUTPUT_VARIABLE private_archives)
target_link_libraries(debench-static PRIVATE -static -s $<TARGET_FILE:cli> $<TARGET_FILE:api>
    ${layer_archives} ${private_archives})
target_include_directories(debench-static PRIVATE ${gsl_INCLUDE})

# A language package's copy of the sources has nothing to install; see cmake/for-package.
if(NOT DEBENCH_FOR_PACKAGE)
    include(cmake/Install.cmake)
endif()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
