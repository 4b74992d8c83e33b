/* Findings as the JUnit XML that CI services show. */
#include <stdlib.h>

#include "compare/findings.h"
#include "files/text.h"

static void write_case(const Findings *findings, const Finding *finding, FILE *file) {
    fprintf(file, "    <testcase classname=\"gummy.%s\" name=\"", findings->suite);
    text_write_markup(file, finding->name);
    if (finding_passed(finding)) {
        fputs("\"/>\n", file);
        return;
    }
    const char *element = finding->problem ? "error" : "failure";
    char *description = finding_describe(findings, finding);
    fprintf(file, "\">\n      <%s message=\"", element);
    text_write_markup(file, description);
    fputs("\">", file);
    text_write_markup(file, description);
    fprintf(file, "</%s>\n    </testcase>\n", element);
    free(description);
}

static void open_group(const Findings *findings, const char *start, FILE *file) {
    int errors = findings_count_from(findings, VERDICT_UNREADABLE);
    fprintf(file, "%s name=\"gummy %s\" tests=\"%d\" failures=\"%d\" errors=\"%d\">\n", start, findings->suite,
            findings->count, findings_count_from(findings, VERDICT_DIFFERENT) - errors, errors);
}

void findings_write_junit(const Findings *findings, FILE *file) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
    open_group(findings, "<testsuites", file);
    open_group(findings, "  <testsuite", file);
    for (int i = 0; i < findings->count; i++) write_case(findings, &findings->items[i], file);
    fputs("  </testsuite>\n</testsuites>\n", file);
}
