# How the bit-exact core is compiled. docs/exact-bits.md gives the reasons.

# These follow the user's own flags on the command line, so they win.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
  # What clang 14 makes of scalar code that it packs into WebAssembly's vectors gives wrong answers in figure_solve.c.
  add_compile_options(-msimd128 -mbulk-memory -fno-slp-vectorize)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(GUMMY_HAS_AVX2 ON)
  add_compile_definitions(GUMMY_HAS_AVX2 $<$<BOOL:${GUMMY_AVX512}>:GUMMY_HAS_AVX512>)
  # gcc's vectoriser can fuse a multiply and an add in spite of -ffp-contract=off, so -march=native must not offer it.
  add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
endif()

function(gummy_compile_kernels name kernels isa)
  add_library(${name}_${isa} OBJECT ${kernels})
  target_include_directories(${name}_${isa} PRIVATE $<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>)
  target_compile_options(${name}_${isa} PRIVATE ${ARGN})
  string(TOUPPER LANES_${isa} flag)
  target_compile_definitions(${name}_${isa} PRIVATE ${flag} $<$<STREQUAL:${name},gummy_sim>:LANES_PACKED>)
  # Linters read a kernel once. Only src/lanes.h and the program's one kernel have code for the other widths.
  if(NOT name STREQUAL gummy_cli)
    set_target_properties(${name}_${isa} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
  if(NOT CMAKE_C_COMPILER_LAUNCHER) # a compiler cache would refuse it
    target_precompile_headers(${name}_${isa} PRIVATE <immintrin.h>)
  endif()
  target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_${isa}>)
endfunction()

# A file named *_lanes.c is a kernel: on x86-64 it is compiled again for each wider instruction set (see src/isa.h).
function(gummy_widen_kernels name)
  get_target_property(kernels ${name} SOURCES)
  list(FILTER kernels INCLUDE REGEX "_lanes\\.c$")
  if(GUMMY_HAS_AVX2 AND kernels)
    gummy_compile_kernels(${name} "${kernels}" avx2 -mavx2)
    if(name STREQUAL gummy_render AND CMAKE_C_COMPILER_ID STREQUAL GNU)
      # Shading has far more live values than 16 registers. gcc orders x86 code with that in mind only when asked.
      target_compile_options(${name}_avx2 PRIVATE -fschedule-insns -fsched-pressure)
    endif()
    if(GUMMY_AVX512)
      # AVX-512 brings FMA with it, so here the vectoriser that could fuse is off.
      gummy_compile_kernels(${name} "${kernels}" avx512 -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512vnni
                            -fno-tree-vectorize)
    endif()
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
