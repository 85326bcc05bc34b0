/* Checks settings that a program filled in directly, as the *_set functions check text. */
#ifndef RDT_DATA_OPTIONS_H
#define RDT_DATA_OPTIONS_H

#include <redoubt/data.h>

bool rdt_estimation_check(const rdt_estimation *estimation, rdt_error *error);
bool rdt_trial_check(const rdt_trial *trial, rdt_error *error);

#endif
