#include <stdlib.h>
#include <unistd.h>

#include "commands/commands.h"
#include "compare/cases.h"
#include "compare/findings.h"
#include "fail.h"
#include "files/path.h"
#include "files/png_file.h"
#include "film/shoot.h"

typedef struct {
    const char *folder;
    char *failed; /* the folder for failures */
    bool update;
} Goldens;

/* The command's own --threads and --isa replace the case's. */
static Shoot plan_case(const Cases *cases, const Case *item, const Args *command) {
    Args args = item->args;
    if (args_has(command, OPTION_THREADS)) args.value[OPTION_THREADS] = command->value[OPTION_THREADS];
    if (args_has(command, OPTION_ISA)) args.value[OPTION_ISA] = command->value[OPTION_ISA];
    fail_blame(cases->path, item->line);
    Shoot shoot = shoot_from(&args);
    if ((size_t)shoot.timeline.count != size_area(shoot.sheet))
        args_refuse(&args, OPTION_FRAMES, "a case is one frame or one --sheet");
    fail_blame(NULL, 0);
    return shoot;
}

/* Against the golden image, which is side A. */
static void judge(Finding *finding, const uint8_t *rgba, Size size, HeatMap *heat) {
    PngFile golden;
    if (!path_exists(finding->path_a)) {
        finding->verdict = VERDICT_ONLY_B;
    } else if (!png_file_read(finding->path_a, &golden)) {
        finding->verdict = VERDICT_UNREADABLE;
        finding->problem = format_text("cannot read %s: %s", finding->path_a, golden.problem);
    } else {
        Picture picture = picture_widen(rgba, size);
        finding->difference = compare_pictures(&golden.picture, &picture, &TOLERANCE_EXACT, heat);
        finding->verdict = finding->difference.equal ? VERDICT_EQUAL : VERDICT_DIFFERENT;
        free(picture.rgba);
        free(golden.picture.rgba);
    }
}

static void accept(Finding *finding, const uint8_t *rgba, Size size) {
    png_file_write(finding->path_a, rgba, size, NULL);
    free(finding->problem);
    finding->problem = NULL;
    finding->verdict = VERDICT_UPDATED;
}

static Finding run_case(const Goldens *goldens, const char *name, Shoot *shoot) {
    Finding finding = {.name = format_text("%s", name),
                       .path_a = format_text("%s/%s.png", goldens->folder, name),
                       .path_b = format_text("%s/%s.png", goldens->failed, name)};
    char *heat_path = format_text("%s/%s" CASE_HEAT_ENDING ".png", goldens->failed, name);
    Size size;
    HeatMap heat = {0};
    uint8_t *rgba = shoot_picture(shoot, NULL, &size);
    judge(&finding, rgba, size, &heat);
    if (goldens->update && !finding_passed(&finding)) accept(&finding, rgba, size);
    unlink(finding.path_b); /* an earlier run's */
    unlink(heat_path);
    if (!finding_passed(&finding)) {
        output_make_folder(goldens->failed);
        png_file_write(finding.path_b, rgba, size, NULL);
        if (heat.rgba) png_file_write(heat_path, heat.rgba, heat.size, NULL);
    }
    if (finding.verdict == VERDICT_ONLY_B) {
        free(finding.path_a);
        finding.path_a = NULL;
    }
    free(heat.rgba);
    free(heat_path);
    free(rgba);
    return finding;
}

int command_golden(const Args *args) {
    const char *folder = args->operands[0] ? args->operands[0] : "golden";
    Cases cases = cases_read(folder);
    Shoot *shoots = NEW(Shoot, cases.count);
    for (int i = 0; i < cases.count; i++) shoots[i] = plan_case(&cases, &cases.items[i], args);
    findings_check_reports(args);
    Goldens goldens = {folder, path_join(folder, "failed"), args_has(args, OPTION_UPDATE)};
    Findings findings = {"golden", folder, "this run", TOLERANCE_EXACT, .items = NEW(Finding, cases.count)};
    Progress progress = progress_start(args, cases.count, "cases");
    for (int i = 0; i < cases.count; i++) {
        findings.items[findings.count++] = run_case(&goldens, cases.items[i].name, &shoots[i]);
        shoot_free(&shoots[i]);
        progress_step(&progress);
    }
    rmdir(goldens.failed); /* if it is empty */
    int status = findings_finish(&findings, args);
    if (status && !args_has(args, OPTION_JSON))
        printf("The pictures are in %s. If they are right, accept them with --update.\n", goldens.failed);
    free(goldens.failed);
    free(shoots);
    cases_free(&cases);
    return status;
}
