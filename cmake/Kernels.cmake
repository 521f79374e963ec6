# Files in a folder named kernels are compiled once per instruction set, and engine/numeric/simd.h
# picks among the builds at run time.
set(kernel_variants portable)
set(kernel_options_portable)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    list(APPEND kernel_variants avx2 avx512)
    set(kernel_options_avx2 -DSIMD_AVX2 -mavx2 -mfma -ffp-contract=fast)
    set(kernel_options_avx512 -DSIMD_AVX512 -mavx512f -mavx512dq -mfma -ffp-contract=fast)
    add_compile_definitions(HAVE_X86_KERNELS)
endif()

# Adds every build of the listed files to a layer.
function(add_kernels layer)
    foreach(variant ${kernel_variants})
        set(objects ${layer}_kernels_${variant})
        add_library(${objects} OBJECT ${ARGN})
        target_compile_options(${objects} PRIVATE -Wno-psabi ${kernel_options_${variant}})
        target_link_libraries(${objects} PRIVATE gsl)
        target_sources(${layer} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endforeach()
endfunction()
