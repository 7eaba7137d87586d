/* Shadowtick's C interface, for C99 and C++. docs/embedding.md is the guide.
 *
 * Describe a game (st_game_create, st_define_*), make a world of it
 * (st_world_create), step it (st_world_advance), and read it through a view
 * (st_world_pin) or a stage (st_stage_create).
 *
 * Status. A call that returns st_status gives a negative one for an error, and
 * has then changed nothing unless it says so. st_error_message has the cause.
 *
 * Handles are integers that are never reused, and 0 is none. One that was
 * destroyed, or is of the wrong type, gives ST_BAD_HANDLE.
 *
 * Pointers may not be NULL unless marked ST_OPTIONAL, or given with a count or
 * capacity of 0. The library keeps none but callbacks and their user pointers.
 * Names, paths and JSON are UTF-8 and end with a NUL.
 *
 * Buffers are the caller's, and come as (buffer, capacity, size) or (items,
 * capacity, count). The last is set to what the result needs. If that is more
 * than capacity the status is ST_SHORT_BUFFER, the buffer's contents are not
 * defined, and the call can be made again. Text ends with a NUL, which its size
 * counts.
 *
 * Values are little-endian and unpadded: a number is an st_fixed, an integer an
 * int64_t, a vec an st_vec, an id an st_entity, a bool one byte, a string or a
 * list a uint32_t count and its items, and a record its fields in order. So a
 * record of numbers, integers, vecs and ids is a plain C struct. In JSON an id
 * is its high and low 32 bits, as in "12v1", or "none".
 *
 * Structs hold no pointers and no hidden padding. Zero is the default of every
 * field, and a field called reserved must be zero.
 *
 * Threads. Each call ends with one of these:
 *   [any]     any thread at any time, also inside a callback
 *   [host]    any thread, but inside a callback it gives ST_IN_CALLBACK
 *   [writer]  one thread at a time for each writer; a callback's own writer is
 *             good only on its thread, until it returns
 */
#ifndef SHADOWTICK_H
#define SHADOWTICK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ST_OPTIONAL

/* A later library has the same major version if it only adds to this file. */
enum { ST_ABI_MAJOR = 1, ST_ABI_MINOR = 0 };

/* ---- Basics ---- */

typedef int32_t st_status;
enum {
	ST_OK = 0,
	ST_NOTHING = 1,       /* there is no such value, window, event or packet */
	ST_SERVE = 2,         /* a window waits for this thread: poll it unless you have, submit it and call again */
	ST_STALLED = 3,       /* a step waits for a system on another thread */
	ST_INVALID = -1,      /* a bad argument, name or file */
	ST_NULL = -2,         /* a NULL pointer */
	ST_BAD_HANDLE = -3,   /* destroyed, of another type, or never given out */
	ST_SHORT_BUFFER = -4,
	ST_IN_CALLBACK = -5,
	ST_WRONG_STATE = -6,  /* not now: the busy worker is running, say, or the window has closed */
	ST_FAILED = -7,       /* a step, a system, a file or a session failed */
	ST_MISMATCH = -8,     /* a replay turned out differently */
	ST_INTERNAL = -9      /* a fault in the library */
};

typedef uint64_t st_game;
typedef uint64_t st_world;
typedef uint64_t st_view;   /* reads one tick. A window and a callback's writer are views too. */
typedef uint64_t st_window;
typedef uint64_t st_writer; /* a callback's, which acts at once, or a batch, which makes requests */
typedef uint64_t st_stage;
typedef uint64_t st_session;

typedef int64_t st_fixed;   /* 32.32 fixed point: 1 is ST_ONE */
typedef uint64_t st_entity; /* 0 is none */
typedef int64_t st_tick;

#define ST_ONE ((st_fixed)1 << 32)
#define ST_INT(n) ((st_fixed)(n) * ST_ONE)

typedef struct st_vec {
	st_fixed x;
	st_fixed y;
} st_vec;

/* Returns the library's major version times 65,536, plus its minor. [any] */
uint32_t st_abi_version(void);

/* Gives the message of the last error on this thread. Its own errors leave that as it is. [any] */
st_status st_error_message(char *buffer, uint32_t capacity, uint32_t *size);

/* Destroys every handle, and waits until no callback is running and none will be made. The library
 * can then be used afresh. Call it before an editor reloads the code that the callbacks are in. [host] */
st_status st_shutdown(void);

/* Takes the oldest warning that the library has logged, or gives ST_NOTHING. [any] */
st_status st_next_warning(char *buffer, uint32_t capacity, uint32_t *size);

/* ---- Numbers: the same bits on every CPU. Results saturate, and products round toward zero. ---- */

