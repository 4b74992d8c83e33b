#include "fail.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files/output.h"

static const char *blamed_file;
static int blamed_line;
static atomic_bool line_open;
static sigset_t fatal_signals;
static bool finished;

void fail_blame(const char *file, int line) {
    blamed_file = file;
    blamed_line = line;
}

void fail_set_line_open(bool open) { line_open = open; }

static void print_message(const char *format, va_list arguments) {
    flockfile(stderr);
    if (atomic_exchange(&line_open, false)) fputs("\r\033[K", stderr);
    if (blamed_file)
        fprintf(stderr, "%s:%d: ", blamed_file, blamed_line);
    else
        fputs("gummy: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...) {
    output_abandon_all();
    flockfile(stderr); /* never unlocked, so that no other thread's progress follows the message */
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    _exit(EXIT_TROUBLE);
}

static _Noreturn void stop_for_signal(int signal_number) {
    output_abandon_all();
    if (line_open) fputc('\n', stderr);
    _exit(EXIT_SIGNAL + signal_number);
}

static void *await_signal(void *unused) {
    (void)unused;
    int signal_number = 0;
    sigwait(&fatal_signals, &signal_number);
    stop_for_signal(signal_number);
}

/* OpenMP, when it cannot start a thread, says so and exits with 1, which here would mean that images differ. */
static void catch_stray_exit(void) {
    if (finished) return;
    output_abandon_all();
    _exit(EXIT_TROUBLE);
}

int finish_with(int status) {
    flush_stdout();
    finished = true;
    return status;
}

/* A waiting thread, unlike a handler, may take the lock on the temporary files. */
void fail_watch(void) {
    atexit(catch_stray_exit);
    signal(SIGXFSZ, SIG_IGN); /* these two come back as errors of the write */
    signal(SIGPIPE, SIG_IGN);
    sigemptyset(&fatal_signals);
    sigaddset(&fatal_signals, SIGINT);
    sigaddset(&fatal_signals, SIGTERM);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&fatal_signals, SIGHUP); /* nohup ignores it */
    pthread_sigmask(SIG_BLOCK, &fatal_signals, NULL);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, await_signal, NULL);
    if (error) fail("cannot start a thread: %s", strerror(error));
    pthread_detach(thread);
}

void flush_stdout(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return;
    if (errno == EPIPE) stop_for_signal(SIGPIPE);
    fail("cannot write to standard output: %s", strerror(errno));
}

void *must_have(void *memory) {
    if (!memory) fail("out of memory");
    return memory;
}

void *allocate(size_t count, size_t item_size) { return must_have(calloc(count ? count : 1, item_size)); }

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return must_have(length < 0 ? NULL : text);
}
