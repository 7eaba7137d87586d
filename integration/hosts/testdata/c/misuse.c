/* Makes each mistake that a host can make at the boundary, and expects an error. */
#include "check.h"

#include <pthread.h>

static void *zeros(void) {
	static uint64_t room[512];
	return memset(room, 0, sizeof room);
}

/* The handle to pass for a type: one for games, and one for the rest. */
static uint64_t for_games, for_others;
static uint64_t wrong(const char *type) { return strcmp(type, "game") == 0 ? for_games : for_others; }

static int32_t idle_st_ticklite_fn(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count) {
	(void)user, (void)method, (void)access, (void)instances, (void)states, (void)count;
	return 0;
}

static int32_t idle_st_handler_fn(void *user, st_writer writer, const st_stock_event *event) {
	(void)user, (void)writer, (void)event;
	return 0;
}

static int32_t idle_st_setup_fn(void *user, st_writer writer) {
	(void)user, (void)writer;
	return 0;
}

#include "misuses.h"

static void pass_everywhere(uint64_t games, uint64_t others) {
	for_games = games;
	for_others = others;
	pass_each_handle();
}

static st_world world;
static st_writer kept;
static pthread_t caller;
static int applied;

/* Errors and the ban on calls belong to the thread that has them. */
static void *bystander(void *unused) {
	char message[8];
	uint32_t size;
	st_game game;
	OK(st_error_message(message, sizeof message, &size));
	TRUE(size == 1);
	OK(st_game_create(&game));
	OK(st_game_destroy(game));
	REFUSED(ST_NULL, "st_game_create", st_game_create(NULL));
	return unused;
}

static int32_t meddle(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count) {
	(void)instances, (void)states;
	TRUE(user == (void *)1 && method == ST_APPLY && count == 1);
	TRUE(pthread_equal(caller, pthread_self()));
	for_others = world;
	make_each_host_call();

	pthread_t other;
	REFUSED(ST_IN_CALLBACK, "callback", st_world_destroy(world));
	TRUE(pthread_create(&other, NULL, bystander, NULL) == 0 && pthread_join(other, NULL) == 0);
	check_status("the message after another thread's error", 0, 0, "st_world_destroy");

	st_entity entity;
	OK(st_spawn(access, &entity));
	kept = access;
	return ++applied == 3;
}

static int32_t start(void *user, st_writer writer) {
	(void)user;
	make_each_host_call();
	/* Rust and C++ may give an empty array a small address. */
	OK(st_start(writer, "meddle", 0, NULL, (const void *)8, 0, NULL));
	return 0;
}

static void short_buffers(st_view view) {
	char text[8] = "-------";
	uint32_t size = 0, count = 0;
	REFUSED(ST_SHORT_BUFFER, "capacity of 5", st_fixed_format(ST_ONE / 4, NULL, 0, &size));
	REFUSED(ST_SHORT_BUFFER, "capacity of 5", st_fixed_format(ST_ONE / 4, text, 4, &size));
	TRUE(size == 5 && text[4] == '-');
	OK(st_fixed_format(ST_ONE / 4, text, size, &size));
	TRUE(strcmp(text, "0.25") == 0 && text[5] == '-');

	st_entity entities[2] = {0, 0};
	REFUSED(ST_SHORT_BUFFER, "st_entities", st_entities(view, entities, 1, &count));
	TRUE(count == 2 && entities[1] == 0);

	REFUSED(ST_SHORT_BUFFER, "st_entities", st_error_message(text, sizeof text, &size));
	REFUSED(ST_NULL, "st_entities", st_error_message(NULL, 1, &size));
	REFUSED(ST_NULL, "st_entities", st_error_message(text, sizeof text, NULL));
}

int main(void) {
	st_game game, later;
	st_view view;
	st_stage stage;
	st_entity entity;
	TRUE(st_abi_version() == (ST_ABI_MAJOR << 16 | ST_ABI_MINOR));
	caller = pthread_self();
	pass_each_null();
	pass_everywhere(0, 0);
	pass_everywhere(UINT64_MAX, UINT64_MAX);

	OK(st_game_create(&game));
	OK(st_define_ticklite(game, "meddle", "", &(st_ticklite_def){.methods = ST_APPLY}, meddle, (void *)1));
	OK(st_game_setup(game, start, NULL));
	OK(st_world_create(game, &(st_options){.callbacks_on_caller = 1}, &world));
	OK(st_world_step_to(world, 2));
	REFUSED(ST_FAILED, "meddle", st_world_step_to(world, 3));
	REFUSED(ST_BAD_HANDLE, "st_spawn", st_spawn(kept, &entity));
	pass_everywhere(world, game);

	OK(st_world_pin(world, -1, &view));
	short_buffers(view);
	REFUSED(ST_INVALID, "nothing", st_get(view, "nothing", 0, 0, zeros(), 8, zeros()));
	TRUE(st_fixed_div(ST_ONE, 0) == INT64_MAX);
	OK(st_view_release(view));
	REFUSED(ST_BAD_HANDLE, "st_view_release", st_view_release(view));
	pass_everywhere(view, view);

	OK(st_stage_create(world, &stage));
	OK(st_world_destroy(world));
	REFUSED(ST_BAD_HANDLE, "st_world_destroy", st_world_destroy(world));
	pass_everywhere(world, world);
	pass_everywhere(stage, stage);

	OK(st_shutdown());
	OK(st_game_create(&later));
	pass_everywhere(game, game);
	OK(st_game_destroy(later));
	REFUSED(ST_BAD_HANDLE, "st_game_destroy", st_game_destroy(later));
	return 0;
}