/* Reads decimal text exactly. [any] */
st_status st_fixed_parse(const char *text, st_fixed *value);
/* Gives the shortest text that reads back the same. [any] */
st_status st_fixed_format(st_fixed value, char *buffer, uint32_t capacity, uint32_t *size);
/* [any] */
st_fixed st_fixed_ratio(int64_t numerator, int64_t denominator);
/* [any] */
st_fixed st_fixed_from_double(double value);
/* [any] */
st_fixed st_fixed_mul(st_fixed a, st_fixed b);
/* [any] */
st_fixed st_fixed_div(st_fixed a, st_fixed b);
/* [any] */
st_fixed st_fixed_sqrt(st_fixed a);
/* [any] */
st_fixed st_fixed_sin(st_fixed radians);
/* [any] */
st_fixed st_fixed_cos(st_fixed radians);
/* [any] */
st_fixed st_fixed_atan2(st_fixed y, st_fixed x);
/* [any] */
st_fixed st_fixed_exp(st_fixed a);
/* [any] */
st_fixed st_fixed_log(st_fixed a);
/* [any] */
st_fixed st_fixed_pow(st_fixed a, st_fixed b);
/* Returns the length of a vector, which cannot overflow on the way. [any] */
st_fixed st_fixed_hypot(st_fixed x, st_fixed y);

/* A stream of random numbers. Copy it to repeat them. */
typedef struct st_random {
	uint64_t state;
} st_random;

/* Starts the stream of a seed, a tick and a stable id. [any] */
st_status st_random_start(uint64_t seed, st_tick tick, uint64_t id, st_random *random);
/* [any] */
st_status st_random_bits(st_random *random, uint64_t *bits);
/* Draws an integer or an st_fixed from low up to, but not including, high. [any] */
st_status st_random_between(st_random *random, int64_t low, int64_t high, int64_t *value);

/* ---- Games: the rules, from which any number of worlds are made ---- */

/* Makes a game that has the stock ticklites, and those of the Go program that built the library. One that is only a
 * scene has the stock ones only if the scene names any, as in the shadowtick command. [host] */
st_status st_game_create(st_game *game);
/* Worlds that were made of the game live on. [host] */
st_status st_game_destroy(st_game game);

/* A type is "number", "integer", "bool", "string", "vec" or "id". That of a command or a cue may also be a
 * record, as in "number damage, id target, vec path[4], id units[]", where [] is a list of any length, or "" for
 * no value. A field's name is an ASCII letter and then letters, digits or underscores. */

/* lookback is how many ticks back rules may read the attribute. Every game has the string "name" already. [host] */
st_status st_define_attribute(st_game game, const char *name, const char *type, uint32_t lookback);
/* A global is an attribute of the whole world, whose entity is 0. [host] */
st_status st_define_global(st_game game, const char *name, const char *type, uint32_t lookback);
/* [host] */
st_status st_define_command(st_game game, const char *name, const char *type);
/* [host] */
st_status st_define_cue(st_game game, const char *name, const char *type);

/* When a ticklite runs. A field that is zero keeps the kind's own or, for a kind, means every tick for ever. */
typedef struct st_timing {
	int64_t every;    /* ticks between runs */
	int64_t offset;   /* ticks to wait before the first */
	int64_t lifetime; /* ticks, or 0 for no end */
} st_timing;

enum { ST_PHASE_EARLY = -1, ST_PHASE_NORMAL = 0, ST_PHASE_LATE = 1, ST_PHASE_HARVEST = 2, ST_PHASE_RESOLVE = 3 };
enum { ST_CALCULATE = 1, ST_APPLY = 2, ST_EXPIRE = 4 };
enum { ST_ELAPSED = 0, ST_FINISHED = 1, ST_CANCELLED = 2, ST_ORPHANED = 3 };

/* One ticklite of a callback's batch. */
typedef struct st_instance {
	uint64_t id;
	st_entity owner;
	st_random random; /* keyed by the seed, the tick, this ticklite and the method */
	uint32_t end;     /* set it in ST_APPLY to end this ticklite */
	uint32_t ending;  /* in ST_EXPIRE: ST_ELAPSED, ST_FINISHED, ST_CANCELLED or ST_ORPHANED */
} st_instance;

/* Runs one method of count ticklites, in order of creation. states holds their fields, one record after another,
 * and may be changed. access is a view in ST_CALCULATE, and otherwise a writer. Calculate may be called on
 * several threads at once. A result other than 0 fails the step, as does a write that was refused. The error
 * names the batch's first ticklite.
 *
 * ST_CALCULATE comes in batches of any size, so each ticklite's result must depend on no other in its batch.
 * ST_APPLY comes once a step, with all of the kind that are due. Writes act at once, and a despawned entity is
 * dead at once, but nothing leaves a batch: a ticklite that is cancelled or orphaned during one is still listed,
 * and keeps the changes to its fields. On return those with end set finish, and then lifetimes elapse; the first
 * reason to end stands. All that ended, of any kind, then expire in order of creation, before the next kind's Apply.
 * What an Expire ends expires after those. Neighbours in that order share a batch of ST_EXPIRE.
 *
 * Go runs a ticklite's Expire before the next one's Apply. Where that order does not matter, and no Apply ends
 * another of its kind, a Go ticklite with the same name, fields and code gives the same hashes. */
typedef int32_t (*st_ticklite_fn)(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count);

