set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

set(CMAKE_C_FLAGS_RELEASE "-O2")

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/include)
add_compile_definitions(_GNU_SOURCE DEBENCH_VERSION="${PROJECT_VERSION}")

# Without contraction, arithmetic outside the kernels rounds alike on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wdouble-promotion)

if(DEBENCH_WERROR)
    add_compile_options(-Werror)
endif()

if(DEBENCH_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
endif()
if(DEBENCH_SANITIZE_THREADS)
    list(APPEND sanitizers -fsanitize=thread)
endif()
if(sanitizers)
    add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()

if(DEBENCH_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
