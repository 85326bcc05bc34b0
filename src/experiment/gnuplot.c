#include "experiment/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/output.h"

/* Returns 0 or an errno. The script comes as standard input, since gnuplot reads some file names as
 * commands; naming /dev/stdin makes it stop at the first error. */
static int start(pid_t *child, int script, int figure) {
    char *words[] = {"gnuplot", "-d", "-e", "piped = 1", "/dev/stdin", NULL};
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    if (!(failure = posix_spawn_file_actions_adddup2(&actions, script, STDIN_FILENO)) &&
        !(failure = posix_spawn_file_actions_adddup2(&actions, figure, STDOUT_FILENO)))
        failure = posix_spawnp(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* gnuplot does not notice a full disk, so the figure passes through here. */
static bool copy(int from, FILE *to) {
    char bytes[BUFSIZ];
    ssize_t count;
    while ((count = read(from, bytes, sizeof bytes)) > 0)
        fwrite(bytes, 1, (size_t)count, to);
    return count == 0;
}

static rdt_drawing not_started(int failure, rdt_error *error) {
    if (failure == ENOENT) {
        rdt_error_set(error, RDT_SYSTEM,
                      "gnuplot is missing: install it (on Debian and Ubuntu, the package "
                      "gnuplot-nox)");
        return RDT_NO_GNUPLOT;
    }
    rdt_error_set(error, RDT_SYSTEM, "cannot start gnuplot: %s", strerror(failure));
    return RDT_NOT_DRAWN;
}

static rdt_drawing draw(int script, FILE *figure, rdt_error *error) {
    int ends[2], status;
    pid_t child;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return not_started(errno, error);
    int failure = start(&child, script, ends[1]);
    close(ends[1]);
    bool copied = !failure && copy(ends[0], figure);
    close(ends[0]);
    if (failure)
        return not_started(failure, error);
    if (waitpid(child, &status, 0) == child && status == 0 && copied)
        return RDT_DRAWN;
    rdt_error_set(error, RDT_SYSTEM, "gnuplot could not draw the figure");
    return RDT_NOT_DRAWN;
}

rdt_drawing rdt_gnuplot(const char *script, const char *figure, rdt_error *error) {
    int input = open(script, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        rdt_error_set(error, RDT_SYSTEM, "cannot read %s: %s", script, strerror(errno));
        return RDT_NOT_DRAWN;
    }
    rdt_output output;
    rdt_drawing drawing =
        rdt_output_open(&output, figure, error) ? draw(input, output.file, error) : RDT_NOT_DRAWN;
    if (drawing == RDT_DRAWN && !rdt_output_commit(&output, error))
        drawing = RDT_NOT_DRAWN;
    rdt_output_abandon(&output);
    close(input);
    return drawing;
}
