-- Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT.
-- luacheck: no max line length
local ffi = require("ffi")

ffi.cdef([[
typedef int32_t st_status;
typedef uint64_t st_game;
typedef uint64_t st_world;
typedef uint64_t st_view;
typedef uint64_t st_window;
typedef uint64_t st_writer;
typedef uint64_t st_stage;
typedef uint64_t st_session;
typedef int64_t st_fixed;
typedef uint64_t st_entity;
typedef int64_t st_tick;
enum {
  ST_ABI_MAJOR = 1,
  ST_ABI_MINOR = 0,
};
enum {
  ST_OK = 0,
  ST_NOTHING = 1,
  ST_SERVE = 2,
  ST_STALLED = 3,
  ST_INVALID = -1,
  ST_NULL = -2,
  ST_BAD_HANDLE = -3,
  ST_SHORT_BUFFER = -4,
  ST_IN_CALLBACK = -5,
  ST_WRONG_STATE = -6,
  ST_FAILED = -7,
  ST_MISMATCH = -8,
  ST_INTERNAL = -9,
};
enum {
  ST_PHASE_EARLY = -1,
  ST_PHASE_NORMAL = 0,
  ST_PHASE_LATE = 1,
  ST_PHASE_HARVEST = 2,
  ST_PHASE_RESOLVE = 3,
};
enum {
  ST_CALCULATE = 1,
  ST_APPLY = 2,
  ST_EXPIRE = 4,
};
enum {
  ST_ELAPSED = 0,
  ST_FINISHED = 1,
  ST_CANCELLED = 2,
  ST_ORPHANED = 3,
};
enum {
  ST_MIRRORED = 0,
  ST_OWNED = 1,
};
enum {
  ST_WAIT = 0,
  ST_DROP = 1,
  ST_DEFER = 2,
};
enum {
  ST_PORTABLE = 0,
  ST_CHIPMUNK = 1,
};
enum {
  ST_DYNAMIC = 0,
  ST_KINEMATIC = 1,
  ST_STATIC = 2,
};
enum {
  ST_LOCK_ROTATION = 1,
  ST_BULLET = 2,
  ST_NO_SLEEP = 4,
  ST_NO_GRAVITY = 8,
  ST_ASLEEP = 16,
};
enum {
  ST_CIRCLE = 1,
  ST_BOX = 2,
  ST_CAPSULE = 3,
  ST_SEGMENT = 4,
  ST_POLYGON = 5,
};
enum {
  ST_DISTANCE = 1,
  ST_SPRING = 2,
  ST_REVOLUTE = 3,
  ST_PRISMATIC = 4,
  ST_WELD = 5,
};
enum {
  ST_CAST = 0,
  ST_OVERLAP = 1,
  ST_NEAREST = 2,
};
enum {
  ST_SENSORS = 1,
  ST_SKIP_INSIDE = 2,
};
enum {
  ST_CONTACT_END = 1,
  ST_SENSOR_END = 2,
  ST_CONTACT_BEGIN = 3,
  ST_SENSOR_BEGIN = 4,
  ST_LEFT_WORLD = 5,
  ST_TOO_FAST = 6,
};
enum {
  ST_SET = 0,
  ST_ADD = 1,
  ST_REMOVE = 2,
  ST_REQUIRE = 3,
};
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
  ST_WAKE = 13,
};
enum {
  ST_NO_BLOCK = 0,
  ST_ISSUED = 1,
  ST_DROPPED = 2,
};
enum {
  ST_NO_BREAK = 0,
  ST_LOADED = 1,
  ST_ROLLED_BACK = 2,
  ST_RETRIED = 3,
  ST_HANDED_OVER = 4,
};
enum {
  ST_SPAWNED = 1,
  ST_DESPAWNED = 2,
  ST_VALUE_ADDED = 3,
  ST_VALUE_CHANGED = 4,
  ST_VALUE_REMOVED = 5,
  ST_CUE_PREDICTED = 6,
  ST_CUE_CONFIRMED = 7,
  ST_CUE_CANCELLED = 8,
};
enum {
  ST_SPECTATE = 1,
  ST_LOBBY = 2,
  ST_RELIABLE = 4,
  ST_REMOVE_ON_DESYNC = 8,
  ST_NO_DELAY = 16,
  ST_MAX_PACKET = 1100,
};
enum {
  ST_CONNECTING = 0,
  ST_WAITING = 1,
  ST_CATCHING_UP = 2,
  ST_PLAYING = 3,
  ST_AGREED = 4,
  ST_ENDED = 5,
};
enum {
  ST_READY = 1,
  ST_PAUSE = 2,
  ST_RESUME = 3,
  ST_SET_DELAY = 4,
  ST_RECONNECT = 5,
  ST_LEAVE = 6,
};
typedef struct st_vec {
  st_fixed x;
  st_fixed y;
} st_vec;
typedef struct st_random {
  uint64_t state;
} st_random;
typedef struct st_timing {
  int64_t every;
  int64_t offset;
  int64_t lifetime;
} st_timing;
typedef struct st_instance {
  uint64_t id;
  st_entity owner;
  st_random random;
  uint32_t end;
  uint32_t ending;
} st_instance;
typedef struct st_ticklite_def {
  st_timing timing;
  int32_t phase;
  uint32_t methods;
} st_ticklite_def;
typedef struct st_stock_event {
  st_entity subject;
  st_entity source;
  st_entity target;
  st_fixed amount;
  st_vec point;
  st_vec normal;
} st_stock_event;
typedef struct st_system_def {
  uint32_t width;
  uint32_t lag;
  uint32_t offset;
  uint32_t mode;
  uint32_t late;
  uint32_t max_age;
  uint32_t timeout_ms;
  uint32_t own_thread;
} st_system_def;
typedef struct st_rules {
  uint64_t seed;
  st_vec gravity;
  uint32_t rate;
  uint32_t solver;
  uint32_t physics_lookback;
  uint32_t input_lookback;
  uint32_t no_sleep;
  uint32_t reserved;
} st_rules;
typedef struct st_options {
  uint32_t workers;
  uint32_t history;
  uint32_t callbacks_on_caller;
  uint32_t jitter_us;
  uint32_t reserved[4];
} st_options;
typedef struct st_progress {
  st_tick tick;
  uint64_t hash;
  int64_t windows;
  int64_t requests;
  int64_t stalls;
  uint32_t rate;
  uint32_t running;
} st_progress;
typedef struct st_held {
  uint64_t buttons;
  st_vec sticks[4];
  uint32_t absent;
  uint32_t reserved;
} st_held;
typedef struct st_body {
  st_entity entity;
  st_vec position;
  st_vec velocity;
  st_fixed angle;
  st_fixed spin;
  st_fixed damping;
  st_fixed angular_damping;
  st_fixed gravity_scale;
  st_fixed mass;
  uint32_t type;
  uint32_t flags;
} st_body;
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
  uint32_t number;
} st_shape;
typedef struct st_joint {
  st_entity a;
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
typedef struct st_query {
  st_vec from;
  st_vec to;
  st_fixed radius;
  st_fixed angle;
  st_entity ignore;
  uint32_t kind;
  uint32_t shape;
  uint32_t layers;
  uint32_t flags;
  uint32_t most;
  uint32_t ticks_ago;
} st_query;
typedef struct st_hit {
  st_entity body;
  st_vec point;
  st_vec normal;
  st_fixed fraction;
  st_fixed distance;
  uint32_t query;
  uint32_t shape;
  uint32_t inside;
  uint32_t reserved;
} st_hit;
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
typedef struct st_physics_input {
  st_entity entity;
  st_vec value;
  st_vec point;
  uint32_t kind;
  uint32_t reserved;
} st_physics_input;
typedef struct st_window_info {
  st_tick tick;
  st_tick due;
  st_tick last_start;
  uint32_t last_fate;
  uint32_t broken;
} st_window_info;
typedef struct st_frame {
  double time;
  st_tick tick;
  st_view view;
  uint32_t cut;
  uint32_t lost;
} st_frame;
typedef struct st_transform {
  st_entity entity;
  double x;
  double y;
  double angle;
} st_transform;
typedef struct st_event {
  st_tick tick;
  st_entity entity;
  uint64_t cue;
  uint32_t kind;
  uint32_t moot;
  char name[136];
} st_event;
typedef struct st_ticket {
  uint32_t seat;
  uint32_t reserved;
  uint8_t secret[16];
} st_ticket;
typedef struct st_room {
  st_options options;
  st_ticket ticket;
  st_tick last_tick;
  uint32_t players;
  uint32_t seats;
  uint32_t delay;
  uint32_t depth;
  uint32_t flags;
  uint32_t timeout_ms;
} st_room;
typedef struct st_session_info {
  st_world world;
  st_ticket ticket;
  st_tick tick;
  st_tick confirmed;
  st_tick agreed;
  uint64_t hash;
  int64_t round_trip_ns;
  int64_t rollbacks;
  int64_t stalls;
  uint32_t phase;
  int32_t seat;
  uint32_t delay;
  uint32_t paused;
} st_session_info;
typedef int32_t (*st_ticklite_fn)(void *user, uint32_t method, uint64_t access, st_instance *instances, void *states, uint32_t count);
typedef int32_t (*st_handler_fn)(void *user, st_writer writer, const st_stock_event *event);
typedef int32_t (*st_setup_fn)(void *user, st_writer writer);
uint32_t st_abi_version(void);
st_status st_error_message(char *buffer, uint32_t capacity, uint32_t *size);
st_status st_shutdown(void);
st_status st_next_warning(char *buffer, uint32_t capacity, uint32_t *size);
st_status st_fixed_parse(const char *text, st_fixed *value);
st_status st_fixed_format(st_fixed value, char *buffer, uint32_t capacity, uint32_t *size);
st_fixed st_fixed_ratio(int64_t numerator, int64_t denominator);
st_fixed st_fixed_from_double(double value);
st_fixed st_fixed_mul(st_fixed a, st_fixed b);
st_fixed st_fixed_div(st_fixed a, st_fixed b);
st_fixed st_fixed_sqrt(st_fixed a);
st_fixed st_fixed_sin(st_fixed radians);
st_fixed st_fixed_cos(st_fixed radians);
st_fixed st_fixed_atan2(st_fixed y, st_fixed x);
st_fixed st_fixed_exp(st_fixed a);
st_fixed st_fixed_log(st_fixed a);
st_fixed st_fixed_pow(st_fixed a, st_fixed b);
st_fixed st_fixed_hypot(st_fixed x, st_fixed y);
st_status st_random_start(uint64_t seed, st_tick tick, uint64_t id, st_random *random);
st_status st_random_bits(st_random *random, uint64_t *bits);
st_status st_random_between(st_random *random, int64_t low, int64_t high, int64_t *value);
st_status st_game_create(st_game *game);
st_status st_game_destroy(st_game game);
st_status st_define_attribute(st_game game, const char *name, const char *type, uint32_t lookback);
st_status st_define_global(st_game game, const char *name, const char *type, uint32_t lookback);
st_status st_define_command(st_game game, const char *name, const char *type);
st_status st_define_cue(st_game game, const char *name, const char *type);
st_status st_define_ticklite(st_game game, const char *name, const char *fields, const st_ticklite_def *def, st_ticklite_fn run, void *user);
st_status st_define_handler(st_game game, const char *event, st_handler_fn handle, void *user);
st_status st_define_system(st_game game, const char *name, const st_system_def *def);
st_status st_game_rules(st_game game, const st_rules *rules);
st_status st_game_scene(st_game game, const char *name, const void *data, uint32_t size);
st_status st_game_scene_file(st_game game, const char *path, uint32_t allow_exec);
st_status st_game_setup(st_game game, st_setup_fn setup, void *user);
st_status st_world_create(st_game game, const st_options *options, st_world *world);
st_status st_world_destroy(st_world world);
st_status st_world_progress(st_world world, st_progress *progress);
st_status st_world_describe(st_world world, char *buffer, uint32_t capacity, uint32_t *size);
st_status st_world_hold(st_world world, uint32_t player, const st_held *held);
st_status st_world_order(st_world world, uint32_t player, const char *command, const void *value, uint32_t size);
st_status st_world_order_json(st_world world, uint32_t player, const char *command, const char *json);
st_status st_world_step_to(st_world world, st_tick tick);
st_status st_world_advance(st_world world, int64_t elapsed_ns);
st_status st_world_start(st_world world, st_tick last);
st_status st_world_scale(st_world world, st_fixed scale);
st_status st_world_stop(st_world world);
st_status st_world_rollback(st_world world, st_tick tick);
st_status st_world_save(st_world world, st_tick tick, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_world_load(st_world world, const void *data, uint32_t size);
st_status st_record_start(st_world world);
st_status st_record_finish(st_world world, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_replay_open(st_game game, const st_options *options, const void *data, uint32_t size, st_world *world, st_tick *last);
st_status st_replay_rewind(st_world world, st_tick tick);
st_status st_world_pin(st_world world, st_tick tick, st_view *view);
st_status st_view_release(st_view view);
st_status st_view_tick(st_view view, st_tick *tick, uint64_t *hash);
st_status st_view_describe(st_view view, char *buffer, uint32_t capacity, uint32_t *size);
st_status st_entities(st_view view, st_entity *entities, uint32_t capacity, uint32_t *count);
st_status st_alive(st_view view, st_entity entity);
st_status st_find(st_view view, const char *name, st_entity *entity);
st_status st_get(st_view view, const char *name, st_entity entity, uint32_t ticks_ago, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_get_json(st_view view, const char *name, st_entity entity, uint32_t ticks_ago, char *buffer, uint32_t capacity, uint32_t *size);
st_status st_holders(st_view view, const char *name, st_entity *entities, uint32_t capacity, uint32_t *count);
st_status st_column(st_view view, const char *name, const st_entity *entities, uint32_t entity_count, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_export_json(st_view view, st_entity entity, char *buffer, uint32_t capacity, uint32_t *size);
st_status st_read_held(st_view view, uint32_t player, uint32_t ticks_ago, st_held *held);
st_status st_read_order(st_view view, const char *command, uint32_t ticks_ago, uint32_t n, uint32_t *player, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_stock_events(st_view view, const char *name, uint32_t ticks_ago, st_stock_event *events, uint32_t capacity, uint32_t *count);
st_status st_modified(st_view view, const char *name, st_entity entity, st_fixed *value);
st_status st_can_fire(st_view view, st_entity entity);
st_status st_shape_make(uint32_t kind, const st_vec *points, uint32_t point_count, st_fixed radius, st_shape *shape);
st_status st_bodies(st_view view, st_body *bodies, uint32_t capacity, uint32_t *count);
st_status st_bodies_of(st_view view, const st_entity *entities, uint32_t entity_count, st_body *bodies, uint32_t capacity, uint32_t *count);
st_status st_shapes_of(st_view view, st_entity entity, st_shape *shapes, uint32_t capacity, uint32_t *count);
st_status st_joint_of(st_view view, st_entity entity, st_joint *joint);
st_status st_ask(st_view view, const st_query *queries, uint32_t query_count, const st_shape *shapes, uint32_t shape_count, st_hit *hits, uint32_t capacity, uint32_t *count);
st_status st_contacts(st_view view, uint32_t ticks_ago, st_contact *contacts, uint32_t capacity, uint32_t *count);
st_status st_spawn(st_writer writer, st_entity *entity);
st_status st_despawn(st_writer writer, st_entity entity);
st_status st_write(st_writer writer, uint32_t operation, const char *name, const st_entity *entities, uint32_t entity_count, const void *values, uint32_t size);
st_status st_write_json(st_writer writer, uint32_t operation, const char *name, st_entity entity, const char *json);
st_status st_require_alive(st_writer writer, st_entity entity);
st_status st_start(st_writer writer, const char *kind, st_entity owner, const st_timing *timing, const void *fields, uint32_t size, uint64_t *id);
st_status st_start_json(st_writer writer, const char *kind, st_entity owner, const st_timing *timing, const char *json, uint64_t *id);
st_status st_cancel(st_writer writer, uint64_t ticklite);
st_status st_emit(st_writer writer, const char *cue, st_entity subject, const void *value, uint32_t size);
st_status st_hurt(st_writer writer, st_entity target, st_entity source, st_fixed amount);
st_status st_pierce(st_writer writer, st_entity target, st_entity source, st_fixed amount);
st_status st_fire(st_writer writer, st_entity entity);
st_status st_reload(st_writer writer, st_entity entity);
st_status st_launch(st_writer writer, const st_body *body, const st_timing *timing, const char *json, st_entity *entity);
st_status st_add_mover(st_writer writer, st_entity entity, const char *json);
st_status st_add_body(st_writer writer, st_entity entity, const st_body *body, const st_shape *shapes, uint32_t shape_count);
st_status st_remove_body(st_writer writer, st_entity entity);
st_status st_add_shape(st_writer writer, st_entity entity, const st_shape *shape);
st_status st_remove_shape(st_writer writer, st_entity entity, uint32_t number);
st_status st_add_joint(st_writer writer, st_entity entity, const st_joint *joint);
st_status st_remove_joint(st_writer writer, st_entity entity);
st_status st_push(st_writer writer, const st_physics_input *inputs, uint32_t input_count);
st_status st_window_poll(st_world world, const char *system, uint32_t wait_ms, st_window *window, st_window_info *info);
st_status st_window_report(st_window window, char *buffer, uint32_t capacity, uint32_t *size);
st_status st_window_random(st_window window, st_entity source, st_random *random);
st_status st_window_recall(st_window window, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_window_remember(st_window window, const void *data, uint32_t size);
st_status st_batch_open(st_window window, st_entity source, st_writer *batch);
st_status st_batch_close(st_writer batch);
st_status st_window_submit(st_window window, const char *failure);
st_status st_stage_create(st_world world, st_stage *stage);
st_status st_stage_destroy(st_stage stage);
st_status st_stage_frame(st_stage stage, int64_t now_ns, st_frame *frame);
st_status st_stage_cut(st_stage stage);
st_status st_stage_transforms(st_stage stage, st_transform *transforms, uint32_t capacity, uint32_t *count);
st_status st_stage_contacts(st_stage stage, st_contact *contacts, uint32_t capacity, uint32_t *count);
st_status st_stage_watch(st_stage stage, const char *name);
st_status st_stage_event(st_stage stage, st_event *event, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_session_join(st_game game, const char *url, const char *name, const char *token, const st_room *room, st_session *session);
st_status st_session_destroy(st_session session);
st_status st_session_advance(st_session session, int64_t elapsed_ns);
st_status st_session_receive(st_session session, const void *packet, uint32_t size);
st_status st_session_packet(st_session session, void *buffer, uint32_t capacity, uint32_t *size);
st_status st_session_status(st_session session, st_session_info *info);
st_status st_session_event(st_session session, char *buffer, uint32_t capacity, uint32_t *size);
st_status st_session_act(st_session session, uint32_t action, uint32_t value);
]])

return ffi
