/* The assertions of the C tests. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shadowtick.h"

static inline void check_status(const char *call, st_status got, st_status want, const char *words) {
	char message[4096] = "";
	uint32_t size;
	if (got == want && !words) return;
	st_error_message(message, sizeof message, &size);
	if (got == want && strstr(message, words)) return;
	fprintf(stderr, "%s gave %d and \"%s\"; want %d and \"%s\"\n", call, (int)got, message, (int)want, words ? words : "");
	exit(1);
}

static inline void check_that(const char *condition, int line, int holds) {
	if (holds) return;
	fprintf(stderr, "line %d: %s is false\n", line, condition);
	exit(1);
}

#define OK(call) check_status(#call, call, ST_OK, NULL)
#define REFUSED(status, words, call) check_status(#call, call, status, words)
#define TRUE(condition) check_that(#condition, __LINE__, condition)
