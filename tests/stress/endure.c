/* Random play at the extremes of every setting, under a watch for faults.
 *
 *     endure play TOY|all SEED SECONDS    on a fault, prints a short take that shows it, and exits with 1
 *     endure write TOY SEED SECONDS       prints what was played, as a take
 *     endure replay TAKE...               watches these takes
 *     endure toys                         lists them */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "antics.h"
#include "faults.h"

enum { SHRINKING_SECONDS = 600 }; /* of film: all that may be replayed to shorten one take */

static Watch watch;

static bool look_at(Rig *rig, int look) {
    player_seek(rig->player, (double)look / LOOKS_A_SECOND);
    watch_look(&watch, rig);
    return !watch.fault.what;
}

static Fault replay(Rig *rig) {
    watch = (Watch){0};
    player_rewind(rig->player);
    for (int look = 0; look <= rig->take.duration * LOOKS_A_SECOND && look_at(rig, look);) look++;
    return watch.fault;
}

static Fault play(Rig *rig, uint32_t seed, double seconds) {
    Antics antics = antics_start(seed);
    watch = (Watch){0};
    rig->take.seed = seed;
    rig_start(rig, watch_hear, &watch);
    int next = 0; /* in whole ticks: an input moves play on to one, and a seek back from there would start again */
    for (int look = 0; look <= seconds * LOOKS_A_SECOND; look++) {
        while (next <= look * (STEPS_PER_SECOND / LOOKS_A_SECOND)) {
            player_seek(rig->player, (double)next / STEPS_PER_SECOND);
            next += (int)(antics_next(&antics, rig) * STEPS_PER_SECOND);
        }
        if (!look_at(rig, look)) break;
    }
    rig->take.duration = watch.fault.time;
    return watch.fault;
}

/* Drops `count` actions. With `closing`, those after them move up into their time. */
static void cut(Take *take, int first, int count, bool closing) {
    Action *gap = &take->actions[first];
    take->action_count -= count;
    double saved = closing && first < take->action_count ? floor(gap[count].time - gap->time) : 0;
    memmove(gap, gap + count, (size_t)(take->action_count - first) * sizeof *gap);
    for (int i = first; i < take->action_count; i++) take->actions[i].time -= saved;
    take->duration -= saved;
}

/* Keeps the cut if the same thing still goes wrong. */
static bool try_cut(Rig *rig, Fault *fault, int first, int count, bool closing) {
    static Action kept[RIG_MAX_ACTIONS];
    Take *take = &rig->take, before = *take;
    memcpy(kept, take->actions, (size_t)take->action_count * sizeof *kept);
    cut(take, first, count, closing);
    Fault now = replay(rig);
    if (now.what != fault->what) {
        *take = before;
        memcpy(take->actions, kept, (size_t)take->action_count * sizeof *kept);
        return false;
    }
    *fault = now;
    take->duration = now.time;
    while (take->action_count && take->actions[take->action_count - 1].time > now.time) take->action_count--;
    return true;
}

static void shrink(Rig *rig, Fault *fault) {
    double left = SHRINKING_SECONDS;
    for (int count = rig->take.action_count; count > 1;) {
        count = (count + 1) / 2;
        for (int first = 0; first + count <= rig->take.action_count && left > 0; left -= rig->take.duration)
            if (!try_cut(rig, fault, first, count, true)) first += count;
    }
}

static void print_take(const Take *take) {
    size_t size = take_write(take, NULL, 0) + 1;
    char *text = rig_allocate(size);
    take_write(take, text, size);
    fputs(text, stdout);
    free(text);
}

static void print_fault(const char *name, Fault fault) {
    printf("# %s: at %g s %s (%s: %g)\n", name, fault.time, fault.what, fault.subject, fault.value);
    fflush(stdout);
}

static bool survives_play(const Toy *toy, uint32_t seed, double seconds, bool writing) {
    Rig *rig = rig_create(isa_best(), 1);
    rig->take.toy = toy;
    Fault fault = play(rig, seed, seconds);
    if (fault.what) {
        print_fault(toy->name, fault);
        shrink(rig, &fault);
        print_fault("shortened", fault);
    }
    if (fault.what || writing) print_take(&rig->take);
    rig_free(rig);
    return !fault.what;
}

static bool survives_take(const char *path) {
    Rig *rig = rig_create(isa_best(), 1);
    rig_read_take(rig, path);
    rig_start(rig, watch_hear, &watch);
    Fault fault = replay(rig);
    if (fault.what) print_fault(path, fault);
    rig_free(rig);
    return !fault.what;
}

int main(int argc, char **argv) {
    const char *verb = argc > 1 ? argv[1] : "";
    bool writing = strcmp(verb, "write") == 0, sound = true;
    if (strcmp(verb, "toys") == 0) {
        for (const Toy *const *toy = TOYS; *toy; toy++) puts((*toy)->name);
    } else if (strcmp(verb, "replay") == 0 && argc > 2) {
        for (int i = 2; i < argc; i++) sound &= survives_take(argv[i]);
    } else if ((writing || strcmp(verb, "play") == 0) && argc == 5) {
        const Toy *only = toy_find(argv[2]);
        if (!only && strcmp(argv[2], "all") != 0) rig_fail(argv[2], "there is no such toy");
        for (const Toy *const *toy = TOYS; *toy; toy++)
            if (!only || *toy == only)
                sound &= survives_play(*toy, (uint32_t)strtoul(argv[3], NULL, 10), strtod(argv[4], NULL), writing);
    } else {
        rig_fail("usage", "endure play|write TOY SEED SECONDS, endure replay TAKE..., or endure toys");
    }
    return !sound;
}
