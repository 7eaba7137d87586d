/* What the manual's C takes for granted. */
#include <stddef.h>

#include "shadowtick.h"

extern st_game game;
extern st_world world;
extern st_stage stage;
extern st_held held;
extern st_frame frame;
extern st_event event;
extern st_transform transforms[];
extern int64_t elapsed_ns, now_ns;
extern uint32_t capacity, count, size;
extern char value[64];

void think(st_window window);
void play(const st_event *event, const void *value);
