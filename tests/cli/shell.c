#include "shell.h"

#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static Outcome outcome;
static int out_file, err_file;

int shell_enter(void **state) {
    char *folder = format_text("%s/gummy-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir);
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int shell_leave(void **state) {
    enum { OPEN_FOLDERS = 8 };
    int result = chdir("/") | nftw(*state, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

pid_t shell_start(const char *line) {
    out_file = memfd_create("out", 0);
    err_file = memfd_create("err", 0);
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid) return pid;
    dup2(out_file, STDOUT_FILENO);
    dup2(err_file, STDERR_FILENO);
    setenv("PATH", format_text("%s:%s", GUMMY_FOLDER, getenv("PATH")), 1);
    setenv("PROJECT", PROJECT_FOLDER, 1);
    execlp("bash", "bash", "-o", "pipefail", "-c", line, NULL);
    _exit(EXIT_FAILURE);
}

static void collect(int file, char *text) {
    ssize_t size = pread(file, text, SHELL_TEXT_SIZE - 1, 0);
    assert_between(size, 0, SHELL_TEXT_SIZE - 2);
    text[size] = '\0';
    close(file);
}

const Outcome *shell_finish(pid_t pid) {
    int status = 0;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    outcome.status = WIFSIGNALED(status) ? EXIT_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
    collect(out_file, outcome.out);
    collect(err_file, outcome.err);
    return &outcome;
}

const Outcome *expect(int status, const char *format, ...) {
    char line[BUFSIZ];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    shell_finish(shell_start(line));
    if (outcome.status != status)
        fail_msg("%s\nended with %d, not %d:\n%s%s", line, outcome.status, status, outcome.out, outcome.err);
    return &outcome;
}

void expect_refusal(const char *line, const char *words) {
    char *before = format_text("%s", run("find . ! -type d | sort")->out);
    expect(EXIT_TROUBLE, "%s", line);
    const char *end = strchr(outcome.err, '\n');
    if (!end || end[1] || !strstr(outcome.err, words))
        fail_msg("%s\nshould say \"%s\" in one line, but says:\n%s", line, words, outcome.err);
    assert_string_equal(run("find . ! -type d | sort")->out, before);
    free(before);
}

void assert_contains(const char *text, const char *words) {
    if (!strstr(text, words)) fail_msg("\"%s\" is not in:\n%.600s", words, text);
}

double json_field(const char *text, const char *name) {
    json_t *object = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL), *field = json_object_get(object, name);
    if (!field) fail_msg("there is no \"%s\" in: %s", name, text);
    double value = json_is_number(field) ? json_number_value(field) : json_is_null(field) ? NAN : json_is_true(field);
    json_decref(object);
    return value;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

const char *read_text(const char *path) { return run("cat -- '%s'", path)->out; }
