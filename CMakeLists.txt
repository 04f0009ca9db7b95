cmake_minimum_required(VERSION 3.18)
project(gridproof LANGUAGES CXX)

# Without symbolic links the build would succeed and leave two packages out.
if(NOT IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/src/gridproof/models")
  message(FATAL_ERROR "src/gridproof/models is not a folder: this checkout has no symbolic links. "
                      "Clone with 'git clone -c core.symlinks=true', or install a wheel or an sdist.")
endif()

option(GRIDPROOF_WERROR "Treat compiler warnings as errors" OFF)
option(GRIDPROOF_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernel/*.cpp)
nanobind_add_module(_kernel NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_kernel PRIVATE kernel)
target_compile_features(_kernel PRIVATE cxx_std_17)
target_compile_options(_kernel PRIVATE -Wall -Wextra -Wshadow)
# Without this GCC makes no vector code of a loop that compares floats.
target_compile_options(_kernel PRIVATE -fno-trapping-math)

if(GRIDPROOF_WERROR)
  target_compile_options(_kernel PRIVATE -Werror)
endif()
if(GRIDPROOF_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_kernel PRIVATE ${sanitizers} -g -O1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE ${sanitizers})
endif()

install(TARGETS _kernel LIBRARY DESTINATION gridproof)
