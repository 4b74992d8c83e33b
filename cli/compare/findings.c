#include "compare/findings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "files/path.h"
#include "files/png_file.h"
#include "files/text.h"

static const char *const VERDICT_NAMES[] = {"equal", "updated", "different", "only-a", "only-b", "unreadable"};

static Picture read_side(Finding *finding, const char *path) {
    PngFile png = {0};
    if (path && !finding->problem && !png_file_read(path, &png))
        finding->problem = format_text("cannot read %s: %s", path, png.problem);
    return png.picture;
}

static void check_mask(Finding *finding, const Picture *mask, Size a, Size b) {
    if (mask->rgba && size_equal(a, b) && !size_equal(a, mask->size))
        finding->problem = format_text("the mask is %dx%d, but %s is %dx%d", mask->size.width, mask->size.height,
                                       finding->path_a, a.width, a.height);
}

void finding_measure(Finding *finding, const Tolerance *tolerance, HeatMap *heat) {
    Picture a = read_side(finding, finding->path_a);
    Picture b = read_side(finding, finding->path_b);
    if (a.rgba && b.rgba) check_mask(finding, &tolerance->mask, a.size, b.size);
    if (finding->problem) {
        finding->verdict = VERDICT_UNREADABLE;
    } else if (!a.rgba || !b.rgba) {
        finding->verdict = a.rgba ? VERDICT_ONLY_A : VERDICT_ONLY_B;
    } else {
        finding->difference = compare_pictures(&a, &b, tolerance, heat);
        finding->verdict = finding->difference.equal ? VERDICT_EQUAL : VERDICT_DIFFERENT;
    }
    free(a.rgba);
    free(b.rgba);
}

static char *describe_difference(const Difference *d, bool with_flip) {
    if (!size_equal(d->size_a, d->size_b))
        return format_text("the sizes differ, %dx%d against %dx%d", d->size_a.width, d->size_a.height, d->size_b.width,
                           d->size_b.height);
    char flip[sizeof "; mean FLIP 0.0000"] = "";
    if (with_flip) snprintf(flip, sizeof flip, "; mean FLIP %.4f", d->flip);
    if (!d->pixels && d->equal) return format_text("equal%s", flip);
    return format_text("%s%" PRId64 " of %" PRId64 " pixels differ%s (%.3g%%), by at most %.3g of 255; PSNR %.1f dB%s",
                       d->equal ? "within the tolerance: " : "", d->pixels, d->counted, d->pixels == 1 ? "s" : "",
                       100.0 * (double)d->pixels / (double)d->counted, d->max, d->psnr, flip);
}

char *finding_describe(const Findings *findings, const Finding *finding) {
    switch (finding->verdict) {
    case VERDICT_UPDATED:
        return format_text("updated");
    case VERDICT_ONLY_A:
        return format_text("missing from %s", findings->label_b);
    case VERDICT_ONLY_B:
        return format_text("missing from %s", findings->label_a);
    case VERDICT_UNREADABLE:
        return format_text("%s", finding->problem);
    default:
        return describe_difference(&finding->difference, findings->tolerance.flip);
    }
}

int findings_count_from(const Findings *findings, Verdict least) {
    int count = 0;
    for (int i = 0; i < findings->count; i++) count += findings->items[i].verdict >= least;
    return count;
}

