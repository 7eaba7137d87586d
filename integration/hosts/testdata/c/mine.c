/* Starts the Go ticklite of examples/library, and reads what it made. */
#include "check.h"

static int32_t start(void *user, st_writer writer) {
	(void)user;
	OK(st_start_json(writer, "mine", 0, NULL, "{\"yield\": 3}", NULL));
	return 0;
}

int main(void) {
	st_game game;
	st_world world;
	st_view view;
	int64_t gold = 0;
	uint32_t size;
	OK(st_game_create(&game));
	OK(st_game_setup(game, start, NULL));
	OK(st_world_create(game, NULL, &world));
	OK(st_world_step_to(world, 10));
	OK(st_world_pin(world, -1, &view));
	OK(st_get(view, "gold", 0, 0, &gold, sizeof gold, &size));
	TRUE(gold == 30);
	return 0;
}
