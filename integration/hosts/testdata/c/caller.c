/* Checks by pthread id that callbacks_on_caller keeps every kind of callback on the thread that steps. */
#include "check.h"

#include <pthread.h>
#include <time.h>

enum { TICKLITES = 2000, TICKS = 6, SETUP = 8, HANDLER = 16, EVERY_KIND = 31 };

static pthread_t caller;
static pthread_mutex_t noting = PTHREAD_MUTEX_INITIALIZER;
static uint32_t on_caller, elsewhere; /* the kinds of callback that were seen */
static st_world world;
static st_tick target;

static int32_t note(uint32_t kind) {
	pthread_mutex_lock(&noting);
	*(pthread_equal(caller, pthread_self()) ? &on_caller : &elsewhere) |= kind;
	pthread_mutex_unlock(&noting);
	REFUSED(ST_IN_CALLBACK, "st_shutdown", st_shutdown());
	return 0;
}

static int32_t run(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count) {
	(void)user;
	for (uint32_t i = 0; i < count; i++) ((uint64_t *)states)[i] += instances[i].random.state;
	/* The pause lets any other thread come and take a batch. */
	if (method == ST_CALCULATE) nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
	if (method == ST_APPLY) OK(st_hurt(access, instances[0].owner, 0, ST_ONE));
	return note(method);
}

static int32_t damaged(void *user, st_writer writer, const st_stock_event *event) {
	(void)user, (void)writer;
	TRUE(event->amount == ST_ONE);
	return note(HANDLER);
}

static int32_t setup(void *user, st_writer writer) {
	(void)user;
	st_entity owner;
	OK(st_spawn(writer, &owner));
	OK(st_write_json(writer, ST_SET, "stock.health", owner, "1000"));
	for (int i = 0; i < TICKLITES; i++) OK(st_start_json(writer, "sum", owner, &(st_timing){.lifetime = i % 2 * 2}, "{}", NULL));
	return note(SETUP);
}

static void *step(void *unused) {
	caller = pthread_self();
	OK(st_world_step_to(world, target));
	return unused;
}

/* Takes the first half of the steps on a new thread, and returns the last hash. */
static uint64_t play(void) {
	pthread_t other;
	st_progress progress;
	target = TICKS / 2;
	TRUE(pthread_create(&other, NULL, step, NULL) == 0 && pthread_join(other, NULL) == 0);
	target = TICKS;
	step(NULL);
	OK(st_world_progress(world, &progress));
	return progress.hash;
}

int main(void) {
	static char replay[1 << 20];
	uint32_t size;
	st_game game;
	st_options options = {.workers = 4, .callbacks_on_caller = 1};
	caller = pthread_self();
	OK(st_game_create(&game));
	OK(st_define_ticklite(game, "sum", "integer n", &(st_ticklite_def){.methods = ST_CALCULATE | ST_APPLY | ST_EXPIRE}, run, NULL));
	OK(st_define_handler(game, "stock.damaged", damaged, NULL));
	OK(st_game_setup(game, setup, NULL));

	OK(st_world_create(game, &options, &world));
	REFUSED(ST_WRONG_STATE, "callbacks_on_caller", st_world_start(world, 0));
	OK(st_record_start(world));
	uint64_t hash = play();
	OK(st_record_finish(world, replay, sizeof replay, &size));
	OK(st_replay_open(game, &options, replay, size, &world, &target));
	TRUE(play() == hash);
	TRUE(on_caller == EVERY_KIND && elsewhere == 0);

	/* Without the option the same game does use other threads, to the same result. */
	options.callbacks_on_caller = 0;
	OK(st_world_create(game, &options, &world));
	TRUE(play() == hash);
	while (!(elsewhere & ST_CALCULATE) && target < 500) OK(st_world_step_to(world, ++target));
	TRUE(elsewhere & ST_CALCULATE);
	return 0;
}
