#include "base/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"

static bool give_up(rdt_output *output, rdt_error *error) {
    rdt_error_set(error, RDT_SYSTEM, "cannot write %s: %s", output->path, strerror(errno));
    rdt_output_abandon(output);
    return false;
}

bool rdt_output_open(rdt_output *output, const char *path, rdt_error *error) {
    *output = (rdt_output){.path = rdt_copy_text(path, error)};
    if (!output->path)
        return false;
    struct stat status;
    bool in_place = lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
    if (!in_place && asprintf(&output->draft, "%s.%ld.part", path, (long)getpid()) < 0) {
        output->draft = NULL;
        return give_up(output, error);
    }
    output->file = fopen(in_place ? path : output->draft, "we");
    return output->file || give_up(output, error);
}

bool rdt_output_commit(rdt_output *output, rdt_error *error) {
    bool written = !ferror(output->file);
    written &= fclose(output->file) == 0;
    output->file = NULL;
    if (!written || (output->draft && rename(output->draft, output->path) != 0))
        return give_up(output, error);
    free(output->draft);
    free(output->path);
    *output = (rdt_output){0};
    return true;
}

void rdt_output_abandon(rdt_output *output) {
    if (output->file)
        fclose(output->file);
    if (output->draft)
        unlink(output->draft);
    free(output->draft);
    free(output->path);
    *output = (rdt_output){0};
}
