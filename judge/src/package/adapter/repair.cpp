// The lines up to `#endif` make a validator of the repair program below them: a file is valid only
// if the program prints the same words that it was given.
#ifndef _WIN32
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace judge_adapter {
// STATUSES
// The next byte, with one space for any white space between words, and none at either end.
struct Words {
    FILE* file;
    bool has_begun;

    int next() {
        int byte, skipped = 0;
        while (isspace(byte = getc(file))) skipped = 1;
        if (byte == EOF || !skipped || !has_begun) return has_begun = true, byte;
        return ungetc(byte, file), ' ';
    }
};

static void refuse(const char* why) { fprintf(stderr, "%s\n", why), _exit(INVALID); }

__attribute__((constructor(101))) static void adapt(int, char** given) {
    if (getenv("JUDGE_ADAPTER") != NULL) return;
    char* input = NULL;
    size_t size = 0;
    FILE* kept = open_memstream(&input, &size);
    int to[2], from[2], status = 0;
    if (!kept || pipe(to) != 0) _exit(3);
    for (int byte; (byte = getchar()) != EOF;) putc(byte, kept);
    if (fclose(kept) != 0) _exit(3);
    if (size == 0) refuse("the input is empty");

    pid_t feeder = fork();
    if (feeder == 0) {
        FILE* file = fdopen(to[1], "w");
        close(to[0]), fwrite(input, 1, size, file), fflush(file), _exit(0);
    }
    close(to[1]);
    pid_t child = feeder > 0 && pipe(from) == 0 ? fork() : -1;
    if (child < 0) _exit(3);
    if (child == 0) {
        // It may never end on a file that breaks the rules.
        struct rlimit seconds = {60, 60};
        char* arguments[] = {given[0], NULL};
        setrlimit(RLIMIT_CPU, &seconds), setenv("JUDGE_ADAPTER", "1", 1);
        dup2(to[0], 0), dup2(from[1], 1), close(from[0]);
        execvp(arguments[0], arguments);
        abort();
    }
    close(to[0]), close(from[1]);

    Words before = {fmemopen(input, size, "r"), false}, after = {fdopen(from[0], "r"), false};
    int byte, printed;
    do byte = before.next(), printed = after.next();
    while (byte == printed && byte != EOF);
    fclose(after.file);
    if (waitpid(child, &status, 0) != child) _exit(3);
    if (byte != printed || status != 0) refuse("the input breaks a promise: the repair program changes it or gives it up");
    _exit(VALID);
}
