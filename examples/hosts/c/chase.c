/* Plays examples/hosts/chase.json with its AI on a thread of its own, at an uneven 60 frames a second.
 * The hash does not depend on that pace.
 *
 *   cc -Iinclude examples/hosts/c/chase.c -Lbuild -lshadowtick -Wl,-rpath,build -pthread -o build/chase
 *   build/chase examples/hosts/chase.json 600
 */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "shadowtick.h"

enum { MOST_HUNTERS = 64, SIGHT = 10, PREY_LAYER = 1 << 1 };

static pthread_mutex_t playing = PTHREAD_MUTEX_INITIALIZER; /* held until the game is over */

static st_status check(st_status status) {
	if (status >= 0) return status;
	char message[4096];
	uint32_t size;
	fprintf(stderr, "%s\n", st_error_message(message, sizeof message, &size) == ST_OK ? message : "a long error");
	exit(1);
}

/* Sends each hunter at the nearest prey, or at the middle if it sees none. */
static void think(st_window window) {
	st_entity hunters[MOST_HUNTERS];
	st_fixed effort[MOST_HUNTERS];
	st_body bodies[MOST_HUNTERS];
	st_query queries[MOST_HUNTERS] = {0};
	st_hit hits[MOST_HUNTERS], prey[MOST_HUNTERS] = {0};
	uint32_t count, got;

	check(st_holders(window, "effort", hunters, MOST_HUNTERS, &count));
	check(st_column(window, "effort", hunters, count, effort, sizeof effort, &got));
	check(st_bodies_of(window, hunters, count, bodies, MOST_HUNTERS, &got));
	for (uint32_t i = 0; i < count; i++) {
		queries[i] = (st_query){.kind = ST_NEAREST, .from = bodies[i].position, .radius = ST_INT(SIGHT), .layers = PREY_LAYER};
	}
	check(st_ask(window, queries, count, NULL, 0, hits, MOST_HUNTERS, &got));
	for (uint32_t i = 0; i < got; i++) prey[hits[i].query] = hits[i];

	for (uint32_t i = 0; i < count; i++) {
		st_random random;
		st_physics_input run = {.entity = hunters[i], .kind = ST_SET_VELOCITY};
		check(st_window_random(window, hunters[i], &random));
		check(st_random_between(&random, -ST_ONE, ST_ONE, &run.value.x));
		check(st_random_between(&random, -ST_ONE, ST_ONE, &run.value.y));
		run.value.x += prey[i].point.x - bodies[i].position.x;
		run.value.y += prey[i].point.y - bodies[i].position.y;
		effort[i] += prey[i].distance;

		st_writer batch;
		check(st_batch_open(window, hunters[i], &batch));
		check(st_write(batch, ST_SET, "effort", &hunters[i], 1, &effort[i], sizeof effort[i]));
		check(st_push(batch, &run, 1));
		check(st_batch_close(batch));
	}
}

static void *ai_thread(void *argument) {
	st_world world = *(st_world *)argument;
	unsigned pace = (unsigned)time(NULL);
	while (pthread_mutex_trylock(&playing) != 0) {
		st_window window;
		if (check(st_window_poll(world, "ai", 0, &window, NULL)) == ST_OK) {
			think(window);
			check(st_window_submit(window, NULL));
		}
		struct timespec frame = {.tv_nsec = 3000000 + rand_r(&pace) % 27333 * 1000L}; /* 3 to 30 ms */
		nanosleep(&frame, NULL);
	}
	pthread_mutex_unlock(&playing);
	return NULL;
}

int main(int argc, char **argv) {
	if (argc != 3) {
		fprintf(stderr, "usage: %s SCENE TICKS\n", argv[0]);
		return 2;
	}
	st_game game;
	st_world world;
	check(st_game_create(&game));
	check(st_define_attribute(game, "effort", "number", 0));
	check(st_define_system(game, "ai", &(st_system_def){.own_thread = 1}));
	check(st_game_scene_file(game, argv[1], 0));
	check(st_world_create(game, NULL, &world));

	pthread_t ai;
	pthread_mutex_lock(&playing);
	if (pthread_create(&ai, NULL, ai_thread, &world) != 0) {
		fprintf(stderr, "cannot start the AI's thread\n");
		return 1;
	}
	check(st_world_step_to(world, strtoll(argv[2], NULL, 10)));
	pthread_mutex_unlock(&playing);
	pthread_join(ai, NULL);

	st_progress progress;
	check(st_world_progress(world, &progress));
	printf("{\"tick\": %" PRId64 ", \"hash\": \"%016" PRIx64 "\"}\n", progress.tick, progress.hash);
	check(st_shutdown());
	return 0;
}