typedef struct st_ticklite_def {
	st_timing timing;
	int32_t phase;
	uint32_t methods; /* those to call; 0 is ST_CALCULATE | ST_APPLY */
} st_ticklite_def;

/* Defines a kind of ticklite whose code is the host's. fields is a record of numbers, integers, vecs, ids and arrays
 * of them, or "". The library holds them, so they are hashed, saved and rolled back. [host] */
st_status st_define_ticklite(st_game game, const char *name, const char *fields, ST_OPTIONAL const st_ticklite_def *def, st_ticklite_fn run, ST_OPTIONAL void *user);

/* What a stock ticklite reports: see docs/stock.md. */
typedef struct st_stock_event {
	st_entity subject;
	st_entity source;
	st_entity target;
	st_fixed amount;
	st_vec point;
	st_vec normal;
} st_stock_event;

/* A result other than 0 fails the step. */
typedef int32_t (*st_handler_fn)(void *user, st_writer writer, const st_stock_event *event);

/* Handles the stock event of a name, such as "stock.hit" or "stock.died". [host] */
st_status st_define_handler(st_game game, const char *event, st_handler_fn handle, ST_OPTIONAL void *user);

enum { ST_MIRRORED = 0, ST_OWNED = 1 };
enum { ST_WAIT = 0, ST_DROP = 1, ST_DEFER = 2 };

/* An outside system that the host serves with st_window_poll: see docs/outside-ai.md. */
typedef struct st_system_def {
	uint32_t width; /* ticks from a view to its effect; 0 is 8 */
	uint32_t lag;
	uint32_t offset;
	uint32_t mode;       /* ST_MIRRORED or ST_OWNED */
	uint32_t late;       /* if owned: ST_WAIT, ST_DROP or ST_DEFER */
	uint32_t max_age;    /* ticks, under ST_DEFER */
	uint32_t timeout_ms; /* 0 is 10 s */
	uint32_t own_thread; /* 1 if another thread than the one that steps serves it */
} st_system_def;

/* The system runs whether or not the scene lists it. Settings in the scene replace these. [host] */
st_status st_define_system(st_game game, const char *name, ST_OPTIONAL const st_system_def *def);

enum { ST_PORTABLE = 0, ST_CHIPMUNK = 1 };

/* A field that is not zero replaces the scene's. */
typedef struct st_rules {
	uint64_t seed;
	st_vec gravity;
	uint32_t rate; /* ticks in a second; 120 if neither sets it */
	uint32_t solver;
	uint32_t physics_lookback;
	uint32_t input_lookback;
	uint32_t no_sleep;
	uint32_t reserved;
} st_rules;

/* [host] */
st_status st_game_rules(st_game game, const st_rules *rules);

/* Gives the game a scene, whose format is in docs/scenes.md. Define what it names first. name is for messages. [host] */
st_status st_game_scene(st_game game, const char *name, const void *data, uint32_t size);
/* Reads the scene from a file, with the tables that it names. allow_exec lets its systems run programs. [host] */
st_status st_game_scene_file(st_game game, const char *path, uint32_t allow_exec);

/* Helps to make state 0, after the scene. A result other than 0 fails the making of the world. */
typedef int32_t (*st_setup_fn)(void *user, st_writer writer);

/* Several run in the order given. [host] */
st_status st_game_setup(st_game game, st_setup_fn setup, ST_OPTIONAL void *user);

/* ---- Worlds ---- */

/* Local settings, which never change a result. */
typedef struct st_options {
	uint32_t workers;             /* threads for a step; 0 is one for each core */
	uint32_t history;             /* ticks that can be rolled back or pinned; 0 is 32 */
	uint32_t callbacks_on_caller; /* 1 keeps every callback on the thread that called the library */
	uint32_t jitter_us;           /* a random delay in outside systems, for tests */
	uint32_t reserved[4];
} st_options;

/* [host] */
st_status st_world_create(st_game game, ST_OPTIONAL const st_options *options, st_world *world);
/* Also destroys its views, windows and stages, stops its worker, and ends its recording. [host] */
st_status st_world_destroy(st_world world);

typedef struct st_progress {
	st_tick tick;
	uint64_t hash;
	int64_t windows; /* these three are summed over the systems */
	int64_t requests;
	int64_t stalls;
	uint32_t rate;
	uint32_t running; /* 1 while the busy worker is */
} st_progress;

/* [host] */
st_status st_world_progress(st_world world, st_progress *progress);
/* Gives JSON with the lists "attributes", "globals", "tags", "links", "parents", "ticklites", "commands" and "cues", whose
 * items have a "name", a "schema" and, if this file has words for it, a "type"; and the list "systems". [host] */
st_status st_world_describe(st_world world, char *buffer, uint32_t capacity, uint32_t *size);

/* What a player holds, until it is set again. */
typedef struct st_held {
	uint64_t buttons;
	st_vec sticks[4];
	uint32_t absent; /* 1 for an empty seat */
	uint32_t reserved;
} st_held;

