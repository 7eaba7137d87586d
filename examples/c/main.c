/* Runs a scene, and prints its final hash as "shadowtick run --json" does.
 *
 *   go build -buildmode=c-shared -o build/libshadowtick.so ./cmd/libshadowtick
 *   cc -Iinclude examples/c/main.c -Lbuild -lshadowtick -Wl,-rpath,build -o build/run
 *   build/run examples/scenes/crates.json 600
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "shadowtick.h"

static void check(st_status status) {
	if (status >= 0) return;
	uint32_t size = 0;
	st_error_message(NULL, 0, &size);
	char *message = malloc(size);
	if (message && st_error_message(message, size, &size) == ST_OK) fprintf(stderr, "%s\n", message);
	free(message);
	exit(1);
}

int main(int argc, char **argv) {
	char *end = NULL;
	st_tick ticks = argc == 3 ? strtoll(argv[2], &end, 10) : -1;
	if (ticks < 0 || end == argv[2] || *end) {
		fprintf(stderr, "usage: %s SCENE TICKS\n", argv[0]);
		return 2;
	}
	if (st_abi_version() >> 16 != ST_ABI_MAJOR) {
		fprintf(stderr, "the library is not the one that this was compiled for\n");
		return 1;
	}

	st_game game;
	st_world world;
	st_progress progress;
	check(st_game_create(&game));
	check(st_game_scene_file(game, argv[1], 0));
	check(st_world_create(game, NULL, &world));
	check(st_world_step_to(world, ticks));
	check(st_world_progress(world, &progress));
	printf("{\"tick\": %" PRId64 ", \"hash\": \"%016" PRIx64 "\"}\n", progress.tick, progress.hash);
	check(st_shutdown());
	return 0;
}
