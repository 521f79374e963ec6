# The kernel files are compiled once per instruction set; engine/numeric/simd.c picks at run time.
file(GLOB kernel_sources CONFIGURE_DEPENDS engine/numeric/kernels/*.c)

function(kernel_variant name)
    add_library(kernels_${name} OBJECT ${kernel_sources})
    target_compile_options(kernels_${name} PRIVATE -Wno-psabi ${ARGN})
    target_sources(numeric PRIVATE $<TARGET_OBJECTS:kernels_${name}>)
endfunction()

kernel_variant(portable)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET sleef)
    kernel_variant(avx2 -DSIMD_AVX2 -mavx2 -mfma -ffp-contract=fast ${SLEEF_CFLAGS})
    kernel_variant(avx512 -DSIMD_AVX512 -mavx512f -mavx512dq -mfma -ffp-contract=fast
        ${SLEEF_CFLAGS})
    target_compile_definitions(numeric PRIVATE HAVE_X86_KERNELS)
    target_link_libraries(numeric PUBLIC PkgConfig::SLEEF)
endif()
