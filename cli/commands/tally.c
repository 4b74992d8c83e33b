#include "sumo/fight/tally.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "commands/commands.h"
#include "fail.h"
#include "files/text.h"
#include "film/progress.h"
#include "parallel.h"
#include "sumo/fight/ring.h"

enum { USUAL_MATCHES = 100, MOST_MATCHES = 1000000 };

typedef struct {
    unsigned char memory[FIGHT_MEMORY];
    Fight *fight;
    TallyRun run;
    Tally tally; /* of the matches that have fallen to it */
} Worker;

typedef struct {
    uint32_t seed;
    Worker *workers;
    Progress progress;
} Job;

static void play_match(void *context, int match, int thread) {
    Job *job = context;
    Worker *worker = &job->workers[thread];
    tally_start(&worker->run, worker->fight, job->seed + (uint32_t)match, 1, RING_RADIUS);
    tally_advance(&worker->run, INT_MAX);
    tally_merge(&worker->tally, &worker->run.tally);
    progress_step(&job->progress);
}

static Tally play_matches(const Args *args, uint32_t seed, int matches) {
    int threads = args_threads(args);
    Job job = {seed, NEW(Worker, threads), progress_start(args, matches, "matches")};
    for (int i = 0; i < threads; i++) {
        Arena arena = arena_over(job.workers[i].memory, FIGHT_MEMORY);
        job.workers[i].fight = must_have(fight_create(&arena));
    }
    parallel_for(threads, matches, play_match, &job);
    Tally tally = {0};
    for (int i = 0; i < threads; i++) tally_merge(&tally, &job.workers[i].tally);
    free(job.workers);
    return tally;
}

static json_t *as_json(const Tally *tally, uint32_t seed) {
    json_t *moves = json_object();
    for (int move = 0; move < MOVE_COUNT; move++)
        json_object_set_new(moves, MOVE_NAMES[move].name, json_integer(tally->moves[move]));
    return json_pack("{si sI s[ii] s[ii] si so sf sI}", "matches", tally->matches, "seed", (json_int_t)seed, "wins",
                     tally->wins[0], tally->wins[1], "rounds", tally->rounds[0], tally->rounds[1], "draws",
                     tally->draws, "moves", moves, "medianRoundSeconds", (double)tally_median_seconds(tally),
                     "bestSeed", (json_int_t)tally->best_seed);
}

static void print_table(const Tally *tally, uint32_t seed) {
    printf("%d %s from seed %" PRIu32 ": same body, same brain\n\n", tally->matches,
           tally->matches == 1 ? "match" : "matches", seed);
    printf("%-12s %8s %8s\n", "", "Claude", "ChatGPT");
    printf("%-12s %8d %8d\n", "Matches won", tally->wins[0], tally->wins[1]);
    printf("%-12s %8d %8d\n\n", "Rounds won", tally->rounds[0], tally->rounds[1]);
    for (WinningMove move = 0; move < MOVE_COUNT; move++)
        printf("%-12s %8d  %s%s\n", MOVE_NAMES[move].name, tally->moves[move], MOVE_NAMES[move].meaning,
               move == tally_commonest_move(tally) ? " (most common)" : "");
    printf("%-12s %8d\n\n", "draws", tally->draws);
    printf("The median round lasts %.1f s.\n", (double)tally_median_seconds(tally));
    printf("Watch the best bout: gummy render sumo --set show=on --seed %" PRIu32 "\n", tally->best_seed);
}

int command_tally(const Args *args) {
    int matches = (int)args_integer(args, OPTION_MATCHES, 1, MOST_MATCHES, USUAL_MATCHES);
    uint32_t seed = (uint32_t)args_integer(args, OPTION_SEED, 0, UINT32_MAX, 1);
    Tally tally = play_matches(args, seed, matches);
    if (args_has(args, OPTION_JSON))
        text_print_json(stdout, as_json(&tally, seed));
    else
        print_table(&tally, seed);
    return 0;
}
