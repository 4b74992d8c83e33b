find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CLI_LIBRARIES REQUIRED IMPORTED_TARGET libavutil libpng jansson zlib)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET GLOBAL libavformat libavcodec) # files/ffmpeg.c loads them when asked
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

# All of the program but main, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(gummy_cli STATIC ${sources})
target_include_directories(gummy_cli PUBLIC .)
target_include_directories(gummy_cli SYSTEM PUBLIC ${CODECS_INCLUDE_DIRS} PRIVATE ${STB_INCLUDE_DIR})
target_compile_definitions(gummy_cli PUBLIC _GNU_SOURCE GUMMY_VERSION="${PROJECT_VERSION}")
target_link_libraries(gummy_cli PUBLIC gummy_sim gummy_render PkgConfig::CLI_LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
gummy_widen_kernels(gummy_cli)

# From the archive, the linker would silently give one toy another's function of the same name. This way it refuses.
add_executable(gummy main.c $<TARGET_OBJECTS:gummy_sim>)
target_link_libraries(gummy PRIVATE gummy_cli)
set_target_properties(gummy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Writes the man page and the completion from the program's own tables.
add_executable(describe describe/main.c)
target_link_libraries(describe PRIVATE gummy_cli)
set_target_properties(describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
