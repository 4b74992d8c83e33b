# How the bit-exact core is compiled. docs/exact-bits.md gives the reasons.

# These follow the user's own flags on the command line, so they win.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
  # What clang 14 makes of scalar code that it packs into WebAssembly's vectors gives wrong answers in figure_solve.c.
  add_compile_options(-msimd128 -mbulk-memory -fno-slp-vectorize)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(GUMMY_HAS_AVX2 ON)
  add_compile_definitions(GUMMY_HAS_AVX2)
  # gcc's vectoriser can fuse a multiply and an add in spite of -ffp-contract=off, so -march=native must not offer it.
  add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
endif()

# A file named *_lanes.c is a kernel: on x86-64 it is compiled a second time, 8 lanes wide (see src/isa.h).
function(gummy_widen_kernels name)
  get_target_property(kernels ${name} SOURCES)
  list(FILTER kernels INCLUDE REGEX "_lanes\\.c$")
  if(GUMMY_HAS_AVX2 AND kernels)
    add_library(${name}_avx2 OBJECT ${kernels})
    target_include_directories(${name}_avx2 PRIVATE $<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>)
    target_compile_options(${name}_avx2 PRIVATE -mavx2)
    target_compile_definitions(${name}_avx2 PRIVATE LANES_AVX2)
    # Linters read a kernel once. Only src/lanes.h and the program's one kernel have code for the second width.
    if(NOT name STREQUAL gummy_cli)
      set_target_properties(${name}_avx2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    if(NOT CMAKE_C_COMPILER_LAUNCHER) # a compiler cache would refuse it
      target_precompile_headers(${name}_avx2 PRIVATE <immintrin.h>)
    endif()
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_avx2>)
  endif()
endfunction()

# A static library of every C file under FOLDER, linked to the targets that follow.
function(gummy_core_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/render/gl/[^/]*$") # it has a target of its own
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${folder})
  target_link_libraries(${name} PUBLIC ${ARGN})
  gummy_widen_kernels(${name})
endfunction()
