# The mixer's trainer. It is built only when it is asked for.
add_library(gummy_train STATIC critic_lanes.c descent_lanes.c lessons.c notes_lanes.c plays.c series.c studies.c
            subjects.c table.c tutor_lanes.c)
target_include_directories(gummy_train PUBLIC .)
target_link_libraries(gummy_train PUBLIC gummy_cli)
gummy_widen_kernels(gummy_train)

add_executable(train_mixer main.c)
target_link_libraries(train_mixer PRIVATE gummy_train)
set_target_properties(train_mixer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
