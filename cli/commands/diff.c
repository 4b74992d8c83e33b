#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "compare/findings.h"
#include "fail.h"
#include "files/listing.h"
#include "files/path.h"
#include "files/png_file.h"
#include "parallel.h"

typedef struct {
    Findings findings;
    const char *heat; /* a file for one pair, a folder for many, or NULL */
} Diff;

static Tolerance tolerance_from(const Args *args) {
    enum { METRIC_EXACT, METRIC_FLIP };
    Tolerance tolerance = {.flip = args_choice(args, OPTION_METRIC, METRIC_EXACT) == METRIC_FLIP,
                           .threshold = args_number(args, OPTION_THRESHOLD, 0, 1, 1)};
    bool by_flip = args_has(args, OPTION_THRESHOLD);
    if (by_flip && !tolerance.flip) args_refuse(args, OPTION_THRESHOLD, "it needs --metric flip");
    tolerance.max_pixels = args_integer(args, OPTION_MAX_PIXELS, 0, INT32_MAX, by_flip ? INT64_MAX : 0);
    if (args_has(args, OPTION_MASK)) {
        tolerance.mask = png_file_load(args->value[OPTION_MASK]);
        if (!mask_selects_any(&tolerance.mask)) args_refuse(args, OPTION_MASK, "it has no white pixel");
    }
    return tolerance;
}

static void check_heat(const Args *args, bool single) {
    const char *heat = args->value[OPTION_OUTPUT],
               *inputs[] = {args->operands[0], args->operands[1], args->value[OPTION_MASK]};
    if (!heat) return;
    if (path_ends_with(heat, ".png") != single)
        fail("-o %s: %s", heat, single ? "the heat map is a .png" : "for two folders, name a folder for the heat maps");
    for (int i = 0; i < COUNT_OF(inputs); i++)
        if (inputs[i] && path_same_file(heat, inputs[i])) fail("-o %s would overwrite what is being compared", heat);
    if (single)
        output_check(heat);
    else
        output_make_folder(heat);
}

static void pair_files(Diff *diff, const char *a, const char *b) {
    diff->findings.items = NEW(Finding, 1);
    diff->findings.items[diff->findings.count++] = (Finding){
        .name = format_text("%s", path_base(b)), .path_a = format_text("%s", a), .path_b = format_text("%s", b)};
}

static void pair_folders(Diff *diff, const char *folder_a, const char *folder_b) {
    Listing a = listing_of_images(folder_a, diff->heat), b = listing_of_images(folder_b, diff->heat);
    if (a.count + b.count == 0) fail("there are no PNG images in %s or in %s", folder_a, folder_b);
    diff->findings.items = NEW(Finding, a.count + b.count);
    for (int i = 0, j = 0; i < a.count || j < b.count;) {
        int order = i == a.count ? 1 : j == b.count ? -1 : strcmp(a.names[i], b.names[j]);
        Finding *finding = &diff->findings.items[diff->findings.count++];
        finding->name = order <= 0 ? a.names[i++] : b.names[j++];
        if (order == 0) free(b.names[j++]);
        if (order <= 0) finding->path_a = path_join(folder_a, finding->name);
        if (order >= 0) finding->path_b = path_join(folder_b, finding->name);
    }
    free(a.names);
    free(b.names);
}

static void compare_pair(void *context, int item, int worker) {
    (void)worker;
    const Diff *diff = context;
    Finding *finding = &diff->findings.items[item];
    HeatMap heat = {0};
    finding_measure(finding, &diff->findings.tolerance, diff->heat ? &heat : NULL);
    if (heat.rgba && diff->findings.single) {
        png_file_write(diff->heat, heat.rgba, heat.size, NULL);
    } else if (heat.rgba && finding->difference.pixels) {
        char *path = path_join(diff->heat, finding->name);
        output_make_folders_for(diff->heat, finding->name);
        png_file_write(path, heat.rgba, heat.size, NULL);
        free(path);
    }
    free(heat.rgba);
}

int command_diff(const Args *args) {
    const char *a = args->operands[0], *b = args->operands[1];
    for (int i = 0; i < MAX_OPERANDS; i++)
        if (!path_exists(args->operands[i])) fail("cannot read %s: %s", args->operands[i], strerror(errno));
    bool single = !path_is_folder(a);
    if (single == path_is_folder(b)) fail("%s is a folder and %s is not", single ? b : a, single ? a : b);
    int threads = args_threads(args);
    Diff diff = {{.suite = "diff", .label_a = a, .label_b = b, .tolerance = tolerance_from(args), .single = single},
                 args->value[OPTION_OUTPUT]};
    findings_check_reports(args);
    check_heat(args, single);
    (single ? pair_files : pair_folders)(&diff, a, b);
    parallel_for(threads, diff.findings.count, compare_pair, &diff);
    int status = findings_finish(&diff.findings, args);
    free(diff.findings.tolerance.mask.rgba);
    return status;
}