/* In a session's world, player 0 stands for this peer, whichever its seat. [host] */
st_status st_world_hold(st_world world, uint32_t player, const st_held *held);
/* Queues a player's command, which the next step that succeeds delivers once. A load or an absence drops it. [host] */
st_status st_world_order(st_world world, uint32_t player, const char *command, const void *value, uint32_t size);
/* [host] */
st_status st_world_order_json(st_world world, uint32_t player, const char *command, const char *json);

/* Steps until the world is at a tick, and waits for systems on other threads. It stops early with ST_SERVE. After an
 * error the steps before the one that failed stand. [host] */
st_status st_world_step_to(st_world world, st_tick tick);
/* Takes the steps that are due after so much more time, and never waits. It stops early with ST_SERVE or ST_STALLED,
 * and keeps the time that is left: call it again with 0. At most a quarter of a second is owed; any more is lost. [host] */
st_status st_world_advance(st_world world, int64_t elapsed_ns);

/* Starts the busy worker, which steps in real time on a thread of its own, up to a tick or for ever if that is 0. It
 * gives ST_WRONG_STATE in WebAssembly, and if callbacks_on_caller has a ticklite or a handler to keep. [host] */
st_status st_world_start(st_world world, st_tick last);
/* Sets how fast time passes for the busy worker and st_world_advance. 0 pauses. [host] */
st_status st_world_scale(st_world world, st_fixed scale);
/* Stops the busy worker, and gives the error that had stopped it, if one had. [host] */
st_status st_world_stop(st_world world);

/* Goes back to a tick in the history. The steps from there take what the players hold now, and no order is
 * delivered again: to repeat them, give the inputs again. [host] */
st_status st_world_rollback(st_world world, st_tick tick);
/* Saves a tick in the history, or the latest for -1. Name the tick if the world may step between two calls. [host] */
st_status st_world_save(st_world world, st_tick tick, void *buffer, uint32_t capacity, uint32_t *size);
/* What had to be migrated is logged as warnings. End any recording first. [host] */
st_status st_world_load(st_world world, const void *data, uint32_t size);

/* Records a replay from the present tick on. [host] */
st_status st_record_start(st_world world);
/* Ends the recording, and gives it. After ST_SHORT_BUFFER it is ended, and can still be had. So can one that was cut
 * short, which first gives ST_FAILED. [host] */
st_status st_record_finish(st_world world, void *buffer, uint32_t capacity, uint32_t *size);
/* Makes a world that plays a replay, and checks each tick against it. It takes no inputs, and is stepped as any other.
 * Past last, a step gives ST_NOTHING. A tick that differs gives ST_MISMATCH, and the world stays at it. The message
 * may lack the fields that differ after st_world_advance, or if the host serves a mirrored system. [host] */
st_status st_replay_open(st_game game, ST_OPTIONAL const st_options *options, const void *data, uint32_t size, st_world *world, st_tick *last);
/* Goes to the last keyframe at or before a tick. Step from there. [host] */
st_status st_replay_rewind(st_world world, st_tick tick);

/* ---- Views ---- */

/* Pins a tick in the history, or for a negative one the tick that trails the latest by -1 - tick: -1 is the latest.
 * Up to 256 views of a world can be held at once. [host] */
st_status st_world_pin(st_world world, st_tick tick, st_view *view);
/* For a view from st_world_pin. [any] */
st_status st_view_release(st_view view);
/* hash is 0 inside a step. [any] */
st_status st_view_tick(st_view view, st_tick *tick, ST_OPTIONAL uint64_t *hash);
/* Gives what st_world_describe does, but for the systems. A setup callback has no world to ask. [any] */
st_status st_view_describe(st_view view, char *buffer, uint32_t capacity, uint32_t *size);

/* Lists every entity, in id order. [any] */
st_status st_entities(st_view view, st_entity *entities, uint32_t capacity, uint32_t *count);
/* Gives ST_OK for an entity that exists, and otherwise ST_NOTHING. [any] */
st_status st_alive(st_view view, st_entity entity);
/* Finds the first entity whose attribute "name" is this, or gives ST_NOTHING. [any] */
st_status st_find(st_view view, const char *name, st_entity *entity);

/* Reads an attribute, global, tag ("set/tag"), link or parent, so many ticks ago, or gives ST_NOTHING. [any] */
st_status st_get(st_view view, const char *name, st_entity entity, uint32_t ticks_ago, void *buffer, uint32_t capacity, uint32_t *size);
/* [any] */
st_status st_get_json(st_view view, const char *name, st_entity entity, uint32_t ticks_ago, char *buffer, uint32_t capacity, uint32_t *size);
/* Lists the entities that have an attribute, in id order. [any] */
st_status st_holders(st_view view, const char *name, st_entity *entities, uint32_t capacity, uint32_t *count);
/* Reads the values of many entities, one after another. One that lacks the attribute gives its zero. [any] */
st_status st_column(st_view view, const char *name, const st_entity *entities, uint32_t entity_count, void *buffer, uint32_t capacity, uint32_t *size);
/* Gives an entity, or the whole world for 0, with its attributes, body and ticklites, or ST_NOTHING: see docs/data.md. [any] */
st_status st_export_json(st_view view, st_entity entity, char *buffer, uint32_t capacity, uint32_t *size);

