cmake_minimum_required(VERSION 3.18)
project(gridproof LANGUAGES CXX)

option(GRIDPROOF_WERROR "Treat compiler warnings as errors" OFF)
option(GRIDPROOF_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(GRIDPROOF_STANDARD_CXX "Build the kernel as for MSVC, without the extensions of GCC and Clang" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Builds the extension module `name` from the remaining arguments, and installs it in the package `folder`.
function(gridproof_module name folder)
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS ${ARGN})
  target_compile_features(${name} PRIVATE cxx_std_17)
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow $<$<BOOL:${GRIDPROOF_WERROR}>:-Werror>)
  endif()
  if(MINGW)
    # Python on Windows does not come with MinGW's runtime libraries.
    target_link_options(${name} PRIVATE -static $<$<CONFIG:Release>:-s>)
  endif()
  if(GRIDPROOF_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${name} PRIVATE ${sanitizers} -g -O1 -D_GLIBCXX_ASSERTIONS)
    target_link_options(${name} PRIVATE ${sanitizers})
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION ${folder})
endfunction()

# The kernel: the solvers' inner loops.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS kernel/*.cpp)
gridproof_module(_kernel gridproof ${kernel_sources})
target_include_directories(_kernel PRIVATE kernel)
if(MSVC OR GRIDPROOF_STANDARD_CXX)  # to CMake, clang-cl is MSVC too
  target_compile_features(_kernel PRIVATE cxx_std_20)
  target_compile_definitions(_kernel PRIVATE GRIDPROOF_STANDARD_CXX)
else()
  # Without this flag, GCC does not vectorise a loop that compares floats.
  target_compile_options(_kernel PRIVATE -fno-trapping-math)
  # SIMD vectors are passed only between functions that are compiled alike, so their ABI does not matter.
  target_compile_options(_kernel PRIVATE -Wno-psabi)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On Windows, GCC keeps AVX vectors on a stack that it has not aligned for them (its bug 54412).
  target_compile_options(_kernel PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

# SOURCE_HASH identifies the kernel's source. The machines of a cluster compare that and not their binaries,
# since their compilers may differ. So may the line endings of their checkouts.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS kernel/*.cpp kernel/*.hpp)
foreach(path IN LISTS kernel_files)
  file(READ "${path}" text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA256 source_hash "${source_hash}${text}")
endforeach()
set_source_files_properties(kernel/bindings.cpp PROPERTIES COMPILE_DEFINITIONS SOURCE_HASH="${source_hash}")

# The verifier's checker of refutations, which shares no code with the kernel.
gridproof_module(_unit_propagation gridproof/verifier src/gridproof/verifier/unit_propagation.cpp)
