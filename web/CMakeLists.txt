# The core as WebAssembly, with Emscripten's loader. bundle.mjs puts both into each page.
file(GLOB sources CONFIGURE_DEPENDS host/*.c)
add_executable(core ${sources})
target_compile_definitions(core PRIVATE _DEFAULT_SOURCE GUMMY_VERSION="${PROJECT_VERSION}")
target_compile_options(core PRIVATE -Wno-missing-prototypes) # entry points have no caller in C
target_link_libraries(core PRIVATE gummy_sim gummy_gl)

# Memory grows at the start and for the first photo, never in play.
# With `worker` the loader does not assume a document, so it also runs under node.
math(EXPR memory "48 << 20")
target_link_options(core PRIVATE
  -O2 -msimd128 --no-entry
  -sINITIAL_MEMORY=${memory} -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_GEOMETRIC_STEP=0 -sTOTAL_STACK=1048576 -sMALLOC=emmalloc -sFILESYSTEM=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sMODULARIZE -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=wasmBinary -sEXPORTED_RUNTIME_METHODS=ccall,UTF8ToString)
if(GUMMY_WERROR)
  # Two libraries' functions of one name are only a warning to wasm-ld, and a trap when the page calls one.
  target_link_options(core PRIVATE LINKER:--fatal-warnings)
endif()
set_target_properties(core PROPERTIES SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
