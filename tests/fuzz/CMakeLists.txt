# Only the parsers are compiled again with the sanitizers. The rest comes from the ordinary libraries.
set(parsers
  sim/take.c sim/text.c sim/action_text.c sim/toy.c
  cli/usage/args.c cli/usage/scan.c cli/compare/cases.c cli/files/path.c cli/files/sequence.c cli/files/text.c
  cli/film/easel.c cli/film/performance.c cli/film/shoot.c cli/film/timeline.c)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/)

add_library(fuzz_parsers OBJECT ${parsers} refusal.c)
target_link_libraries(fuzz_parsers PUBLIC gummy_cli)
target_compile_options(fuzz_parsers PUBLIC -O1 -g ${GUMMY_SANITIZERS} -fsanitize=fuzzer-no-link)
target_link_options(fuzz_parsers PUBLIC ${GUMMY_SANITIZERS} -fsanitize=fuzzer LINKER:--wrap=fail)

add_custom_target(fuzzers)
file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzz_parsers)
  add_dependencies(fuzzers ${name})
endforeach()
