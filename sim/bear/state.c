#include <string.h>

#include "bear/rules.h"

int bear_read(const void *toy, Reading *readings) {
    const Bear *bear = toy;
    BigState big = big_state(bear->big);
    int awake = 0, awake_bodies = 0;
    float fastest = 0;
    for (int place = 0; place < PILE_BODIES; place++) {
        if (!bear->bodies[place].shape || bear->bodies[place].asleep) continue;
        awake_bodies++;
        awake += small_stays(bear, place) && bear->play.smalls[place].part != BEAR_HEAD;
        fastest = max_f(fastest, bear->bodies[place].speed);
    }
    const Reading all[] = {
        {"kineticEnergy", READING_NUMBER, .value = big.kinetic_energy + pile_kinetic_energy(bear->pile)},
        {"volumeRatio", READING_NUMBER, .value = big.volume_ratio},
        {"asleep", READING_FLAG, .value = big.asleep && !awake_bodies},
        {"smallBears", READING_COUNT, .value = smalls_count(bear, false)},
        {"smallAwake", READING_COUNT, .value = awake},
        {"smallTopSpeed", READING_NUMBER, .value = fastest},
        {"fed", READING_COUNT, .value = bear->play.feeding.fed},
        {"scale", READING_NUMBER, .value = big.scale},
        {"bites", READING_COUNT, .value = big.bites},
        {"pieces", READING_COUNT, .value = big.pieces + smalls_count(bear, true)},
        {"jar", READING_NUMBER, .value = bear->play.jar.level / JAR_BEARS},
        {"minDet", READING_NUMBER, .value = big.min_det},
        {"shakeOffs", READING_COUNT, .value = bear->play.burial.shake_offs},
        {"biting", READING_FLAG, .value = bear->play.hand.biting},
    };
    memcpy(readings, all, sizeof all);
    return sizeof all / sizeof *all;
}

uint64_t bear_hash(const void *toy) {
    const Bear *bear = toy;
    uint64_t hash = pile_hash(bear->pile, big_hash(bear->big, bear->random.state));
    hash = hash_add(hash, 2 * (uint64_t)bear->cap + bear->may_sleep);
    return hash_bytes(hash, &bear->play, sizeof bear->play);
}
