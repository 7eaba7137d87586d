/* Checks what docs/embedding.md says of dlopen, dlclose and signals. */
#include "check.h"

#include <dlfcn.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* The process succeeds only if its own fault reaches the handler that it had before the library came. */
static void crash_reporter(int number) { _exit(number != SIGSEGV); }

static int is_taken(int number) {
	struct sigaction now;
	TRUE(sigaction(number, NULL, &now) == 0);
	return now.sa_handler != SIG_DFL && now.sa_handler != SIG_IGN && now.sa_handler != crash_reporter;
}

int main(void) {
	TRUE(sigaction(SIGSEGV, &(struct sigaction){.sa_handler = crash_reporter}, NULL) == 0);
	void *library = dlopen("libshadowtick.so", RTLD_NOW);
	uint32_t (*version)(void) = NULL;
	if (library) *(void **)&version = dlsym(library, "st_abi_version");
	if (!version) return fprintf(stderr, "%s\n", dlerror()), 1;
	TRUE(version() >> 16 == ST_ABI_MAJOR);
	for (int number = 1; number < 32; number++) {
		int listed = number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGPIPE || number == SIGURG;
		if (is_taken(number) != listed) return fprintf(stderr, "the guide is wrong about signal %d\n", number), 1;
	}

	TRUE(dlclose(library) == 0);
	TRUE(version() >> 16 == ST_ABI_MAJOR);

	static volatile char page[1 << 16] __attribute__((aligned(1 << 16)));
	TRUE(mprotect((void *)page, sizeof page, PROT_NONE) == 0);
	page[0] = 1;
	return 1;
}
