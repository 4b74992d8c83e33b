#include "sumo/fight/parameters.h"

#include "sumo/fight/anatomy.h"
#include "sumo/fight/rules.h"

FightParameter fight_parameter(int index) {
    const BoneShape *head = &SKELETON[BONE_HEAD], *forearm = &SKELETON[BONE_LEFT_FOREARM];
    const FightParameter ROWS[] = {
        {"Body", "Mass", "", anatomy_mass()},
        {"Body", "Height", "", head->to.y + head->radius},
        {"Body", "Belly radius", "", SKELETON[BONE_TORSO].radius},
        {"Body", "Reach", "", vec3_distance(SKELETON[BONE_LEFT_UPPER_ARM].pivot, forearm->to) + forearm->radius},
        {"Body", "Bones", "", BONE_COUNT},
        {"Body", "Belly stiffness", "", BELLY_STIFFNESS},
        {"Body", "Foot friction", "", FOOT_FRICTION},
        {"Body", "Digging in", "×", DIG_IN},
        {"Body", "Hip torque", "", HIP_TORQUE},
        {"Body", "Waist torque", "", WAIST_TORQUE},
        {"Body", "Shoulder torque", "", SHOULDER_TORQUE},
        {"Upright assist", "Torque limit", "", ASSIST_TORQUE},
        {"Upright assist", "At no balance", "%", 100 * ASSIST_UNBALANCED},
        {"Upright assist", "In a burst", "×", BURST_BRACE},
        {"Upright assist", "More against a throw", "×", THROW_DEFENCE},
        {"Upright assist", "At the most", "×", MOST_BRACE},
        {"Upright assist", "Getting up", "", RISE_TORQUE},
        {"Upright assist", "Topples at", "°", TOPPLE_DEGREES},
        {"Upright assist", "Unbalanced, at", "°", TOPPLE_UNBALANCED},
        {"Strength", "Push", "", PUSH_FORCE},
        {"Strength", "Burst", "", BURST_FORCE},
        {"Strength", "Slap", "", SLAP_FORCE},
        {"Strength", "Shove", "", SHOVE_FORCE},
        {"Strength", "Slap-down", "", SWAT_FORCE},
        {"Strength", "Lift", "", LIFT_FORCE},
        {"Strength", "Pivot", "", PIVOT_FORCE},
        {"Strength", "Throw", "", THROW_FORCE},
        {"Strength", "Grip", "", GRIP_STRENGTH},
        {"Strength", "Least effort", "%", 100 * LEAST_ZEAL},
        {"Strength", "Extra at the edge", "%", 100 * EDGE_RESOLVE},
        {"Speed", "Charge", "/s", CHARGE_SPEED},
        {"Speed", "Shove", "/s", SHOVE_SPEED},
        {"Speed", "Side-step", "/s", SIDESTEP_SPEED},
        {"Speed", "Slaps", "/s", 1 / SLAP_PERIOD},
        {"Speed", "Step time", "s", STEP_TIME},
        {"Speed", "Reaction time", "s", REACTION_SECONDS},
        {"Balance", "Refill", "%/s", 100 * BALANCE_REFILL},
        {"Balance", "Lost to a blow", "%", 100 * BALANCE_PER_HIT},
        {"Balance", "Jolt from a blow", "%", 100 * JOLT_PER_HIT},
        {"Balance", "Jolt fades", "%/s", 100 * JOLT_FADE},
        {"Balance", "Reels at a jolt of", "%", 100 * REELING_JOLT},
        {"Balance", "Push when jolted", "%", 100 * JOLTED_DRIVE},
        {"Stamina", "Drain", "%/s", 100 * STAMINA_DRAIN},
        {"Stamina", "Refill", "%/s", 100 * STAMINA_REFILL},
        {"Stamina", "Strength when spent", "%", 100 * TIRED_STRENGTH},
    };
    return index >= 0 && index < (int)(sizeof ROWS / sizeof *ROWS) ? ROWS[index] : (FightParameter){0};
}
