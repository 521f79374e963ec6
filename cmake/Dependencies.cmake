find_package(Threads REQUIRED)

# A conda environment's compiler has its own C library, with which the host's libraries do not mix.
if(DEFINED ENV{CONDA_PREFIX})
    get_filename_component(environment "$ENV{CONDA_PREFIX}" REALPATH)
    get_filename_component(compiler "${CMAKE_C_COMPILER}" REALPATH)
    string(FIND "${compiler}" "${environment}/" position)
    if(position EQUAL 0 AND NOT DEFINED ENV{CONDA_BUILD})
        set(in_conda TRUE)
        set(only_here PATHS ${environment} PATH_SUFFIXES lib include NO_DEFAULT_PATH)
    endif()
endif()

option(DEBENCH_PREFER_ARCHIVES "Link each dependency's archive where it has one" OFF)
if(DEBENCH_PREFER_ARCHIVES)
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

# Makes the target dependency::NAME, or notes the packages that would provide it.
function(dependency name header library debian conda homebrew)
    find_path(${name}_INCLUDE ${header} ${only_here})
    find_library(${name}_LIBRARY ${library} ${only_here})
    if(${name}_INCLUDE AND ${name}_LIBRARY)
        add_library(dependency::${name} UNKNOWN IMPORTED)
        set_target_properties(dependency::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY}
            INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE})
    else()
        foreach(source debian conda homebrew)
            set(missing_${source} ${missing_${source}} ${${source}} PARENT_SCOPE)
        endforeach()
    endif()
endfunction()

#          name      header             library   Debian          conda-forge  Homebrew
dependency(gsl       gsl/gsl_rng.h      gsl       libgsl-dev      gsl          gsl)
dependency(gslcblas  gsl/gsl_cblas.h    gslcblas  libgsl-dev      gsl          gsl)
dependency(sqlite    sqlite3.h          sqlite3   libsqlite3-dev  sqlite       sqlite)
dependency(xxhash    xxhash.h           xxhash    libxxhash-dev   xxhash       xxhash)
dependency(yaml      yaml.h             yaml      libyaml-dev     yaml         libyaml)
dependency(zlib      zlib.h             z         zlib1g-dev      zlib         zlib)
if(BUILD_TESTING)
    dependency(cmocka cmocka.h          cmocka    libcmocka-dev   cmocka       cmocka)
endif()

# One message names all that is missing.
if(missing_debian)
    foreach(source debian conda homebrew)
        list(REMOVE_DUPLICATES missing_${source})
        list(JOIN missing_${source} " " ${source})
    endforeach()
    if(in_conda)
        set(remedy " conda install -c conda-forge ${conda}")
    elseif(APPLE)
        set(remedy " brew install ${homebrew}")
    else()
        set(remedy " apt-get install ${debian}\n"
            "Without root, or on another Linux, use the conda environment of environment.yml.")
    endif()
    message(FATAL_ERROR "debench needs packages that are missing:\n" ${remedy})
endif()

# A program takes GSL's archive where there is one. The shared GSL may load OpenBLAS, as conda's does,
# and that starts a thread with a large buffer for every processor, which a job's limits may forbid.
get_filename_component(gsl_folder ${gsl_LIBRARY} DIRECTORY)
set(gsl_as_found ${gsl_LIBRARY} ${gslcblas_LIBRARY})
set(gsl_for_programs ${gsl_as_found})
if(EXISTS ${gsl_folder}/libgsl.a AND EXISTS ${gsl_folder}/libgslcblas.a)
    set(gsl_for_programs ${gsl_folder}/libgsl.a ${gsl_folder}/libgslcblas.a)
endif()
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
add_library(gsl INTERFACE)
target_include_directories(gsl SYSTEM INTERFACE ${gsl_INCLUDE})
target_link_libraries(gsl INTERFACE "$<IF:${is_program},${gsl_for_programs},${gsl_as_found}>")
