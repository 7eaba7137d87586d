//go:build cgo

#include "thread.h"

#include <stdlib.h>
#include <string.h>

/* Slots rather than _Thread_local, which has no destructor and would take from the little static TLS that a
 * library opened with dlopen may have. */
#ifdef _WIN32
#include <windows.h>

typedef DWORD slot;
#define get FlsGetValue
#define set FlsSetValue

static void WINAPI release(void *value) { free(value); }

static int open_slot(slot *s, int owns) { return (*s = FlsAlloc(owns ? release : NULL)) != FLS_OUT_OF_INDEXES; }
#else
#include <pthread.h>

typedef pthread_key_t slot;
#define get pthread_getspecific
#define set pthread_setspecific

static int open_slot(slot *s, int owns) { return pthread_key_create(s, owns ? free : NULL) == 0; }
#endif

static slot depth_slot, message_slot;

int capi_start(void) { return open_slot(&depth_slot, 0) && open_slot(&message_slot, 1); }

uintptr_t capi_depth(void) { return (uintptr_t)get(depth_slot); }

void capi_set_depth(uintptr_t depth) { set(depth_slot, (void *)depth); }

const char *capi_message(void) { return get(message_slot); }

#if __GNUC__ >= 10 && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wanalyzer-malloc-leak" /* it cannot tell that the slot keeps the copy */
#endif

void capi_set_message(const char *text, size_t length) {
	char *copy = malloc(length + 1);
	if (copy) {
		memcpy(copy, text, length);
		copy[length] = 0;
	}
	free(get(message_slot));
	set(message_slot, copy);
}
