/* What the library keeps for each thread. */
#ifndef CAPI_THREAD_H
#define CAPI_THREAD_H

#include <stddef.h>

#include "shadowtick.h"

/* Returns 0 if the system has no thread-local slots left. */
int capi_start(void);

/* The number of callbacks that this thread is inside. */
uintptr_t capi_depth(void);
void capi_set_depth(uintptr_t depth);

/* The last error's text, or NULL. It is freed with the thread. */
const char *capi_message(void);
void capi_set_message(const char *text, size_t length);

#endif
