# The GL renderer. It is apart from gummy_render so that the native program needs no GL.
get_filename_component(render .. ABSOLUTE)
file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE shader_sources CONFIGURE_DEPENDS glsl/* blocks.h ${render}/shade/* ${render}/overlay/sha*.h
     ${render}/post/film.h ${render}/../src/tone_curve.h)

add_custom_command(
  OUTPUT glsl.h
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_C_COMPILER} -DRENDER=${render} -P ${render}/gl/embed.cmake
  DEPENDS embed.cmake ${shader_sources}
  VERBATIM)

add_library(gummy_gl STATIC ${sources} glsl.h)
target_include_directories(gummy_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gummy_gl PUBLIC gummy_render)
