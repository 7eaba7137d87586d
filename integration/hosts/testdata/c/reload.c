/* Shuts down as an editor does, amid a callback, a step that waits and a poll that waits, and then starts afresh. */
#include "check.h"

#include <pthread.h>
#include <semaphore.h>
#include <time.h>
#include <unistd.h>

enum { RELOADS = 5, TICKS = 5, FOR_EVER_MS = 60000 };

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static sem_t entered;
static int loaded, lingering;
static st_world stepped, polled;

static void linger(void) { nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL); }

static void set_loaded(int value) {
	pthread_mutex_lock(&loading);
	loaded = value;
	pthread_mutex_unlock(&loading);
}

static int32_t run(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count) {
	(void)user, (void)method, (void)access, (void)instances, (void)count;
	++*(int64_t *)states;
	if (lingering) sem_post(&entered), linger();
	pthread_mutex_lock(&loading);
	TRUE(loaded);
	pthread_mutex_unlock(&loading);
	return 0;
}

static int32_t start(void *user, st_writer writer) { return (void)user, st_start_json(writer, "count", 0, NULL, "{}", NULL); }

static void *step_for_ever(void *unused) {
	REFUSED(ST_BAD_HANDLE, "st_world_step_to", st_world_step_to(stepped, INT32_MAX));
	return unused;
}

static void *poll_for_ever(void *unused) {
	st_window window;
	REFUSED(ST_BAD_HANDLE, "st_window_poll", st_window_poll(polled, "ai", FOR_EVER_MS, &window, NULL));
	return unused;
}

static uint64_t play(void) {
	st_game game, thinking;
	st_world world;
	st_window window;
	st_progress progress;
	pthread_t stepper, poller;
	set_loaded(1);
	lingering = 0;
	OK(st_game_create(&game));
	OK(st_define_ticklite(game, "count", "integer n", &(st_ticklite_def){.methods = ST_APPLY}, run, NULL));
	OK(st_game_setup(game, start, NULL));
	OK(st_world_create(game, NULL, &world));
	OK(st_world_step_to(world, TICKS));
	OK(st_world_progress(world, &progress));

	OK(st_game_create(&thinking));
	OK(st_define_system(thinking, "ai", &(st_system_def){.own_thread = 1, .timeout_ms = FOR_EVER_MS}));
	OK(st_world_create(thinking, NULL, &stepped));
	OK(st_world_create(thinking, NULL, &polled));
	OK(st_window_poll(polled, "ai", FOR_EVER_MS, &window, NULL)); /* the only one that it will have */
	TRUE(pthread_create(&stepper, NULL, step_for_ever, NULL) == 0 && pthread_create(&poller, NULL, poll_for_ever, NULL) == 0);
	OK(st_window_poll(stepped, "ai", FOR_EVER_MS, &window, NULL));

	lingering = 1;
	TRUE(sem_init(&entered, 0, 0) == 0);
	OK(st_world_start(world, 0));
	while (sem_wait(&entered) != 0) continue;
	OK(st_shutdown());
	set_loaded(0);
	TRUE(pthread_join(stepper, NULL) == 0 && pthread_join(poller, NULL) == 0);
	linger(), linger(); /* past the worker's next tick */
	TRUE(sem_destroy(&entered) == 0);

	REFUSED(ST_BAD_HANDLE, "st_window_submit", st_window_submit(window, NULL));
	REFUSED(ST_BAD_HANDLE, "st_world_stop", st_world_stop(world));
	REFUSED(ST_BAD_HANDLE, "st_world_create", st_world_create(game, NULL, &world));
	OK(st_shutdown());
	return progress.hash;
}

int main(void) {
	alarm(FOR_EVER_MS / 2000); /* kills the process if a shutdown sits out a wait */
	uint64_t hash = play();
	for (int i = 0; i < RELOADS; i++) TRUE(play() == hash);
	return 0;
}
