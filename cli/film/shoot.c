#include "film/shoot.h"

#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "film/frame_copy.h"
#include "film/pipeline.h"
#include "hash.h"

/* Renderers that work side by side never wait for each other, but each takes its own memory. */
enum { MAX_STATIONS = 2, STATION_PIXELS = 1080 * 1920 };
enum { MAX_STATION_THREADS = 32 }; /* with more, a fast frame only waits longer for the encoder */

typedef struct {
    Easel easel;
    Frame frame;
    FrameCopy copy;
} Station;

typedef struct {
    Shoot *shoot;
    Sink sink;
    Progress *progress;
    RenderDef def; /* of each station */
    int station_count;
    Station stations[MAX_STATIONS];
    Image images[PIPELINE_MAX_THREADS];
} Crew;

static void lay_out_sheet(Shoot *shoot, const Args *args) {
    enum { MAX_CELLS = 64 };
    args_exclude(args, OPTION_SHEET, OPTION_T);
    shoot->sheet = args_size(args, OPTION_SHEET, MAX_CELLS, "frames", (Size){1, 1});
    if (!args_has(args, OPTION_SHEET)) return;
    int width = shoot->sheet.width * shoot->def.width, height = shoot->sheet.height * shoot->def.height;
    if (max_i(width, height) > PICTURE_MAX_SIDE)
        args_refuse(args, OPTION_SHEET,
                    format_text("at this --size it is %dx%d, and the limit is %d pixels a side", width, height,
                                PICTURE_MAX_SIDE));
    timeline_spread(&shoot->timeline, (int)size_area(shoot->sheet));
}

Shoot shoot_from(const Args *args) {
    Shoot shoot = {.def = render_def_from(args)};
    shoot.performance = performance_from(args, args->operands[0]);
    shoot.timeline = timeline_from(args, shoot.performance.take.duration);
    lay_out_sheet(&shoot, args);
    return shoot;
}

void shoot_free(Shoot *shoot) {
    performance_free(&shoot->performance);
    free(shoot->timeline.frames);
}

uint64_t shoot_key(const Shoot *shoot) {
    const RenderDef *def = &shoot->def;
    const int32_t settings[] = {def->width,     def->height,          (int)def->quality,          def->samples,
                                (int)def->pass, (int)def->background, (int)def->background_colour};
    uint64_t key = hash_bytes(performance_key(&shoot->performance), settings, sizeof settings);
    return hash_bytes(key, GUMMY_VERSION, sizeof GUMMY_VERSION);
}

static void simulate(void *context, int item, int station) {
    Crew *crew = context;
    Performance *performance = &crew->shoot->performance;
    Station *at = &crew->stations[station];
    performance_seek(performance, timeline_time(&crew->shoot->timeline, item));
    player_frame(performance->player, performance->orbit, render_needs(&crew->def), &at->frame);
    if (crew->station_count > 1) frame_copy_detach(&at->copy, &at->frame);
}

static void draw(void *context, int item, int station, int worker) {
    (void)item;
    Crew *crew = context;
    Station *at = &crew->stations[station];
    if (!at->easel.renderer) at->easel = easel_create(&crew->def);
    Image *image = &crew->images[worker];
    size_t values = size_area(shoot_size(crew->shoot)) * 4;
    if (crew->sink.linear && !image->linear) image->linear = NEW(float, values);
    if (!crew->sink.linear && !image->rgba) image->rgba = NEW(uint8_t, values);
    render_frame(at->easel.renderer, &at->frame, *image);
}

static void *pack(void *context, int item, int worker) {
    const Crew *crew = context;
    return crew->sink.pack(crew->sink.context, item, crew->images[worker]);
}

static void deliver(void *context, int item, void *packed) {
    const Crew *crew = context;
    if (crew->sink.deliver) crew->sink.deliver(crew->sink.context, item, packed);
    if (crew->progress) progress_step(crew->progress);
}

/* A slow frame spreads over all the threads as well as two frames would, and leaves none idle at the end. */
static int stations_for(const Shoot *shoot) {
    if (shoot->def.quality >= QUALITY_FILM || size_area(shoot_size(shoot)) > STATION_PIXELS) return 1;
    return clamp_i(min_i(shoot->def.threads, shoot->timeline.count), 1, MAX_STATIONS);
}

void shoot_run(Shoot *shoot, Sink sink, Progress *progress) {
    Crew *crew = NEW(Crew, 1);
    crew->shoot = shoot;
    crew->sink = sink;
    crew->progress = progress;
    crew->station_count = stations_for(shoot);
    crew->def = shoot->def;
    if (crew->station_count > 1)
        crew->def.threads =
            min_i((shoot->def.threads + crew->station_count - 1) / crew->station_count, MAX_STATION_THREADS);
    if (progress && shoot->timeline.count == 1) {
        crew->def.progress = progress_within;
        crew->def.progress_context = progress;
    }
    size_t picture_bytes = size_area(shoot_size(shoot)) * 4 * (sink.linear ? sizeof(float) : 1);
    pipeline_run(&(Pipeline){shoot->timeline.count, pipeline_threads(shoot->def.threads, picture_bytes),
                             crew->station_count, crew, simulate, draw, pack, deliver});
    for (int i = 0; i < MAX_STATIONS; i++) {
        free(crew->stations[i].easel.memory);
        frame_copy_free(&crew->stations[i].copy);
    }
    for (int i = 0; i < PIPELINE_MAX_THREADS; i++) {
        free(crew->images[i].rgba);
        free(crew->images[i].linear);
    }
    free(crew);
}

typedef struct {
    Size cell;
    int columns;
    uint8_t *rgba;
} Sheet;

static void *paste_cell(void *context, int item, Image image) {
    const Sheet *sheet = context;
    size_t row = (size_t)sheet->cell.width * 4, height = (size_t)sheet->cell.height, columns = (size_t)sheet->columns;
    uint8_t *corner = sheet->rgba + ((size_t)item / columns * height * columns + (size_t)item % columns) * row;
    for (size_t y = 0; y < height; y++) memcpy(corner + y * columns * row, image.rgba + y * row, row);
    return NULL;
}

uint8_t *shoot_picture(Shoot *shoot, Progress *progress, Size *size) {
    *size = (Size){shoot->sheet.width * shoot->def.width, shoot->sheet.height * shoot->def.height};
    Sheet sheet = {shoot_size(shoot), shoot->sheet.width, NEW(uint8_t, size_area(*size) * 4)};
    shoot_run(shoot, (Sink){&sheet, .pack = paste_cell}, progress);
    return sheet.rgba;
}