static int worst_first(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    if (a->verdict != b->verdict) return a->verdict > b->verdict ? -1 : 1;
    if (a->difference.flip != b->difference.flip) return a->difference.flip > b->difference.flip ? -1 : 1;
    if (a->difference.psnr != b->difference.psnr) return a->difference.psnr < b->difference.psnr ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void add_measures(json_t *object, const Difference *d, bool with_flip) {
    json_object_set_new(object, "pixels", json_integer(d->pixels));
    json_object_set_new(object, "max", d->max == floor(d->max) ? json_integer((int)d->max) : json_real(d->max));
    json_object_set_new(object, "psnr", isfinite(d->psnr) ? json_real(d->psnr) : json_null());
    if (with_flip) json_object_set_new(object, "flip", json_real(d->flip));
}

static json_t *finding_json(const Findings *findings, const Finding *finding) {
    const Difference *d = &finding->difference;
    json_t *object = must_have(json_pack("{sosssb}", "name", text_json(finding->name), "status",
                                         VERDICT_NAMES[finding->verdict], "equal", finding_passed(finding)));
    if (finding->problem) json_object_set_new(object, "error", text_json(finding->problem));
    if (!d->counted) return object;
    add_measures(object, d, findings->tolerance.flip);
    if (findings->tolerance.flip) {
        json_object_set_new(object, "flipMedian", json_real(d->flip_median));
        json_object_set_new(object, "flipMax", json_real(d->flip_max));
    }
    json_object_set_new(object, "sizeA", json_pack("[ii]", d->size_a.width, d->size_a.height));
    json_object_set_new(object, "sizeB", json_pack("[ii]", d->size_b.width, d->size_b.height));
    return object;
}

/* The pixels of all the pairs, and the worst of their other measures. */
static json_t *set_json(const Findings *findings) {
    Difference total = {.psnr = INFINITY};
    json_t *images = json_array();
    for (int i = 0; i < findings->count; i++) {
        const Difference *d = &findings->items[i].difference;
        json_array_append_new(images, finding_json(findings, &findings->items[i]));
        if (!d->counted) continue;
        total.pixels += d->pixels;
        total.max = fmax(total.max, d->max);
        total.psnr = fmin(total.psnr, d->psnr);
        total.flip = fmax(total.flip, d->flip);
    }
    int failed = findings_count_from(findings, VERDICT_DIFFERENT);
    json_t *object =
        must_have(json_pack("{sbsisi}", "equal", !failed, "passed", findings->count - failed, "failed", failed));
    add_measures(object, &total, findings->tolerance.flip);
    json_object_set_new(object, "images", images);
    return object;
}

static void print_lines(const Findings *findings) {
    int lines = findings->single ? 1 : findings_count_from(findings, VERDICT_UPDATED);
    for (int i = 0; i < lines; i++) {
        char *description = finding_describe(findings, &findings->items[i]);
        if (!findings->single) printf("%s: ", findings->items[i].name);
        puts(description);
        free(description);
    }
    int failed = findings_count_from(findings, VERDICT_DIFFERENT);
    if (!findings->single) printf("%s: %d passed, %d failed\n", findings->suite, findings->count - failed, failed);
}

void findings_check_reports(const Args *args) {
    const char *page = args->value[OPTION_REPORT], *junit = args->value[OPTION_JUNIT];
    if (page && junit && strcmp(page, junit) == 0) fail("--report and --junit both name %s", page);
    if (page && path_ends_with(page, ".png")) args_refuse(args, OPTION_REPORT, "the report is an HTML file");
    if (junit && path_ends_with(junit, ".png")) args_refuse(args, OPTION_JUNIT, "the report is an XML file");
    if (page) output_check(page);
    if (junit) output_check(junit);
}

static void write_report(const Findings *findings, const char *path, void (*write)(const Findings *, FILE *)) {
    if (!path) return;
    Output *output = output_open(path);
    write(findings, output->file);
    output_commit(output);
}

int findings_finish(Findings *findings, const Args *args) {
    qsort(findings->items, (size_t)findings->count, sizeof(Finding), worst_first);
    write_report(findings, args->value[OPTION_JUNIT], findings_write_junit);
    write_report(findings, args->value[OPTION_REPORT], findings_write_page);
    const Finding *worst = &findings->items[0];
    if (worst->problem && findings->single) fail("%s", worst->problem);
    if (args_has(args, OPTION_JSON))
        text_print_json(stdout, findings->single ? finding_json(findings, worst) : set_json(findings));
    else if (!args_has(args, OPTION_QUIET) || !finding_passed(worst))
        print_lines(findings);
    flush_stdout();
    if (worst->problem) fail("%s", worst->problem);
    int status = finding_passed(worst) ? 0 : EXIT_DIFFERENT;
    for (int i = 0; i < findings->count; i++) {
        free(findings->items[i].name);
        free(findings->items[i].path_a);
        free(findings->items[i].path_b);
    }
    free(findings->items);
    return status;
}
