cmake_minimum_required(VERSION 3.18)
project(gummy VERSION 0.1.0 LANGUAGES C)

option(GUMMY_OPENMP "Render on several threads" ON)
option(GUMMY_TESTS "Build the tests (needs cmocka)" OFF)
option(GUMMY_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "")
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
  add_compile_options(-O2)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(GUMMY_WERROR)
  add_compile_options(-Werror)
endif()

include(cmake/core.cmake)

# One target a folder. Each sees its own headers and those of the targets that it links, so an include that crosses the
# lines of docs/architecture.md does not compile.
gummy_core_library(gummy_ground src)
target_link_libraries(gummy_ground PUBLIC m)
gummy_core_library(gummy_sim sim gummy_ground)
gummy_core_library(gummy_render render gummy_ground)

if(GUMMY_OPENMP)
  find_package(OpenMP COMPONENTS C)
endif()
if(GUMMY_OPENMP AND OpenMP_C_FOUND)
  target_link_libraries(gummy_ground PUBLIC OpenMP::OpenMP_C)
endif()

if(EMSCRIPTEN)
  add_subdirectory(render/gl)
  add_subdirectory(web)
else()
  add_subdirectory(cli)
endif()

if(GUMMY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
