/* Findings as one HTML file that needs no other. Pictures are read again one pair at a time, so memory stays flat. */
#include <errno.h>
#include <libavutil/base64.h>
#include <stdlib.h>
#include <string.h>

#include "compare/findings.h"
#include "fail.h"
#include "files/png_file.h"
#include "files/text.h"

static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" href=\"data:,\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; --line: #8884; }\n"
    "body { max-width: 1500px; margin: 0 auto; padding: 24px; overflow-wrap: anywhere; }\n"
    "h1, h2, p { margin: 0; } h1 { font-size: 24px; } h2 { font-size: 17px; }\n"
    "p, figcaption, li span { opacity: .7; } .failed { color: #e03a3a; } .passed { color: #23964a; }\n"
    "section, details { margin-top: 20px; padding-top: 16px; border-top: 1px solid var(--line); }\n"
    ".row { display: grid; grid-template-columns: repeat(auto-fill, minmax(max(240px, 22%), 1fr)); gap: 12px; }\n"
    "figure { margin: 10px 0 0; } figure.large { grid-column: 1 / -1; }\n"
    ".view { display: grid; align-items: start; overflow: hidden; cursor: zoom-in; outline: 1px solid var(--line); }\n"
    ".large .view { cursor: zoom-out; } .large img, .small img { image-rendering: pixelated; }\n"
    "img { grid-area: 1 / 1; width: 100%;"
    " background: repeating-conic-gradient(#aaa 0 25%, #ddd 0 50%) 0 0 / 16px 16px; }\n"
    ".wipe img + img { clip-path: inset(0 0 0 var(--at, 50%)); }\n"
    ".wipe .view::after { content: ''; grid-area: 1 / 1; align-self: stretch; z-index: 1; width: 1px;"
    " margin-left: var(--at, 50%); background: #fff; outline: 1px solid #0006; }\n"
    "input { width: 100%; margin: 8px 0 0; }\n"
    "</style>\n";

/* The slider's pictures are copies of the first two, so that the file holds each once. */
static const char TAIL[] = "<script>\n"
                           "for (const wipe of document.querySelectorAll('.wipe')) {\n"
                           "  const [a, b] = wipe.parentNode.querySelectorAll('img');\n"
                           "  wipe.querySelector('.view').append(a.cloneNode(), b.cloneNode());\n"
                           "  wipe.oninput = event => wipe.style.setProperty('--at', event.target.value + '%');\n"
                           "}\n"
                           "for (const view of document.querySelectorAll('.view'))\n"
                           "  view.onclick = () => {\n"
                           "    view.parentNode.classList.toggle('large');\n"
                           "    view.scrollIntoView({block: 'nearest'});\n"
                           "  };\n"
                           "</script>\n</html>\n";

static const char SLIDER[] =
    "<figure class=\"wipe\"><figcaption>Slider</figcaption><div class=\"view\"></div>"
    "<input type=\"range\" step=\"any\" aria-label=\"Where the two pictures meet\"></figure>\n";

enum { SMALL_WIDTH = 300 }; /* pixels: narrower pictures are shown enlarged, and must not be smoothed */

static void write_figure(FILE *file, const char *caption, FILE *png) {
    enum { CHUNK = 3 * 4096 }; /* whole groups of base64 */
    uint8_t bytes[CHUNK];
    char text[AV_BASE64_SIZE(CHUNK)];
    fputs("<figure><figcaption>", file);
    text_write_markup(file, caption);
    fputs("</figcaption><div class=\"view\"><img loading=\"lazy\" alt=\"\" src=\"data:image/png;base64,", file);
    while (!feof(png) && !ferror(png)) {
        size_t size = fread(bytes, 1, sizeof bytes, png);
        fputs(av_base64_encode(text, sizeof text, bytes, (int)size), file);
    }
    fputs("\"></div></figure>\n", file);
    fclose(png);
}

static void write_side(FILE *file, const char *caption, const char *path) {
    if (!path) return;
    FILE *png = fopen(path, "rb");
    if (!png) fail("cannot read %s: %s", path, strerror(errno));
    write_figure(file, caption, png);
}

static void write_heat(FILE *file, const Finding *finding, const Tolerance *tolerance) {
    Finding again = *finding;
    HeatMap heat = {0};
    finding_measure(&again, tolerance, &heat);
    if (again.problem) fail("%s", again.problem);
    Bytes png = png_file_encode(heat.rgba, heat.size);
    write_figure(file, "Heat map", must_have(fmemopen(png.data, png.size, "rb")));
    free(png.data);
    free(heat.rgba);
}

static void write_words(FILE *file, const Findings *findings, const Finding *finding, const char *const tags[3]) {
    char *description = finding_describe(findings, finding);
    fputs(tags[0], file);
    text_write_markup(file, finding->name);
    fputs(tags[1], file);
    text_write_markup(file, description);
    fputs(tags[2], file);
    free(description);
}

static void write_section(FILE *file, const Findings *findings, const Finding *finding) {
    const char *start = finding_passed(finding) ? "<section><h2 class=\"passed\">" : "<section><h2 class=\"failed\">";
    write_words(file, findings, finding, (const char *[]){start, "</h2><p>", "</p>\n"});
    if (!finding->problem) {
        int width = finding->difference.size_a.width;
        fprintf(file, "<div class=\"row%s\">\n", width && width < SMALL_WIDTH ? " small" : "");
        write_side(file, findings->label_a, finding->path_a);
        write_side(file, findings->label_b, finding->path_b);
        if (finding->path_a && finding->path_b) {
            fputs(SLIDER, file);
            write_heat(file, finding, &findings->tolerance);
        }
        fputs("</div>", file);
    }
    fputs("</section>\n", file);
}

void findings_write_page(const Findings *findings, FILE *file) {
    int failed = findings_count_from(findings, VERDICT_DIFFERENT), shown = findings->single ? 1 : failed;
    fputs(HEAD, file);
    fprintf(file, "<title>gummy %s</title>\n<h1 class=\"%s\">%d passed, %d failed</h1>\n<p>", findings->suite,
            failed ? "failed" : "passed", findings->count - failed, failed);
    text_write_markup(file, findings->label_a);
    fputs(" against ", file);
    text_write_markup(file, findings->label_b);
    fputs(shown ? ", worst first. Click a picture to enlarge it.</p>\n" : "</p>\n", file);
    for (int i = 0; i < shown; i++) write_section(file, findings, &findings->items[i]);
    if (shown < findings->count) {
        fprintf(file, "<details%s><summary>%d passed</summary><ul>\n", shown ? "" : " open", findings->count - shown);
        for (int i = shown; i < findings->count; i++)
            write_words(file, findings, &findings->items[i], (const char *[]){"<li>", " <span>", "</span></li>\n"});
        fputs("</ul></details>\n", file);
    }
    fputs(TAIL, file);
}
