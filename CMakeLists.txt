cmake_minimum_required(VERSION 3.18)
project(gridproof LANGUAGES CXX)

option(GRIDPROOF_WERROR "Treat compiler warnings as errors" OFF)
option(GRIDPROOF_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Builds the extension module `name` from the remaining arguments, and installs it in the package `folder`.
function(gridproof_module name folder)
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS ${ARGN})
  target_compile_features(${name} PRIVATE cxx_std_17)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow)
  if(GRIDPROOF_WERROR)
    target_compile_options(${name} PRIVATE -Werror)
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
# Without this flag, GCC does not vectorise a loop that compares floats.
target_compile_options(_kernel PRIVATE -fno-trapping-math)
# SIMD vectors are passed only between functions that are inlined, so their ABI does not matter.
target_compile_options(_kernel PRIVATE -Wno-psabi)

# SOURCE_HASH identifies the kernel's source. The machines of a cluster compare that and not their binaries,
# since their compilers may differ.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS kernel/*.cpp kernel/*.hpp)
foreach(path IN LISTS kernel_files)
  file(SHA256 "${path}" file_hash)
  string(SHA256 source_hash "${source_hash}${file_hash}")
endforeach()
set_source_files_properties(kernel/bindings.cpp PROPERTIES COMPILE_DEFINITIONS SOURCE_HASH="${source_hash}")

# The verifier's checker of refutations, which shares no code with the kernel.
gridproof_module(_unit_propagation gridproof/verifier src/gridproof/verifier/unit_propagation.cpp)
