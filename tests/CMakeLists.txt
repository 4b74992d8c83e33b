find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Every FOLDER/test_*.c is one cmocka program. The other C files of FOLDER are helpers that its programs share.
function(gummy_tests folder)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(libraries PkgConfig::CMOCKA ${ARGN})
  if(helpers)
    add_library(${folder}_helpers STATIC ${helpers})
    target_include_directories(${folder}_helpers PRIVATE .)
    target_link_libraries(${folder}_helpers PUBLIC ${libraries})
    set(libraries ${folder}_helpers)
  endif()
  foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE "test_" "${folder}_" name ${name})
    add_executable(${name} ${source})
    target_include_directories(${name} PRIVATE .)
    target_link_libraries(${name} PRIVATE ${libraries})
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

gummy_tests(src gummy_ground)
gummy_tests(sim gummy_sim)
gummy_tests(render gummy_render gummy_sim)
gummy_tests(sound gummy_render)
gummy_tests(train gummy_train)

# The tests of cli/ run the program as a user does.
add_library(gummy_under_test INTERFACE)
target_link_libraries(gummy_under_test INTERFACE gummy_cli PkgConfig::CODECS)
target_compile_definitions(gummy_under_test INTERFACE GUMMY_FOLDER="${PROJECT_BINARY_DIR}"
                                                      PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(gummy_under_test gummy)
gummy_tests(cli gummy_under_test)

add_test(NAME golden COMMAND gummy golden ${PROJECT_SOURCE_DIR}/golden --quiet)
add_test(NAME core_symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/core-symbols $<TARGET_FILE:gummy_ground>
                                   $<TARGET_FILE:gummy_sim> $<TARGET_FILE:gummy_render>)
add_test(NAME farm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/farm $<TARGET_FILE:gummy>)
add_test(NAME limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/stress/limits $<TARGET_FILE:gummy>)

add_custom_target(rig_programs ALL DEPENDS endure)
file(GLOB kept_takes CONFIGURE_DEPENDS format-1/*.take stress/mended/*.take)
add_test(NAME kept_takes COMMAND endure replay ${kept_takes})
add_test(NAME random_play COMMAND endure play all 2 20)