/* Reads what a player held, so many ticks ago. In a callback, 0 is the step under way. [any] */
st_status st_read_held(st_view view, uint32_t player, uint32_t ticks_ago, st_held *held);
/* Reads the nth order of a command, so many ticks ago, or gives ST_NOTHING. [any] */
st_status st_read_order(st_view view, const char *command, uint32_t ticks_ago, uint32_t n, uint32_t *player, void *buffer, uint32_t capacity, uint32_t *size);

/* Lists the stock events of a name from the step that made the view's tick or, in a window, from an earlier one. [any] */
st_status st_stock_events(st_view view, const char *name, uint32_t ticks_ago, st_stock_event *events, uint32_t capacity, uint32_t *count);
/* Reads an attribute that is a number, with the entity's stock modifiers applied. [any] */
st_status st_modified(st_view view, const char *name, st_entity entity, st_fixed *value);
/* Gives ST_OK if an entity's stock weapon can fire, and otherwise ST_NOTHING. [any] */
st_status st_can_fire(st_view view, st_entity entity);

/* ---- Physics: metres, kilograms, seconds and radians, with y up. See docs/physics.md. ---- */

enum { ST_DYNAMIC = 0, ST_KINEMATIC = 1, ST_STATIC = 2 };
enum { ST_LOCK_ROTATION = 1, ST_BULLET = 2, ST_NO_SLEEP = 4, ST_NO_GRAVITY = 8, ST_ASLEEP = 16 };

/* Both defines a body and describes one. Only a description has entity, mass and ST_ASLEEP. */
typedef struct st_body {
	st_entity entity;
	st_vec position;
	st_vec velocity;
	st_fixed angle;
	st_fixed spin;
	st_fixed damping;
	st_fixed angular_damping;
	st_fixed gravity_scale; /* 0 is 1: use ST_NO_GRAVITY */
	st_fixed mass;
	uint32_t type;
	uint32_t flags;
} st_body;

enum { ST_CIRCLE = 1, ST_BOX = 2, ST_CAPSULE = 3, ST_SEGMENT = 4, ST_POLYGON = 5 };

/* Start from st_shape_make, which fills in the defaults. */
typedef struct st_shape {
	st_vec points[8];
	st_fixed radius;
	st_fixed density;
	st_fixed friction;
	st_fixed restitution;
	uint32_t kind;
	uint32_t point_count;
	uint32_t layers;
	uint32_t mask;
	uint32_t sensor;
	uint32_t number; /* on its body; only a description has it */
} st_shape;

/* A circle takes a radius and, optionally, its centre; a box its full size as the one point; a capsule two points and a
 * radius; a segment two points; and a polygon 3 to 8. [any] */
st_status st_shape_make(uint32_t kind, const st_vec *points, uint32_t point_count, st_fixed radius, st_shape *shape);

enum { ST_DISTANCE = 1, ST_SPRING = 2, ST_REVOLUTE = 3, ST_PRISMATIC = 4, ST_WELD = 5 };

typedef struct st_joint {
	st_entity a; /* 0 is the world */
	st_entity b;
	st_vec anchor_a;
	st_vec anchor_b;
	st_vec axis;
	st_fixed length;
	st_fixed hertz;
	st_fixed damping_ratio;
	st_fixed lower;
	st_fixed upper;
	st_fixed motor_speed;
	st_fixed max_torque;
	uint32_t kind;
	uint32_t limited;
	uint32_t collide;
	uint32_t reserved;
} st_joint;

/* Lists every body, in id order. [any] */
st_status st_bodies(st_view view, st_body *bodies, uint32_t capacity, uint32_t *count);
/* Reads the bodies of many entities. One that has none gives zeros. [any] */
st_status st_bodies_of(st_view view, const st_entity *entities, uint32_t entity_count, st_body *bodies, uint32_t capacity, uint32_t *count);
/* [any] */
st_status st_shapes_of(st_view view, st_entity entity, st_shape *shapes, uint32_t capacity, uint32_t *count);
/* Gives ST_NOTHING for an entity that is no joint. [any] */
st_status st_joint_of(st_view view, st_entity entity, st_joint *joint);

enum { ST_CAST = 0, ST_OVERLAP = 1, ST_NEAREST = 2 };
enum { ST_SENSORS = 1, ST_SKIP_INSIDE = 2 };

/* A cast moves a point, a circle or a shape from one place to another. An overlap puts a circle or a shape at from.
 * Nearest looks within radius of from. See docs/queries.md. */
typedef struct st_query {
	st_vec from;
	st_vec to;
	st_fixed radius;
	st_fixed angle; /* of the shape */
	st_entity ignore;
	uint32_t kind;
	uint32_t shape;  /* 1 is the first of the call's shapes, and 0 is none */
	uint32_t layers; /* 0 is all */
	uint32_t flags;
	uint32_t most; /* hits; 0 is one for a cast or nearest, and all for an overlap */
	uint32_t ticks_ago;
} st_query;

