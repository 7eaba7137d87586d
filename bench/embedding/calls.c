/* Measures the cost of a call into the library, and of a callback out of it.
 *
 *   cc -O2 -Iinclude bench/embedding/calls.c -Lbuild -lshadowtick -Wl,-rpath,build -o build/calls && build/calls
 *
 * An argument is the milliseconds for each of a figure's five runs, of which the quickest is printed.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "shadowtick.h"

enum { ENTITIES = 1000, RUNS = 5, BETWEEN_CLOCKS = 100 };

static double run_ns = 2e8;
static st_entity entities[ENTITIES];
static st_fixed values[ENTITIES];
static st_view view;
static st_world world;
static st_tick tick;
static uint32_t size;

static void check(st_status status) {
	if (status == ST_OK) return;
	char message[4096] = "";
	st_error_message(message, sizeof message, &size);
	fprintf(stderr, "status %d: %s\n", (int)status, message);
	exit(1);
}

static double now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

static void measure(const char *name, void (*call)(void)) {
	double best = 1e18;
	for (int run = 0; run < RUNS; run++) {
		double start = now(), elapsed, calls = 0;
		do {
			for (int i = 0; i < BETWEEN_CLOCKS; i++) call();
			calls += BETWEEN_CLOCKS;
		} while ((elapsed = now() - start) < run_ns);
		if (elapsed / calls < best) best = elapsed / calls;
	}
	printf("%9.0f ns  %s\n", best, name);
}

static void multiply(void) { st_fixed_mul(ST_ONE, ST_ONE); }
static void get(void) { check(st_get(view, "heat", entities[0], 0, values, sizeof values, &size)); }
static void column(void) { check(st_column(view, "heat", entities, ENTITIES, values, sizeof values, &size)); }
static void step(void) { check(st_world_step_to(world, ++tick)); }

static int32_t count_up(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count) {
	(void)user, (void)method, (void)access, (void)instances;
	for (uint32_t i = 0; i < count; i++) ((int64_t *)states)[i]++;
	return 0;
}

static int32_t setup(void *ticklites, st_writer writer) {
	for (int i = 0; i < ENTITIES; i++) check(st_spawn(writer, &entities[i]));
	check(st_write(writer, ST_SET, "heat", entities, ENTITIES, values, sizeof values));
	for (int i = 0; i < *(int *)ticklites; i++) check(st_start_json(writer, "count", 0, NULL, "{}", NULL));
	return 0;
}

static void make_world(int ticklites) {
	st_game game;
	check(st_shutdown());
	check(st_game_create(&game));
	check(st_define_attribute(game, "heat", "number", 0));
	check(st_define_ticklite(game, "count", "integer n", &(st_ticklite_def){.methods = ST_APPLY}, count_up, NULL));
	check(st_game_setup(game, setup, &ticklites));
	check(st_world_create(game, &(st_options){.workers = 1}, &world));
	tick = 0;
}

int main(int argc, char **argv) {
	if (argc > 1) run_ns = atof(argv[1]) * 1e6;
	make_world(0);
	check(st_world_pin(world, -1, &view));
	measure("st_fixed_mul: the crossing alone", multiply);
	measure("st_get of one number", get);
	measure("st_column of 1,000 numbers", column);
	measure("a step with no ticklite", step);
	make_world(1);
	measure("a step with one callback, for one ticklite", step);
	make_world(ENTITIES);
	measure("a step with one callback, for 1,000 ticklites", step);
	return 0;
}
