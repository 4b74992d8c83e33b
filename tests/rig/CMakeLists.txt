# Programs that need only the core, and so build for every target. None is built unless it is asked for.
add_library(gummy_rig STATIC rig.c)
target_include_directories(gummy_rig PUBLIC .)
target_link_libraries(gummy_rig PUBLIC gummy_sim gummy_render)

add_executable(digest ../exact/digest.c)
add_executable(endure ../stress/endure.c ../stress/antics.c ../stress/faults.c)
target_link_libraries(digest PRIVATE gummy_rig)
target_link_libraries(endure PRIVATE gummy_rig)
set_target_properties(digest endure PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(EMSCRIPTEN)
  target_link_options(digest PRIVATE -O1 -msimd128 -sNODERAWFS -sEXIT_RUNTIME -sSINGLE_FILE -sALLOW_MEMORY_GROWTH
                                     -sTOTAL_STACK=1048576)
endif()
