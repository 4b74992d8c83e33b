#include "files/output.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fail.h"
#include "files/path.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Output *open_outputs;
static unsigned serial;

void output_fail(const Output *output, const char *cause) { fail("cannot write %s: %s", output->name, cause); }

void output_abandon_all(void) {
    pthread_mutex_lock(&lock);
    for (const Output *output = open_outputs; output; output = output->next) unlink(output->temporary);
}

/* Machines of a farm share a folder and may share a process id, so a name that is taken is passed over. */
static void create_temporary(Output *output) {
    int folder_length = (int)(path_base(output->target) - output->target);
    size_t size = (size_t)folder_length + sizeof ".gummy-4294967295-4294967295.part";
    output->temporary = NEW(char, size);
    pthread_mutex_lock(&lock);
    do {
        snprintf(output->temporary, size, "%.*s.gummy-%d-%u.part", folder_length, output->target, getpid(), serial++);
        output->file = fopen(output->temporary, "wbx");
    } while (!output->file && errno == EEXIST);
    int error = errno;
    if (output->file) {
        output->next = open_outputs;
        open_outputs = output;
    }
    pthread_mutex_unlock(&lock);
    if (!output->file) output_fail(output, strerror(error));
}

Output *output_open(const char *name) {
    Output *output = NEW(Output, 1);
    output->name = format_text("%s", name);
    struct stat old;
    bool exists = stat(name, &old) == 0;
    if (!exists && errno != ENOENT) output_fail(output, strerror(errno));
    if (exists && !S_ISREG(old.st_mode))
        output_fail(output, S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a regular file");
    if (exists && access(name, W_OK) != 0) output_fail(output, strerror(errno));
    output->target = exists ? realpath(name, NULL) : format_text("%s", name);
    if (!output->target) output_fail(output, strerror(errno));
    create_temporary(output);
    if (exists) fchmod(fileno(output->file), old.st_mode & ACCESSPERMS);
    return output;
}

void output_write(Output *output, const void *bytes, size_t size) {
    if (fwrite(bytes, 1, size, output->file) != size) output_fail(output, strerror(errno));
}

static void finish(Output *output, bool keep) {
    if (fclose(output->file) != 0) output_fail(output, strerror(errno));
    pthread_mutex_lock(&lock);
    int error = (keep ? rename(output->temporary, output->target) : unlink(output->temporary)) ? errno : 0;
    for (Output **link = &open_outputs; *link && !error; link = &(*link)->next) {
        if (*link != output) continue;
        *link = output->next;
        break;
    }
    pthread_mutex_unlock(&lock);
    if (error) output_fail(output, strerror(error));
    free(output->name);
    free(output->target);
    free(output->temporary);
    free(output);
}

void output_commit(Output *output) {
    if (fflush(output->file) != 0 || ferror(output->file) || fsync(fileno(output->file)) != 0)
        output_fail(output, strerror(errno));
    finish(output, true);
}

void output_check(const char *name) { finish(output_open(name), false); }

void output_make_folder(const char *name) {
    if (mkdir(name, ACCESSPERMS) == 0) return;
    int error = errno;
    if (!path_is_folder(name)) fail("cannot make the folder %s: %s", name, strerror(error));
}

void output_make_folders_for(const char *root, const char *relative) {
    for (const char *slash = strchr(relative, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = format_text("%s/%.*s", root, (int)(slash - relative), relative);
        output_make_folder(folder);
        free(folder);
    }
}