/* An overlap sets only body and query. */
typedef struct st_hit {
	st_entity body;
	st_vec point;
	st_vec normal;
	st_fixed fraction;
	st_fixed distance;
	uint32_t query; /* its index */
	uint32_t shape;
	uint32_t inside;
	uint32_t reserved;
} st_hit;

/* Answers queries in order. One that finds nothing has no hit. [any] */
st_status st_ask(st_view view, const st_query *queries, uint32_t query_count, const st_shape *shapes, uint32_t shape_count, st_hit *hits, uint32_t capacity, uint32_t *count);

enum { ST_CONTACT_END = 1, ST_SENSOR_END = 2, ST_CONTACT_BEGIN = 3, ST_SENSOR_BEGIN = 4, ST_LEFT_WORLD = 5, ST_TOO_FAST = 6 };

typedef struct st_contact {
	st_entity a;
	st_entity b;
	st_vec point;
	st_vec normal;
	st_fixed impulse;
	uint32_t kind;
	uint32_t shape_a;
	uint32_t shape_b;
	uint32_t reserved;
} st_contact;

/* Lists the physics events of the step that made the view's tick, or one so many ticks before. [any] */
st_status st_contacts(st_view view, uint32_t ticks_ago, st_contact *contacts, uint32_t capacity, uint32_t *count);

/* ---- Writers. A write to a dead entity is skipped. One that is refused fails its step or window, and the writer takes no more. ---- */

/* In a batch, the id is good only in that batch's later requests. [writer] */
st_status st_spawn(st_writer writer, st_entity *entity);
/* [writer] */
st_status st_despawn(st_writer writer, st_entity entity);

/* Only a batch can require. It is skipped whole unless the value is still this one when its turn comes. */
enum { ST_SET = 0, ST_ADD = 1, ST_REMOVE = 2, ST_REQUIRE = 3 };

/* Changes an attribute, global, tag, link or parent of many entities. values has one for each, or none for ST_REMOVE.
 * For a link, ST_ADD takes one id to link to, and ST_REMOVE may take one to unlink. [writer] */
st_status st_write(st_writer writer, uint32_t operation, const char *name, const st_entity *entities, uint32_t entity_count, const void *values, uint32_t size);
/* Fields that json leaves out are zero. Pass "" for no value. [writer] */
st_status st_write_json(st_writer writer, uint32_t operation, const char *name, st_entity entity, const char *json);
/* Skips a batch whole unless the entity is alive when its turn comes. [writer] */
st_status st_require_alive(st_writer writer, st_entity entity);

/* Starts a ticklite, which ends with owner if that is not 0. In a batch, or if owner is dead, its id is 0. [writer] */
st_status st_start(st_writer writer, const char *kind, st_entity owner, ST_OPTIONAL const st_timing *timing, const void *fields, uint32_t size, ST_OPTIONAL uint64_t *id);
/* Fields that json leaves out are zero. This suits the stock ticklites. [writer] */
st_status st_start_json(st_writer writer, const char *kind, st_entity owner, ST_OPTIONAL const st_timing *timing, const char *json, ST_OPTIONAL uint64_t *id);
/* Gives ST_NOTHING if it was not running. Not for a batch. [writer] */
st_status st_cancel(st_writer writer, uint64_t ticklite);
/* Emits a cue, such as a sound, for a stage: see docs/cues.md. [writer] */
st_status st_emit(st_writer writer, const char *cue, st_entity subject, const void *value, uint32_t size);

/* Proposes damage, which the stock resolver settles against shields and health. [writer] */
st_status st_hurt(st_writer writer, st_entity target, st_entity source, st_fixed amount);
/* Proposes damage that goes past the shield. [writer] */
st_status st_pierce(st_writer writer, st_entity target, st_entity source, st_fixed amount);
/* Spends a round of an entity's stock weapon, or gives ST_NOTHING if it cannot fire. In a batch it is a requirement. [writer] */
st_status st_fire(st_writer writer, st_entity entity);
/* [writer] */
st_status st_reload(st_writer writer, st_entity entity);
/* Spawns a stock projectile, whose body collides with nothing. json is as in {"damage": {"amount": 5}, "radius": 0.1}. [writer] */
st_status st_launch(st_writer writer, const st_body *body, ST_OPTIONAL const st_timing *timing, const char *json, ST_OPTIONAL st_entity *entity);
/* Makes a character of an entity with a kinematic body. json is as in {"gravity": [0, -30], "step": 0.3}. Write the
 * attribute "stock.steering" and read "stock.motion": see docs/movement.md. [writer] */
st_status st_add_mover(st_writer writer, st_entity entity, const char *json);

/* [writer] */
st_status st_add_body(st_writer writer, st_entity entity, const st_body *body, const st_shape *shapes, uint32_t shape_count);
/* [writer] */
st_status st_remove_body(st_writer writer, st_entity entity);
/* [writer] */
st_status st_add_shape(st_writer writer, st_entity entity, const st_shape *shape);
/* st_add_body numbers shapes from 0, and st_add_shape takes the lowest number that is free. [writer] */
st_status st_remove_shape(st_writer writer, st_entity entity, uint32_t number);
/* A joint is an entity of its own. [writer] */
st_status st_add_joint(st_writer writer, st_entity entity, const st_joint *joint);
/* [writer] */
st_status st_remove_joint(st_writer writer, st_entity entity);

