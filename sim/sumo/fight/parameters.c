#include "sumo/fight/parameters.h"

#include "sumo/fight/rules.h"
#include "sumo/fight/skeleton.h"

FightParameter fight_parameter(int index) {
    const FightParameter ROWS[] = {
        {"Body", "Bones", "", BONE_COUNT},
        {"Body", "Foot friction", "", FOOT_FRICTION},
        {"Behaviour", "Reaction time", "s", REACTION_STEPS * STEP_SECONDS},
    };
    return index >= 0 && index < (int)(sizeof ROWS / sizeof *ROWS) ? ROWS[index] : (FightParameter){0};
}
