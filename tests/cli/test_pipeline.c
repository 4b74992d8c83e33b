#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "check.h"
#include "film/frame_copy.h"
#include "film/pipeline.h"

enum { ITEMS = 200, STATIONS = 3 };

/* cmocka's assertions are for one thread, so the stages count their faults. */
typedef struct {
    int loaded, delivered;
    int at_station[PIPELINE_MAX_THREADS], at_worker[PIPELINE_MAX_THREADS], results[ITEMS];
    atomic_int faults, working, most_working;
} Ledger;

static void load(void *context, int item, int station) {
    Ledger *ledger = context;
    ledger->faults += item != ledger->loaded++ || station >= STATIONS;
    ledger->at_station[station] = item;
}

static void work(void *context, int item, int station, int worker) {
    Ledger *ledger = context;
    int working = ++ledger->working;
    if (working > ledger->most_working) ledger->most_working = working;
    usleep((useconds_t)(item * 37 % 11) * 100);
    ledger->at_worker[worker] = ledger->at_station[station];
    ledger->working--;
}

static void *pack(void *context, int item, int worker) {
    Ledger *ledger = context;
    usleep((useconds_t)(item * 53 % 7) * 100);
    ledger->results[item] = ledger->at_worker[worker];
    return &ledger->results[item];
}

static void deliver(void *context, int item, void *packed) {
    Ledger *ledger = context;
    ledger->faults += item != ledger->delivered++ || *(int *)packed != item;
}

TEST(items_overlap_and_come_out_in_order) {
    for (int threads = 1; threads <= 16; threads *= 2) {
        Ledger ledger = {0};
        pipeline_run(&(Pipeline){ITEMS, threads, STATIONS, &ledger, load, work, pack, deliver});
        assert_int_equal(ledger.faults, 0);
        assert_int_equal(ledger.delivered, ITEMS);
        assert_between(ledger.most_working, min_i(threads, 2), min_i(threads, STATIONS));
    }
}

TEST(a_detached_frame_outlives_the_toys_meshes) {
    Vertex vertices[3] = {{.position = {1, 2, 3}}};
    Triangle triangle = {{0, 1, 2}};
    Mesh mesh = {vertices, &triangle, 3, 1, .key = 1, .deforms = true};
    Model model = {{&mesh, &mesh, &mesh}};
    FrameCopy *copy = calloc(1, sizeof(FrameCopy));
    Frame *frame = calloc(1, sizeof(Frame));
    for (int step = 1; step <= 2; step++) {
        frame->instance_count = 0;
        for (int i = 0; i < 2; i++) frame_add(frame, "twin", &model, 0, affine_identity());
        frame_copy_detach(copy, frame);
        vertices[0].position.x++;
        assert_ptr_equal(frame->instances[0].model, frame->instances[1].model);
        assert_near(frame->instances[0].model->level[DETAIL_FINE]->vertices[0].position.x, step, 0);
        assert_int_equal(frame->instances[0].model->level[DETAIL_COARSE]->triangles[0].corner[2], 2);
    }
    frame_copy_free(copy);
    free(copy);
    free(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_overlap_and_come_out_in_order),
        cmocka_unit_test(a_detached_frame_outlives_the_toys_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