/* From ST_SET_ANGLE on, only value.x counts. ST_SET_MOTOR takes the speed and the most torque as x and y. */
enum {
	ST_SET_POSITION = 1,
	ST_SET_VELOCITY = 2,
	ST_IMPULSE = 3,
	ST_IMPULSE_AT = 4,
	ST_FORCE = 5,
	ST_FORCE_AT = 6,
	ST_SET_MOTOR = 7,
	ST_SET_ANGLE = 8,
	ST_SET_SPIN = 9,
	ST_ANGULAR_IMPULSE = 10,
	ST_TORQUE = 11,
	ST_SET_GRAVITY_SCALE = 12,
	ST_WAKE = 13
};

typedef struct st_physics_input {
	st_entity entity;
	st_vec value;
	st_vec point; /* in the world */
	uint32_t kind;
	uint32_t reserved;
} st_physics_input;

/* Queues inputs for the physics step, which takes them in order. [writer] */
st_status st_push(st_writer writer, const st_physics_input *inputs, uint32_t input_count);

/* ---- Windows: the host's own AI ---- */

enum { ST_NO_BLOCK = 0, ST_ISSUED = 1, ST_DROPPED = 2 };
enum { ST_NO_BREAK = 0, ST_LOADED = 1, ST_ROLLED_BACK = 2, ST_RETRIED = 3, ST_HANDED_OVER = 4 };

typedef struct st_window_info {
	st_tick tick;       /* of the view */
	st_tick due;        /* the first state that can show its requests */
	st_tick last_start; /* the view of the system's last block */
	uint32_t last_fate; /* what became of that */
	uint32_t broken;    /* why this window does not follow from the last */
} st_window_info;

/* Takes the system's open window, after waiting up to wait_ms for one, or gives ST_NOTHING. Read it as a view, from any
 * threads, until it is submitted. [host] */
st_status st_window_poll(st_world world, const char *system, uint32_t wait_ms, st_window *window, ST_OPTIONAL st_window_info *info);
/* Gives what became of the last block's requests as JSON, with each st_entity as an integer:
 * {"skipped": [{"source", "request"}], "spawned": [{"source", "id"}]}. [any] */
st_status st_window_report(st_window window, char *buffer, uint32_t capacity, uint32_t *size);
/* Starts the stream of the seed, the system, the window and a source. [any] */
st_status st_window_random(st_window window, st_entity source, st_random *random);
/* Gives what was last remembered. After a break, replace the system's own memory with it. [any] */
st_status st_window_recall(st_window window, void *buffer, uint32_t capacity, uint32_t *size);
/* Puts the system's own memory into the state with this window's block. [any] */
st_status st_window_remember(st_window window, const void *data, uint32_t size);

/* Opens a batch of requests for a source: usually the agent, or 0. Batches are issued in order of source, and those
 * of one source in order of their bytes, so keep requests that depend on each other in one. [any] */
st_status st_batch_open(st_window window, st_entity source, st_writer *batch);
/* Hands the batch in, and ends its handle whatever the status. ST_WRONG_STATE says that the window is no longer
 * wanted: submit it. [writer] */
st_status st_batch_close(st_writer batch);

/* Closes the batches still open, and then the window, whose handle ends. With a failure, none of them is issued, and
 * the step fails with that message. Every window must be submitted. ST_NOTHING says that it was no longer wanted, as
 * after a rollback, and ST_FAILED that a write was refused. The handle ends then too. [host] */
st_status st_window_submit(st_window window, ST_OPTIONAL const char *failure);

/* ---- Stages: what a render thread sees. See docs/presentation.md. ---- */

/* [host] */
st_status st_stage_create(st_world world, st_stage *stage);
/* [host] */
st_status st_stage_destroy(st_stage stage);

typedef struct st_frame {
	double time; /* in ticks */
	st_tick tick;
	st_view view; /* of tick, until the next frame */
	uint32_t cut; /* 1 if a camera should jump */
	uint32_t lost; /* events, cues and ticks of contacts that were dropped because nobody took them in time */
} st_frame;

/* Starts a frame. now_ns is from any steady clock. It never waits for a step. [host] */
st_status st_stage_frame(st_stage stage, int64_t now_ns, st_frame *frame);

/* Makes the next frame show the latest tick at once. Call it after a rollback that is meant as a rewind. [host] */
st_status st_stage_cut(st_stage stage);

typedef struct st_transform {
	st_entity entity;
	double x;
	double y;
	double angle;
} st_transform;

/* Lists where to draw every body in this frame, between ticks and with rollbacks blended out. [host] */
st_status st_stage_transforms(st_stage stage, st_transform *transforms, uint32_t capacity, uint32_t *count);

