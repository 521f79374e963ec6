cmake_minimum_required(VERSION 3.18)
project(debench VERSION 0.1.0 LANGUAGES C)

option(DEBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(DEBENCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DEBENCH_OPENMP "Use threads, if the compiler has OpenMP" ON)
option(DEBENCH_FUZZ "Build the libFuzzer harnesses; needs clang and DEBENCH_SANITIZE" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Flags.cmake)
include(cmake/Dependencies.cmake)

# A layer is the C files of one folder. It may use only the layers above it in this list, which
# tests/cli/layers.sh reads.
function(layer name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

layer(base engine/base PkgConfig::GSL PkgConfig::XXHASH ZLIB::ZLIB threads m)
layer(numeric engine/numeric base ${RMATH_LIBRARY})
layer(data engine/data numeric ${CSV_LIBRARY})
layer(stats engine/stats data)
layer(plugin engine/plugin stats)
layer(simulators simulators plugin)
layer(methods methods plugin)
layer(metrics engine/metrics stats)
layer(config engine/config plugin metrics PkgConfig::YAML)
layer(store engine/store config PkgConfig::SQLITE)
layer(run engine/run store)
layer(reports reports store)
layer(cli engine/cli run reports simulators methods)

include(cmake/Kernels.cmake)

add_executable(debench engine/cli/main/main.c)
target_link_libraries(debench PRIVATE cli)

include(cmake/Install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
