/* Creates, steps and destroys 1,000 worlds from two threads, and prints the process's size after each 100. */
#include "check.h"

#include <pthread.h>
#include <unistd.h>

enum { ROUNDS = 10, WORLDS = 50, TICKS = 10 };

static st_game game;
static uint64_t first_hash;

static int32_t count_up(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count) {
	(void)user, (void)method, (void)access, (void)instances;
	for (uint32_t i = 0; i < count; i++) ((int64_t *)states)[i]++;
	return 0;
}

static int32_t start(void *user, st_writer writer) { return (void)user, st_start_json(writer, "count", 0, NULL, "{}", NULL); }

/* Leaves a view and a window open, for the world to end. */
static uint64_t play(void) {
	st_world world;
	st_window window;
	st_view view;
	st_progress progress;
	st_status status;
	OK(st_world_create(game, NULL, &world));
	while ((status = st_world_step_to(world, TICKS)) == ST_SERVE) {
		OK(st_window_poll(world, "ai", 0, &window, NULL));
		OK(st_window_submit(window, NULL));
	}
	OK(status);
	OK(st_world_progress(world, &progress));
	OK(st_world_pin(world, -1, &view));
	TRUE(st_world_step_to(world, 10 * TICKS) == ST_SERVE);
	OK(st_window_poll(world, "ai", 0, &window, NULL));
	OK(st_world_destroy(world));
	REFUSED(ST_BAD_HANDLE, "st_view_release", st_view_release(view));
	return progress.hash;
}

static void *churn(void *unused) {
	for (int i = 0; i < WORLDS; i++) TRUE(play() == first_hash);
	return unused;
}

static long status_field(const char *name) {
	char line[256];
	long value = -1;
	FILE *status = fopen("/proc/self/status", "r");
	if (!status) return -1;
	while (fgets(line, sizeof line, status)) {
		if (strncmp(line, name, strlen(name)) == 0) value = atol(line + strlen(name));
	}
	fclose(status);
	return value;
}

int main(void) {
	OK(st_game_create(&game));
	OK(st_define_ticklite(game, "count", "integer n", NULL, count_up, NULL));
	OK(st_define_system(game, "ai", NULL));
	OK(st_game_scene_file(game, "examples/scenes/crates.json", 0));
	OK(st_game_setup(game, start, NULL));
	first_hash = play();
	for (int round = 0; round < ROUNDS; round++) {
		pthread_t a, b;
		TRUE(pthread_create(&a, NULL, churn, NULL) == 0 && pthread_create(&b, NULL, churn, NULL) == 0);
		TRUE(pthread_join(a, NULL) == 0 && pthread_join(b, NULL) == 0);
		printf("%ld %ld\n", status_field("RssAnon:"), status_field("Threads:"));
	}

	/* Not even a busy worker holds up the exit. If one did, the alarm would kill the process. */
	st_world world;
	OK(st_world_create(game, NULL, &world));
	OK(st_world_start(world, 0));
	alarm(2);
	return 0;
}