/* Lists the physics events of every tick after the last frame's, up to this frame's, oldest first. A tick that a
 * rollback changes is not told again. [host] */
st_status st_stage_contacts(st_stage stage, st_contact *contacts, uint32_t capacity, uint32_t *count);

/* Asks for the events of an attribute, global, tag, link or parent, or for NULL those of entities coming and going.
 * What already holds is told as added. Cues need no asking. [host] */
st_status st_stage_watch(st_stage stage, ST_OPTIONAL const char *name);

enum {
	ST_SPAWNED = 1,
	ST_DESPAWNED = 2,
	ST_VALUE_ADDED = 3,
	ST_VALUE_CHANGED = 4,
	ST_VALUE_REMOVED = 5,
	ST_CUE_PREDICTED = 6,
	ST_CUE_CONFIRMED = 7,
	ST_CUE_CANCELLED = 8
};

typedef struct st_event {
	st_tick tick;
	st_entity entity;
	uint64_t cue; /* the same in all the events of one cue */
	uint32_t kind;
	uint32_t moot; /* 1 for a cue that was cancelled before any frame had it */
	char name[136];
} st_event;

/* Takes the next event of the frames so far, with its new value or its cue's, or gives ST_NOTHING. [host] */
st_status st_stage_event(st_stage stage, st_event *event, void *buffer, uint32_t capacity, uint32_t *size);

/* ---- Multiplayer. See docs/multiplayer.md. ---- */

enum { ST_SPECTATE = 1, ST_LOBBY = 2, ST_RELIABLE = 4, ST_REMOVE_ON_DESYNC = 8, ST_NO_DELAY = 16, ST_MAX_PACKET = 1100 };

typedef struct st_ticket {
	uint32_t seat;
	uint32_t reserved;
	uint8_t secret[16];
} st_ticket;

typedef struct st_room {
	st_options options;
	st_ticket ticket;  /* of an earlier session, to take its seat again */
	st_tick last_tick; /* 0 for no end */
	uint32_t players;  /* needed to start; 0 is 2 */
	uint32_t seats;
	uint32_t delay; /* ticks; 0 is 3: use ST_NO_DELAY */
	uint32_t depth; /* ticks that may be predicted */
	uint32_t flags;
	uint32_t timeout_ms;
} st_room;

/* Joins a room, or makes it. url is the relay's: ws://, wss:// or quic://, and may end in #pin=HEX to trust a self-signed
 * certificate. The call waits up to 15 s to connect. If url is NULL, as it must be in WebAssembly, the host carries the
 * packets, with st_session_receive and st_session_packet. [host] */
st_status st_session_join(st_game game, ST_OPTIONAL const char *url, const char *name, ST_OPTIONAL const char *token, ST_OPTIONAL const st_room *room, st_session *session);
/* Also destroys its world. With a url it leaves the room, and may wait 1.5 s for the relay to hear of that. Without
 * one the ticket stays good, unless ST_LEAVE came first. [host] */
st_status st_session_destroy(st_session session);

/* Takes the steps that are due after so much more time, and never waits. Call it each frame, and after ST_SERVE again
 * with 0. With a url it keeps its own time. Once the session has ended it gives ST_FAILED, with the reason. [host] */
st_status st_session_advance(st_session session, int64_t elapsed_ns);
/* Passes in a packet from the relay. [host] */
st_status st_session_receive(st_session session, const void *packet, uint32_t size);
/* Takes the next packet for the relay, of at most ST_MAX_PACKET bytes, or gives ST_NOTHING. [host] */
st_status st_session_packet(st_session session, void *buffer, uint32_t capacity, uint32_t *size);

enum { ST_CONNECTING = 0, ST_WAITING = 1, ST_CATCHING_UP = 2, ST_PLAYING = 3, ST_AGREED = 4, ST_ENDED = 5 };

typedef struct st_session_info {
	st_world world; /* 0 until the game starts. The session steps it. */
	st_ticket ticket;
	st_tick tick;
	st_tick confirmed;
	st_tick agreed;
	uint64_t hash; /* of agreed */
	int64_t round_trip_ns;
	int64_t rollbacks;
	int64_t stalls;
	uint32_t phase; /* ST_AGREED once the room agrees on last_tick */
	int32_t seat;   /* -1 for none */
	uint32_t delay;
	uint32_t paused;
} st_session_info;

/* [host] */
st_status st_session_status(st_session session, st_session_info *info);
/* Takes the next piece of news, such as a join or a desync report, as JSON, or gives ST_NOTHING. [host] */
st_status st_session_event(st_session session, char *buffer, uint32_t capacity, uint32_t *size);

/* ST_RECONNECT follows a new connection of the host's own transport. Only ST_SET_DELAY takes a value. */
enum { ST_READY = 1, ST_PAUSE = 2, ST_RESUME = 3, ST_SET_DELAY = 4, ST_RECONNECT = 5, ST_LEAVE = 6 };

/* [host] */
st_status st_session_act(st_session session, uint32_t action, uint32_t value);

#ifdef __cplusplus
}
#endif

#endif
