// Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT.

package capi

/*
#include "thread.h"

typedef const void *capi_data;
typedef const char capi_const_char;
typedef const st_ticklite_def capi_const_st_ticklite_def;
typedef const st_system_def capi_const_st_system_def;
typedef const st_rules capi_const_st_rules;
typedef const st_options capi_const_st_options;
typedef const st_held capi_const_st_held;
typedef const st_entity capi_const_st_entity;
typedef const st_vec capi_const_st_vec;
typedef const st_query capi_const_st_query;
typedef const st_shape capi_const_st_shape;
typedef const st_timing capi_const_st_timing;
typedef const st_body capi_const_st_body;
typedef const st_joint capi_const_st_joint;
typedef const st_physics_input capi_const_st_physics_input;
typedef const st_room capi_const_st_room;

static inline int32_t capi_st_ticklite_fn(uintptr_t fn, uintptr_t user, uint32_t method, uint64_t access, uintptr_t instances, uintptr_t states, uint32_t count) {
	capi_set_depth(capi_depth() + 1);
	int32_t result = ((st_ticklite_fn)fn)((void *)user, method, access, (st_instance *)instances, (void *)states, count);
	capi_set_depth(capi_depth() - 1);
	return result;
}

static inline int32_t capi_st_handler_fn(uintptr_t fn, uintptr_t user, st_writer writer, uintptr_t event) {
	capi_set_depth(capi_depth() + 1);
	int32_t result = ((st_handler_fn)fn)((void *)user, writer, (const st_stock_event *)event);
	capi_set_depth(capi_depth() - 1);
	return result;
}

static inline int32_t capi_st_setup_fn(uintptr_t fn, uintptr_t user, st_writer writer) {
	capi_set_depth(capi_depth() + 1);
	int32_t result = ((st_setup_fn)fn)((void *)user, writer);
	capi_set_depth(capi_depth() - 1);
	return result;
}
*/
import "C"

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/abi"
)

// The C compiler holds each export against the header's prototype. An export is nosplit, and hands its pointers
// on as integers, because Go dies if a stack grows while it holds a pointer such as (void *)1.

//export st_abi_version
//go:nosplit
func st_abi_version() C.uint32_t {
	return C.uint32_t(callABIVersion())
}

//export st_error_message
//go:nosplit
func st_error_message(pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callErrorMessage(uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_shutdown
//go:nosplit
func st_shutdown() C.st_status {
	return C.st_status(callShutdown())
}

//export st_next_warning
//go:nosplit
func st_next_warning(pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callNextWarning(uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_fixed_parse
//go:nosplit
func st_fixed_parse(pText *C.capi_const_char, pValue *C.st_fixed) C.st_status {
	return C.st_status(callFixedParse(uintptr(unsafe.Pointer(pText)), uintptr(unsafe.Pointer(pValue))))
}

//export st_fixed_format
//go:nosplit
func st_fixed_format(pValue C.st_fixed, pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callFixedFormat(int64(pValue), uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_fixed_ratio
//go:nosplit
func st_fixed_ratio(pNumerator C.int64_t, pDenominator C.int64_t) C.st_fixed {
	return C.st_fixed(callFixedRatio(int64(pNumerator), int64(pDenominator)))
}

//export st_fixed_from_double
//go:nosplit
func st_fixed_from_double(pValue C.double) C.st_fixed {
	return C.st_fixed(callFixedFromDouble(float64(pValue)))
}

//export st_fixed_mul
//go:nosplit
func st_fixed_mul(pA C.st_fixed, pB C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedMul(int64(pA), int64(pB)))
}

//export st_fixed_div
//go:nosplit
func st_fixed_div(pA C.st_fixed, pB C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedDiv(int64(pA), int64(pB)))
}

//export st_fixed_sqrt
//go:nosplit
func st_fixed_sqrt(pA C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedSqrt(int64(pA)))
}

//export st_fixed_sin
//go:nosplit
func st_fixed_sin(pRadians C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedSin(int64(pRadians)))
}

//export st_fixed_cos
//go:nosplit
func st_fixed_cos(pRadians C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedCos(int64(pRadians)))
}

//export st_fixed_atan2
//go:nosplit
func st_fixed_atan2(pY C.st_fixed, pX C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedAtan2(int64(pY), int64(pX)))
}

//export st_fixed_exp
//go:nosplit
func st_fixed_exp(pA C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedExp(int64(pA)))
}

//export st_fixed_log
//go:nosplit
func st_fixed_log(pA C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedLog(int64(pA)))
}

//export st_fixed_pow
//go:nosplit
func st_fixed_pow(pA C.st_fixed, pB C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedPow(int64(pA), int64(pB)))
}

//export st_fixed_hypot
//go:nosplit
func st_fixed_hypot(pX C.st_fixed, pY C.st_fixed) C.st_fixed {
	return C.st_fixed(callFixedHypot(int64(pX), int64(pY)))
}

//export st_random_start
//go:nosplit
func st_random_start(pSeed C.uint64_t, pTick C.st_tick, pID C.uint64_t, pRandom *C.st_random) C.st_status {
	return C.st_status(callRandomStart(uint64(pSeed), int64(pTick), uint64(pID), uintptr(unsafe.Pointer(pRandom))))
}

//export st_random_bits
//go:nosplit
func st_random_bits(pRandom *C.st_random, pBits *C.uint64_t) C.st_status {
	return C.st_status(callRandomBits(uintptr(unsafe.Pointer(pRandom)), uintptr(unsafe.Pointer(pBits))))
}

//export st_random_between
//go:nosplit
func st_random_between(pRandom *C.st_random, pLow C.int64_t, pHigh C.int64_t, pValue *C.int64_t) C.st_status {
	return C.st_status(callRandomBetween(uintptr(unsafe.Pointer(pRandom)), int64(pLow), int64(pHigh), uintptr(unsafe.Pointer(pValue))))
}

//export st_game_create
//go:nosplit
func st_game_create(pGame *C.st_game) C.st_status {
	return C.st_status(callGameCreate(uintptr(unsafe.Pointer(pGame))))
}

//export st_game_destroy
//go:nosplit
func st_game_destroy(pGame C.st_game) C.st_status {
	return C.st_status(callGameDestroy(uint64(pGame)))
}

//export st_define_attribute
//go:nosplit
func st_define_attribute(pGame C.st_game, pName *C.capi_const_char, pType *C.capi_const_char, pLookback C.uint32_t) C.st_status {
	return C.st_status(callDefineAttribute(uint64(pGame), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pType)), uint32(pLookback)))
}

//export st_define_global
//go:nosplit
func st_define_global(pGame C.st_game, pName *C.capi_const_char, pType *C.capi_const_char, pLookback C.uint32_t) C.st_status {
	return C.st_status(callDefineGlobal(uint64(pGame), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pType)), uint32(pLookback)))
}

//export st_define_command
//go:nosplit
func st_define_command(pGame C.st_game, pName *C.capi_const_char, pType *C.capi_const_char) C.st_status {
	return C.st_status(callDefineCommand(uint64(pGame), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pType))))
}

//export st_define_cue
//go:nosplit
func st_define_cue(pGame C.st_game, pName *C.capi_const_char, pType *C.capi_const_char) C.st_status {
	return C.st_status(callDefineCue(uint64(pGame), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pType))))
}

//export st_define_ticklite
//go:nosplit
func st_define_ticklite(pGame C.st_game, pName *C.capi_const_char, pFields *C.capi_const_char, pDef *C.capi_const_st_ticklite_def, pRun C.st_ticklite_fn, pUser unsafe.Pointer) C.st_status {
	return C.st_status(callDefineTicklite(uint64(pGame), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pFields)), uintptr(unsafe.Pointer(pDef)), uintptr(unsafe.Pointer(pRun)), uintptr(pUser)))
}

//export st_define_handler
//go:nosplit
func st_define_handler(pGame C.st_game, pEvent *C.capi_const_char, pHandle C.st_handler_fn, pUser unsafe.Pointer) C.st_status {
	return C.st_status(callDefineHandler(uint64(pGame), uintptr(unsafe.Pointer(pEvent)), uintptr(unsafe.Pointer(pHandle)), uintptr(pUser)))
}

//export st_define_system
//go:nosplit
func st_define_system(pGame C.st_game, pName *C.capi_const_char, pDef *C.capi_const_st_system_def) C.st_status {
	return C.st_status(callDefineSystem(uint64(pGame), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pDef))))
}

//export st_game_rules
//go:nosplit
func st_game_rules(pGame C.st_game, pRules *C.capi_const_st_rules) C.st_status {
	return C.st_status(callGameRules(uint64(pGame), uintptr(unsafe.Pointer(pRules))))
}

//export st_game_scene
//go:nosplit
func st_game_scene(pGame C.st_game, pName *C.capi_const_char, pData C.capi_data, pSize C.uint32_t) C.st_status {
	return C.st_status(callGameScene(uint64(pGame), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pData)), uint32(pSize)))
}

//export st_game_scene_file
//go:nosplit
func st_game_scene_file(pGame C.st_game, pPath *C.capi_const_char, pAllowExec C.uint32_t) C.st_status {
	return C.st_status(callGameSceneFile(uint64(pGame), uintptr(unsafe.Pointer(pPath)), uint32(pAllowExec)))
}

//export st_game_setup
//go:nosplit
func st_game_setup(pGame C.st_game, pSetup C.st_setup_fn, pUser unsafe.Pointer) C.st_status {
	return C.st_status(callGameSetup(uint64(pGame), uintptr(unsafe.Pointer(pSetup)), uintptr(pUser)))
}

//export st_world_create
//go:nosplit
func st_world_create(pGame C.st_game, pOptions *C.capi_const_st_options, pWorld *C.st_world) C.st_status {
	return C.st_status(callWorldCreate(uint64(pGame), uintptr(unsafe.Pointer(pOptions)), uintptr(unsafe.Pointer(pWorld))))
}

//export st_world_destroy
//go:nosplit
func st_world_destroy(pWorld C.st_world) C.st_status {
	return C.st_status(callWorldDestroy(uint64(pWorld)))
}

//export st_world_progress
//go:nosplit
func st_world_progress(pWorld C.st_world, pProgress *C.st_progress) C.st_status {
	return C.st_status(callWorldProgress(uint64(pWorld), uintptr(unsafe.Pointer(pProgress))))
}

//export st_world_describe
//go:nosplit
func st_world_describe(pWorld C.st_world, pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callWorldDescribe(uint64(pWorld), uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_world_hold
//go:nosplit
func st_world_hold(pWorld C.st_world, pPlayer C.uint32_t, pHeld *C.capi_const_st_held) C.st_status {
	return C.st_status(callWorldHold(uint64(pWorld), uint32(pPlayer), uintptr(unsafe.Pointer(pHeld))))
}

//export st_world_order
//go:nosplit
func st_world_order(pWorld C.st_world, pPlayer C.uint32_t, pCommand *C.capi_const_char, pValue C.capi_data, pSize C.uint32_t) C.st_status {
	return C.st_status(callWorldOrder(uint64(pWorld), uint32(pPlayer), uintptr(unsafe.Pointer(pCommand)), uintptr(unsafe.Pointer(pValue)), uint32(pSize)))
}

//export st_world_order_json
//go:nosplit
func st_world_order_json(pWorld C.st_world, pPlayer C.uint32_t, pCommand *C.capi_const_char, pJSON *C.capi_const_char) C.st_status {
	return C.st_status(callWorldOrderJSON(uint64(pWorld), uint32(pPlayer), uintptr(unsafe.Pointer(pCommand)), uintptr(unsafe.Pointer(pJSON))))
}

//export st_world_step_to
//go:nosplit
func st_world_step_to(pWorld C.st_world, pTick C.st_tick) C.st_status {
	return C.st_status(callWorldStepTo(uint64(pWorld), int64(pTick)))
}

//export st_world_advance
//go:nosplit
func st_world_advance(pWorld C.st_world, pElapsedNs C.int64_t) C.st_status {
	return C.st_status(callWorldAdvance(uint64(pWorld), int64(pElapsedNs)))
}

//export st_world_start
//go:nosplit
func st_world_start(pWorld C.st_world, pLast C.st_tick) C.st_status {
	return C.st_status(callWorldStart(uint64(pWorld), int64(pLast)))
}

//export st_world_scale
//go:nosplit
func st_world_scale(pWorld C.st_world, pScale C.st_fixed) C.st_status {
	return C.st_status(callWorldScale(uint64(pWorld), int64(pScale)))
}

//export st_world_stop
//go:nosplit
func st_world_stop(pWorld C.st_world) C.st_status {
	return C.st_status(callWorldStop(uint64(pWorld)))
}

//export st_world_rollback
//go:nosplit
func st_world_rollback(pWorld C.st_world, pTick C.st_tick) C.st_status {
	return C.st_status(callWorldRollback(uint64(pWorld), int64(pTick)))
}

//export st_world_save
//go:nosplit
func st_world_save(pWorld C.st_world, pTick C.st_tick, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callWorldSave(uint64(pWorld), int64(pTick), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_world_load
//go:nosplit
func st_world_load(pWorld C.st_world, pData C.capi_data, pSize C.uint32_t) C.st_status {
	return C.st_status(callWorldLoad(uint64(pWorld), uintptr(unsafe.Pointer(pData)), uint32(pSize)))
}

//export st_record_start
//go:nosplit
func st_record_start(pWorld C.st_world) C.st_status {
	return C.st_status(callRecordStart(uint64(pWorld)))
}

//export st_record_finish
//go:nosplit
func st_record_finish(pWorld C.st_world, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callRecordFinish(uint64(pWorld), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_replay_open
//go:nosplit
func st_replay_open(pGame C.st_game, pOptions *C.capi_const_st_options, pData C.capi_data, pSize C.uint32_t, pWorld *C.st_world, pLast *C.st_tick) C.st_status {
	return C.st_status(callReplayOpen(uint64(pGame), uintptr(unsafe.Pointer(pOptions)), uintptr(unsafe.Pointer(pData)), uint32(pSize), uintptr(unsafe.Pointer(pWorld)), uintptr(unsafe.Pointer(pLast))))
}

//export st_replay_rewind
//go:nosplit
func st_replay_rewind(pWorld C.st_world, pTick C.st_tick) C.st_status {
	return C.st_status(callReplayRewind(uint64(pWorld), int64(pTick)))
}

//export st_world_pin
//go:nosplit
func st_world_pin(pWorld C.st_world, pTick C.st_tick, pView *C.st_view) C.st_status {
	return C.st_status(callWorldPin(uint64(pWorld), int64(pTick), uintptr(unsafe.Pointer(pView))))
}

//export st_view_release
//go:nosplit
func st_view_release(pView C.st_view) C.st_status {
	return C.st_status(callViewRelease(uint64(pView)))
}

//export st_view_tick
//go:nosplit
func st_view_tick(pView C.st_view, pTick *C.st_tick, pHash *C.uint64_t) C.st_status {
	return C.st_status(callViewTick(uint64(pView), uintptr(unsafe.Pointer(pTick)), uintptr(unsafe.Pointer(pHash))))
}

//export st_view_describe
//go:nosplit
func st_view_describe(pView C.st_view, pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callViewDescribe(uint64(pView), uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_entities
//go:nosplit
func st_entities(pView C.st_view, pEntities *C.st_entity, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callEntities(uint64(pView), uintptr(unsafe.Pointer(pEntities)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_alive
//go:nosplit
func st_alive(pView C.st_view, pEntity C.st_entity) C.st_status {
	return C.st_status(callAlive(uint64(pView), uint64(pEntity)))
}

//export st_find
//go:nosplit
func st_find(pView C.st_view, pName *C.capi_const_char, pEntity *C.st_entity) C.st_status {
	return C.st_status(callFind(uint64(pView), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pEntity))))
}

//export st_get
//go:nosplit
func st_get(pView C.st_view, pName *C.capi_const_char, pEntity C.st_entity, pTicksAgo C.uint32_t, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callGet(uint64(pView), uintptr(unsafe.Pointer(pName)), uint64(pEntity), uint32(pTicksAgo), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_get_json
//go:nosplit
func st_get_json(pView C.st_view, pName *C.capi_const_char, pEntity C.st_entity, pTicksAgo C.uint32_t, pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callGetJSON(uint64(pView), uintptr(unsafe.Pointer(pName)), uint64(pEntity), uint32(pTicksAgo), uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_holders
//go:nosplit
func st_holders(pView C.st_view, pName *C.capi_const_char, pEntities *C.st_entity, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callHolders(uint64(pView), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pEntities)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_column
//go:nosplit
func st_column(pView C.st_view, pName *C.capi_const_char, pEntities *C.capi_const_st_entity, pEntityCount C.uint32_t, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callColumn(uint64(pView), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pEntities)), uint32(pEntityCount), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_export_json
//go:nosplit
func st_export_json(pView C.st_view, pEntity C.st_entity, pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callExportJSON(uint64(pView), uint64(pEntity), uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_read_held
//go:nosplit
func st_read_held(pView C.st_view, pPlayer C.uint32_t, pTicksAgo C.uint32_t, pHeld *C.st_held) C.st_status {
	return C.st_status(callReadHeld(uint64(pView), uint32(pPlayer), uint32(pTicksAgo), uintptr(unsafe.Pointer(pHeld))))
}

//export st_read_order
//go:nosplit
func st_read_order(pView C.st_view, pCommand *C.capi_const_char, pTicksAgo C.uint32_t, pN C.uint32_t, pPlayer *C.uint32_t, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callReadOrder(uint64(pView), uintptr(unsafe.Pointer(pCommand)), uint32(pTicksAgo), uint32(pN), uintptr(unsafe.Pointer(pPlayer)), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_stock_events
//go:nosplit
func st_stock_events(pView C.st_view, pName *C.capi_const_char, pTicksAgo C.uint32_t, pEvents *C.st_stock_event, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callStockEvents(uint64(pView), uintptr(unsafe.Pointer(pName)), uint32(pTicksAgo), uintptr(unsafe.Pointer(pEvents)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_modified
//go:nosplit
func st_modified(pView C.st_view, pName *C.capi_const_char, pEntity C.st_entity, pValue *C.st_fixed) C.st_status {
	return C.st_status(callModified(uint64(pView), uintptr(unsafe.Pointer(pName)), uint64(pEntity), uintptr(unsafe.Pointer(pValue))))
}

//export st_can_fire
//go:nosplit
func st_can_fire(pView C.st_view, pEntity C.st_entity) C.st_status {
	return C.st_status(callCanFire(uint64(pView), uint64(pEntity)))
}

//export st_shape_make
//go:nosplit
func st_shape_make(pKind C.uint32_t, pPoints *C.capi_const_st_vec, pPointCount C.uint32_t, pRadius C.st_fixed, pShape *C.st_shape) C.st_status {
	return C.st_status(callShapeMake(uint32(pKind), uintptr(unsafe.Pointer(pPoints)), uint32(pPointCount), int64(pRadius), uintptr(unsafe.Pointer(pShape))))
}

//export st_bodies
//go:nosplit
func st_bodies(pView C.st_view, pBodies *C.st_body, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callBodies(uint64(pView), uintptr(unsafe.Pointer(pBodies)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_bodies_of
//go:nosplit
func st_bodies_of(pView C.st_view, pEntities *C.capi_const_st_entity, pEntityCount C.uint32_t, pBodies *C.st_body, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callBodiesOf(uint64(pView), uintptr(unsafe.Pointer(pEntities)), uint32(pEntityCount), uintptr(unsafe.Pointer(pBodies)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_shapes_of
//go:nosplit
func st_shapes_of(pView C.st_view, pEntity C.st_entity, pShapes *C.st_shape, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callShapesOf(uint64(pView), uint64(pEntity), uintptr(unsafe.Pointer(pShapes)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_joint_of
//go:nosplit
func st_joint_of(pView C.st_view, pEntity C.st_entity, pJoint *C.st_joint) C.st_status {
	return C.st_status(callJointOf(uint64(pView), uint64(pEntity), uintptr(unsafe.Pointer(pJoint))))
}

//export st_ask
//go:nosplit
func st_ask(pView C.st_view, pQueries *C.capi_const_st_query, pQueryCount C.uint32_t, pShapes *C.capi_const_st_shape, pShapeCount C.uint32_t, pHits *C.st_hit, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callAsk(uint64(pView), uintptr(unsafe.Pointer(pQueries)), uint32(pQueryCount), uintptr(unsafe.Pointer(pShapes)), uint32(pShapeCount), uintptr(unsafe.Pointer(pHits)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_contacts
//go:nosplit
func st_contacts(pView C.st_view, pTicksAgo C.uint32_t, pContacts *C.st_contact, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callContacts(uint64(pView), uint32(pTicksAgo), uintptr(unsafe.Pointer(pContacts)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_spawn
//go:nosplit
func st_spawn(pWriter C.st_writer, pEntity *C.st_entity) C.st_status {
	return C.st_status(callSpawn(uint64(pWriter), uintptr(unsafe.Pointer(pEntity))))
}

//export st_despawn
//go:nosplit
func st_despawn(pWriter C.st_writer, pEntity C.st_entity) C.st_status {
	return C.st_status(callDespawn(uint64(pWriter), uint64(pEntity)))
}

//export st_write
//go:nosplit
func st_write(pWriter C.st_writer, pOperation C.uint32_t, pName *C.capi_const_char, pEntities *C.capi_const_st_entity, pEntityCount C.uint32_t, pValues C.capi_data, pSize C.uint32_t) C.st_status {
	return C.st_status(callWrite(uint64(pWriter), uint32(pOperation), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pEntities)), uint32(pEntityCount), uintptr(unsafe.Pointer(pValues)), uint32(pSize)))
}

//export st_write_json
//go:nosplit
func st_write_json(pWriter C.st_writer, pOperation C.uint32_t, pName *C.capi_const_char, pEntity C.st_entity, pJSON *C.capi_const_char) C.st_status {
	return C.st_status(callWriteJSON(uint64(pWriter), uint32(pOperation), uintptr(unsafe.Pointer(pName)), uint64(pEntity), uintptr(unsafe.Pointer(pJSON))))
}

//export st_require_alive
//go:nosplit
func st_require_alive(pWriter C.st_writer, pEntity C.st_entity) C.st_status {
	return C.st_status(callRequireAlive(uint64(pWriter), uint64(pEntity)))
}

//export st_start
//go:nosplit
func st_start(pWriter C.st_writer, pKind *C.capi_const_char, pOwner C.st_entity, pTiming *C.capi_const_st_timing, pFields C.capi_data, pSize C.uint32_t, pID *C.uint64_t) C.st_status {
	return C.st_status(callStart(uint64(pWriter), uintptr(unsafe.Pointer(pKind)), uint64(pOwner), uintptr(unsafe.Pointer(pTiming)), uintptr(unsafe.Pointer(pFields)), uint32(pSize), uintptr(unsafe.Pointer(pID))))
}

//export st_start_json
//go:nosplit
func st_start_json(pWriter C.st_writer, pKind *C.capi_const_char, pOwner C.st_entity, pTiming *C.capi_const_st_timing, pJSON *C.capi_const_char, pID *C.uint64_t) C.st_status {
	return C.st_status(callStartJSON(uint64(pWriter), uintptr(unsafe.Pointer(pKind)), uint64(pOwner), uintptr(unsafe.Pointer(pTiming)), uintptr(unsafe.Pointer(pJSON)), uintptr(unsafe.Pointer(pID))))
}

//export st_cancel
//go:nosplit
func st_cancel(pWriter C.st_writer, pTicklite C.uint64_t) C.st_status {
	return C.st_status(callCancel(uint64(pWriter), uint64(pTicklite)))
}

//export st_emit
//go:nosplit
func st_emit(pWriter C.st_writer, pCue *C.capi_const_char, pSubject C.st_entity, pValue C.capi_data, pSize C.uint32_t) C.st_status {
	return C.st_status(callEmit(uint64(pWriter), uintptr(unsafe.Pointer(pCue)), uint64(pSubject), uintptr(unsafe.Pointer(pValue)), uint32(pSize)))
}

//export st_hurt
//go:nosplit
func st_hurt(pWriter C.st_writer, pTarget C.st_entity, pSource C.st_entity, pAmount C.st_fixed) C.st_status {
	return C.st_status(callHurt(uint64(pWriter), uint64(pTarget), uint64(pSource), int64(pAmount)))
}

//export st_pierce
//go:nosplit
func st_pierce(pWriter C.st_writer, pTarget C.st_entity, pSource C.st_entity, pAmount C.st_fixed) C.st_status {
	return C.st_status(callPierce(uint64(pWriter), uint64(pTarget), uint64(pSource), int64(pAmount)))
}

//export st_fire
//go:nosplit
func st_fire(pWriter C.st_writer, pEntity C.st_entity) C.st_status {
	return C.st_status(callFire(uint64(pWriter), uint64(pEntity)))
}

//export st_reload
//go:nosplit
func st_reload(pWriter C.st_writer, pEntity C.st_entity) C.st_status {
	return C.st_status(callReload(uint64(pWriter), uint64(pEntity)))
}

//export st_launch
//go:nosplit
func st_launch(pWriter C.st_writer, pBody *C.capi_const_st_body, pTiming *C.capi_const_st_timing, pJSON *C.capi_const_char, pEntity *C.st_entity) C.st_status {
	return C.st_status(callLaunch(uint64(pWriter), uintptr(unsafe.Pointer(pBody)), uintptr(unsafe.Pointer(pTiming)), uintptr(unsafe.Pointer(pJSON)), uintptr(unsafe.Pointer(pEntity))))
}

//export st_add_mover
//go:nosplit
func st_add_mover(pWriter C.st_writer, pEntity C.st_entity, pJSON *C.capi_const_char) C.st_status {
	return C.st_status(callAddMover(uint64(pWriter), uint64(pEntity), uintptr(unsafe.Pointer(pJSON))))
}

//export st_add_body
//go:nosplit
func st_add_body(pWriter C.st_writer, pEntity C.st_entity, pBody *C.capi_const_st_body, pShapes *C.capi_const_st_shape, pShapeCount C.uint32_t) C.st_status {
	return C.st_status(callAddBody(uint64(pWriter), uint64(pEntity), uintptr(unsafe.Pointer(pBody)), uintptr(unsafe.Pointer(pShapes)), uint32(pShapeCount)))
}

//export st_remove_body
//go:nosplit
func st_remove_body(pWriter C.st_writer, pEntity C.st_entity) C.st_status {
	return C.st_status(callRemoveBody(uint64(pWriter), uint64(pEntity)))
}

//export st_add_shape
//go:nosplit
func st_add_shape(pWriter C.st_writer, pEntity C.st_entity, pShape *C.capi_const_st_shape) C.st_status {
	return C.st_status(callAddShape(uint64(pWriter), uint64(pEntity), uintptr(unsafe.Pointer(pShape))))
}

//export st_remove_shape
//go:nosplit
func st_remove_shape(pWriter C.st_writer, pEntity C.st_entity, pNumber C.uint32_t) C.st_status {
	return C.st_status(callRemoveShape(uint64(pWriter), uint64(pEntity), uint32(pNumber)))
}

//export st_add_joint
//go:nosplit
func st_add_joint(pWriter C.st_writer, pEntity C.st_entity, pJoint *C.capi_const_st_joint) C.st_status {
	return C.st_status(callAddJoint(uint64(pWriter), uint64(pEntity), uintptr(unsafe.Pointer(pJoint))))
}

//export st_remove_joint
//go:nosplit
func st_remove_joint(pWriter C.st_writer, pEntity C.st_entity) C.st_status {
	return C.st_status(callRemoveJoint(uint64(pWriter), uint64(pEntity)))
}

//export st_push
//go:nosplit
func st_push(pWriter C.st_writer, pInputs *C.capi_const_st_physics_input, pInputCount C.uint32_t) C.st_status {
	return C.st_status(callPush(uint64(pWriter), uintptr(unsafe.Pointer(pInputs)), uint32(pInputCount)))
}

//export st_window_poll
//go:nosplit
func st_window_poll(pWorld C.st_world, pSystem *C.capi_const_char, pWaitMs C.uint32_t, pWindow *C.st_window, pInfo *C.st_window_info) C.st_status {
	return C.st_status(callWindowPoll(uint64(pWorld), uintptr(unsafe.Pointer(pSystem)), uint32(pWaitMs), uintptr(unsafe.Pointer(pWindow)), uintptr(unsafe.Pointer(pInfo))))
}

//export st_window_report
//go:nosplit
func st_window_report(pWindow C.st_window, pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callWindowReport(uint64(pWindow), uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_window_random
//go:nosplit
func st_window_random(pWindow C.st_window, pSource C.st_entity, pRandom *C.st_random) C.st_status {
	return C.st_status(callWindowRandom(uint64(pWindow), uint64(pSource), uintptr(unsafe.Pointer(pRandom))))
}

//export st_window_recall
//go:nosplit
func st_window_recall(pWindow C.st_window, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callWindowRecall(uint64(pWindow), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_window_remember
//go:nosplit
func st_window_remember(pWindow C.st_window, pData C.capi_data, pSize C.uint32_t) C.st_status {
	return C.st_status(callWindowRemember(uint64(pWindow), uintptr(unsafe.Pointer(pData)), uint32(pSize)))
}

//export st_batch_open
//go:nosplit
func st_batch_open(pWindow C.st_window, pSource C.st_entity, pBatch *C.st_writer) C.st_status {
	return C.st_status(callBatchOpen(uint64(pWindow), uint64(pSource), uintptr(unsafe.Pointer(pBatch))))
}

//export st_batch_close
//go:nosplit
func st_batch_close(pBatch C.st_writer) C.st_status {
	return C.st_status(callBatchClose(uint64(pBatch)))
}

//export st_window_submit
//go:nosplit
func st_window_submit(pWindow C.st_window, pFailure *C.capi_const_char) C.st_status {
	return C.st_status(callWindowSubmit(uint64(pWindow), uintptr(unsafe.Pointer(pFailure))))
}

//export st_stage_create
//go:nosplit
func st_stage_create(pWorld C.st_world, pStage *C.st_stage) C.st_status {
	return C.st_status(callStageCreate(uint64(pWorld), uintptr(unsafe.Pointer(pStage))))
}

//export st_stage_destroy
//go:nosplit
func st_stage_destroy(pStage C.st_stage) C.st_status {
	return C.st_status(callStageDestroy(uint64(pStage)))
}

//export st_stage_frame
//go:nosplit
func st_stage_frame(pStage C.st_stage, pNowNs C.int64_t, pFrame *C.st_frame) C.st_status {
	return C.st_status(callStageFrame(uint64(pStage), int64(pNowNs), uintptr(unsafe.Pointer(pFrame))))
}

//export st_stage_cut
//go:nosplit
func st_stage_cut(pStage C.st_stage) C.st_status {
	return C.st_status(callStageCut(uint64(pStage)))
}

//export st_stage_transforms
//go:nosplit
func st_stage_transforms(pStage C.st_stage, pTransforms *C.st_transform, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callStageTransforms(uint64(pStage), uintptr(unsafe.Pointer(pTransforms)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_stage_contacts
//go:nosplit
func st_stage_contacts(pStage C.st_stage, pContacts *C.st_contact, pCapacity C.uint32_t, pCount *C.uint32_t) C.st_status {
	return C.st_status(callStageContacts(uint64(pStage), uintptr(unsafe.Pointer(pContacts)), uint32(pCapacity), uintptr(unsafe.Pointer(pCount))))
}

//export st_stage_watch
//go:nosplit
func st_stage_watch(pStage C.st_stage, pName *C.capi_const_char) C.st_status {
	return C.st_status(callStageWatch(uint64(pStage), uintptr(unsafe.Pointer(pName))))
}

//export st_stage_event
//go:nosplit
func st_stage_event(pStage C.st_stage, pEvent *C.st_event, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callStageEvent(uint64(pStage), uintptr(unsafe.Pointer(pEvent)), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_session_join
//go:nosplit
func st_session_join(pGame C.st_game, pUrl *C.capi_const_char, pName *C.capi_const_char, pToken *C.capi_const_char, pRoom *C.capi_const_st_room, pSession *C.st_session) C.st_status {
	return C.st_status(callSessionJoin(uint64(pGame), uintptr(unsafe.Pointer(pUrl)), uintptr(unsafe.Pointer(pName)), uintptr(unsafe.Pointer(pToken)), uintptr(unsafe.Pointer(pRoom)), uintptr(unsafe.Pointer(pSession))))
}

//export st_session_destroy
//go:nosplit
func st_session_destroy(pSession C.st_session) C.st_status {
	return C.st_status(callSessionDestroy(uint64(pSession)))
}

//export st_session_advance
//go:nosplit
func st_session_advance(pSession C.st_session, pElapsedNs C.int64_t) C.st_status {
	return C.st_status(callSessionAdvance(uint64(pSession), int64(pElapsedNs)))
}

//export st_session_receive
//go:nosplit
func st_session_receive(pSession C.st_session, pPacket C.capi_data, pSize C.uint32_t) C.st_status {
	return C.st_status(callSessionReceive(uint64(pSession), uintptr(unsafe.Pointer(pPacket)), uint32(pSize)))
}

//export st_session_packet
//go:nosplit
func st_session_packet(pSession C.st_session, pBuffer unsafe.Pointer, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callSessionPacket(uint64(pSession), uintptr(pBuffer), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_session_status
//go:nosplit
func st_session_status(pSession C.st_session, pInfo *C.st_session_info) C.st_status {
	return C.st_status(callSessionStatus(uint64(pSession), uintptr(unsafe.Pointer(pInfo))))
}

//export st_session_event
//go:nosplit
func st_session_event(pSession C.st_session, pBuffer *C.char, pCapacity C.uint32_t, pSize *C.uint32_t) C.st_status {
	return C.st_status(callSessionEvent(uint64(pSession), uintptr(unsafe.Pointer(pBuffer)), uint32(pCapacity), uintptr(unsafe.Pointer(pSize))))
}

//export st_session_act
//go:nosplit
func st_session_act(pSession C.st_session, pAction C.uint32_t, pValue C.uint32_t) C.st_status {
	return C.st_status(callSessionAct(uint64(pSession), uint32(pAction), uint32(pValue)))
}

//go:uintptrescapes
func crossTickliteFn(fn uintptr, pUser uintptr, pMethod uint32, pAccess uint64, pInstances uintptr, pStates uintptr, pCount uint32) int32 {
	return int32(C.capi_st_ticklite_fn(C.uintptr_t(fn), C.uintptr_t(pUser), C.uint32_t(pMethod), C.uint64_t(pAccess), C.uintptr_t(pInstances), C.uintptr_t(pStates), C.uint32_t(pCount)))
}

//go:uintptrescapes
func crossHandlerFn(fn uintptr, pUser uintptr, pWriter uint64, pEvent uintptr) int32 {
	return int32(C.capi_st_handler_fn(C.uintptr_t(fn), C.uintptr_t(pUser), C.st_writer(pWriter), C.uintptr_t(pEvent)))
}

//go:uintptrescapes
func crossSetupFn(fn uintptr, pUser uintptr, pWriter uint64) int32 {
	return int32(C.capi_st_setup_fn(C.uintptr_t(fn), C.uintptr_t(pUser), C.st_writer(pWriter)))
}

// These compile only if C and Go lay the structs out as the bindings expect.
var (
	_ = [...][16]struct{}{[unsafe.Sizeof(C.st_vec{})]struct{}{}, [unsafe.Sizeof(fixed.Vec{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_vec{}.x)]struct{}{}, [unsafe.Offsetof(fixed.Vec{}.X)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_vec{}.y)]struct{}{}, [unsafe.Offsetof(fixed.Vec{}.Y)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Sizeof(C.st_random{})]struct{}{}, [unsafe.Sizeof(abi.Random{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_random{}.state)]struct{}{}, [unsafe.Offsetof(abi.Random{}.State)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Sizeof(C.st_timing{})]struct{}{}, [unsafe.Sizeof(abi.Timing{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_timing{}.every)]struct{}{}, [unsafe.Offsetof(abi.Timing{}.Every)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_timing{}.offset)]struct{}{}, [unsafe.Offsetof(abi.Timing{}.Offset)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_timing{}.lifetime)]struct{}{}, [unsafe.Offsetof(abi.Timing{}.Lifetime)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Sizeof(C.st_instance{})]struct{}{}, [unsafe.Sizeof(abi.Instance{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_instance{}.id)]struct{}{}, [unsafe.Offsetof(abi.Instance{}.ID)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_instance{}.owner)]struct{}{}, [unsafe.Offsetof(abi.Instance{}.Owner)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_instance{}.random)]struct{}{}, [unsafe.Offsetof(abi.Instance{}.Random)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_instance{}.end)]struct{}{}, [unsafe.Offsetof(abi.Instance{}.End)]struct{}{}}
	_ = [...][28]struct{}{[unsafe.Offsetof(C.st_instance{}.ending)]struct{}{}, [unsafe.Offsetof(abi.Instance{}.Ending)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Sizeof(C.st_ticklite_def{})]struct{}{}, [unsafe.Sizeof(abi.TickliteDef{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_ticklite_def{}.timing)]struct{}{}, [unsafe.Offsetof(abi.TickliteDef{}.Timing)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_ticklite_def{}.phase)]struct{}{}, [unsafe.Offsetof(abi.TickliteDef{}.Phase)]struct{}{}}
	_ = [...][28]struct{}{[unsafe.Offsetof(C.st_ticklite_def{}.methods)]struct{}{}, [unsafe.Offsetof(abi.TickliteDef{}.Methods)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Sizeof(C.st_stock_event{})]struct{}{}, [unsafe.Sizeof(abi.StockEvent{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_stock_event{}.subject)]struct{}{}, [unsafe.Offsetof(abi.StockEvent{}.Subject)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_stock_event{}.source)]struct{}{}, [unsafe.Offsetof(abi.StockEvent{}.Source)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_stock_event{}.target)]struct{}{}, [unsafe.Offsetof(abi.StockEvent{}.Target)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_stock_event{}.amount)]struct{}{}, [unsafe.Offsetof(abi.StockEvent{}.Amount)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_stock_event{}.point)]struct{}{}, [unsafe.Offsetof(abi.StockEvent{}.Point)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Offsetof(C.st_stock_event{}.normal)]struct{}{}, [unsafe.Offsetof(abi.StockEvent{}.Normal)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Sizeof(C.st_system_def{})]struct{}{}, [unsafe.Sizeof(abi.SystemDef{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_system_def{}.width)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.Width)]struct{}{}}
	_ = [...][4]struct{}{[unsafe.Offsetof(C.st_system_def{}.lag)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.Lag)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_system_def{}.offset)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.Offset)]struct{}{}}
	_ = [...][12]struct{}{[unsafe.Offsetof(C.st_system_def{}.mode)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.Mode)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_system_def{}.late)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.Late)]struct{}{}}
	_ = [...][20]struct{}{[unsafe.Offsetof(C.st_system_def{}.max_age)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.MaxAge)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_system_def{}.timeout_ms)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.TimeoutMs)]struct{}{}}
	_ = [...][28]struct{}{[unsafe.Offsetof(C.st_system_def{}.own_thread)]struct{}{}, [unsafe.Offsetof(abi.SystemDef{}.OwnThread)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Sizeof(C.st_rules{})]struct{}{}, [unsafe.Sizeof(abi.Rules{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_rules{}.seed)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.Seed)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_rules{}.gravity)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.Gravity)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_rules{}.rate)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.Rate)]struct{}{}}
	_ = [...][28]struct{}{[unsafe.Offsetof(C.st_rules{}.solver)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.Solver)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_rules{}.physics_lookback)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.PhysicsLookback)]struct{}{}}
	_ = [...][36]struct{}{[unsafe.Offsetof(C.st_rules{}.input_lookback)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.InputLookback)]struct{}{}}
	_ = [...][40]struct{}{[unsafe.Offsetof(C.st_rules{}.no_sleep)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.NoSleep)]struct{}{}}
	_ = [...][44]struct{}{[unsafe.Offsetof(C.st_rules{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.Rules{}.Reserved)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Sizeof(C.st_options{})]struct{}{}, [unsafe.Sizeof(abi.Options{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_options{}.workers)]struct{}{}, [unsafe.Offsetof(abi.Options{}.Workers)]struct{}{}}
	_ = [...][4]struct{}{[unsafe.Offsetof(C.st_options{}.history)]struct{}{}, [unsafe.Offsetof(abi.Options{}.History)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_options{}.callbacks_on_caller)]struct{}{}, [unsafe.Offsetof(abi.Options{}.CallbacksOnCaller)]struct{}{}}
	_ = [...][12]struct{}{[unsafe.Offsetof(C.st_options{}.jitter_us)]struct{}{}, [unsafe.Offsetof(abi.Options{}.JitterUs)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_options{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.Options{}.Reserved)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Sizeof(C.st_progress{})]struct{}{}, [unsafe.Sizeof(abi.Progress{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_progress{}.tick)]struct{}{}, [unsafe.Offsetof(abi.Progress{}.Tick)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_progress{}.hash)]struct{}{}, [unsafe.Offsetof(abi.Progress{}.Hash)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_progress{}.windows)]struct{}{}, [unsafe.Offsetof(abi.Progress{}.Windows)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_progress{}.requests)]struct{}{}, [unsafe.Offsetof(abi.Progress{}.Requests)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_progress{}.stalls)]struct{}{}, [unsafe.Offsetof(abi.Progress{}.Stalls)]struct{}{}}
	_ = [...][40]struct{}{[unsafe.Offsetof(C.st_progress{}.rate)]struct{}{}, [unsafe.Offsetof(abi.Progress{}.Rate)]struct{}{}}
	_ = [...][44]struct{}{[unsafe.Offsetof(C.st_progress{}.running)]struct{}{}, [unsafe.Offsetof(abi.Progress{}.Running)]struct{}{}}
	_ = [...][80]struct{}{[unsafe.Sizeof(C.st_held{})]struct{}{}, [unsafe.Sizeof(abi.Held{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_held{}.buttons)]struct{}{}, [unsafe.Offsetof(abi.Held{}.Buttons)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_held{}.sticks)]struct{}{}, [unsafe.Offsetof(abi.Held{}.Sticks)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Offsetof(C.st_held{}.absent)]struct{}{}, [unsafe.Offsetof(abi.Held{}.Absent)]struct{}{}}
	_ = [...][76]struct{}{[unsafe.Offsetof(C.st_held{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.Held{}.Reserved)]struct{}{}}
	_ = [...][96]struct{}{[unsafe.Sizeof(C.st_body{})]struct{}{}, [unsafe.Sizeof(abi.Body{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_body{}.entity)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Entity)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_body{}.position)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Position)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_body{}.velocity)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Velocity)]struct{}{}}
	_ = [...][40]struct{}{[unsafe.Offsetof(C.st_body{}.angle)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Angle)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Offsetof(C.st_body{}.spin)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Spin)]struct{}{}}
	_ = [...][56]struct{}{[unsafe.Offsetof(C.st_body{}.damping)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Damping)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Offsetof(C.st_body{}.angular_damping)]struct{}{}, [unsafe.Offsetof(abi.Body{}.AngularDamping)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Offsetof(C.st_body{}.gravity_scale)]struct{}{}, [unsafe.Offsetof(abi.Body{}.GravityScale)]struct{}{}}
	_ = [...][80]struct{}{[unsafe.Offsetof(C.st_body{}.mass)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Mass)]struct{}{}}
	_ = [...][88]struct{}{[unsafe.Offsetof(C.st_body{}._type)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Type)]struct{}{}}
	_ = [...][92]struct{}{[unsafe.Offsetof(C.st_body{}.flags)]struct{}{}, [unsafe.Offsetof(abi.Body{}.Flags)]struct{}{}}
	_ = [...][184]struct{}{[unsafe.Sizeof(C.st_shape{})]struct{}{}, [unsafe.Sizeof(abi.Shape{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_shape{}.points)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Points)]struct{}{}}
	_ = [...][128]struct{}{[unsafe.Offsetof(C.st_shape{}.radius)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Radius)]struct{}{}}
	_ = [...][136]struct{}{[unsafe.Offsetof(C.st_shape{}.density)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Density)]struct{}{}}
	_ = [...][144]struct{}{[unsafe.Offsetof(C.st_shape{}.friction)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Friction)]struct{}{}}
	_ = [...][152]struct{}{[unsafe.Offsetof(C.st_shape{}.restitution)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Restitution)]struct{}{}}
	_ = [...][160]struct{}{[unsafe.Offsetof(C.st_shape{}.kind)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Kind)]struct{}{}}
	_ = [...][164]struct{}{[unsafe.Offsetof(C.st_shape{}.point_count)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.PointCount)]struct{}{}}
	_ = [...][168]struct{}{[unsafe.Offsetof(C.st_shape{}.layers)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Layers)]struct{}{}}
	_ = [...][172]struct{}{[unsafe.Offsetof(C.st_shape{}.mask)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Mask)]struct{}{}}
	_ = [...][176]struct{}{[unsafe.Offsetof(C.st_shape{}.sensor)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Sensor)]struct{}{}}
	_ = [...][180]struct{}{[unsafe.Offsetof(C.st_shape{}.number)]struct{}{}, [unsafe.Offsetof(abi.Shape{}.Number)]struct{}{}}
	_ = [...][136]struct{}{[unsafe.Sizeof(C.st_joint{})]struct{}{}, [unsafe.Sizeof(abi.Joint{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_joint{}.a)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.A)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_joint{}.b)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.B)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_joint{}.anchor_a)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.AnchorA)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_joint{}.anchor_b)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.AnchorB)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Offsetof(C.st_joint{}.axis)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Axis)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Offsetof(C.st_joint{}.length)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Length)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Offsetof(C.st_joint{}.hertz)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Hertz)]struct{}{}}
	_ = [...][80]struct{}{[unsafe.Offsetof(C.st_joint{}.damping_ratio)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.DampingRatio)]struct{}{}}
	_ = [...][88]struct{}{[unsafe.Offsetof(C.st_joint{}.lower)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Lower)]struct{}{}}
	_ = [...][96]struct{}{[unsafe.Offsetof(C.st_joint{}.upper)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Upper)]struct{}{}}
	_ = [...][104]struct{}{[unsafe.Offsetof(C.st_joint{}.motor_speed)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.MotorSpeed)]struct{}{}}
	_ = [...][112]struct{}{[unsafe.Offsetof(C.st_joint{}.max_torque)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.MaxTorque)]struct{}{}}
	_ = [...][120]struct{}{[unsafe.Offsetof(C.st_joint{}.kind)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Kind)]struct{}{}}
	_ = [...][124]struct{}{[unsafe.Offsetof(C.st_joint{}.limited)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Limited)]struct{}{}}
	_ = [...][128]struct{}{[unsafe.Offsetof(C.st_joint{}.collide)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Collide)]struct{}{}}
	_ = [...][132]struct{}{[unsafe.Offsetof(C.st_joint{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.Joint{}.Reserved)]struct{}{}}
	_ = [...][80]struct{}{[unsafe.Sizeof(C.st_query{})]struct{}{}, [unsafe.Sizeof(abi.Query{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_query{}.from)]struct{}{}, [unsafe.Offsetof(abi.Query{}.From)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_query{}.to)]struct{}{}, [unsafe.Offsetof(abi.Query{}.To)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_query{}.radius)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Radius)]struct{}{}}
	_ = [...][40]struct{}{[unsafe.Offsetof(C.st_query{}.angle)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Angle)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Offsetof(C.st_query{}.ignore)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Ignore)]struct{}{}}
	_ = [...][56]struct{}{[unsafe.Offsetof(C.st_query{}.kind)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Kind)]struct{}{}}
	_ = [...][60]struct{}{[unsafe.Offsetof(C.st_query{}.shape)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Shape)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Offsetof(C.st_query{}.layers)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Layers)]struct{}{}}
	_ = [...][68]struct{}{[unsafe.Offsetof(C.st_query{}.flags)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Flags)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Offsetof(C.st_query{}.most)]struct{}{}, [unsafe.Offsetof(abi.Query{}.Most)]struct{}{}}
	_ = [...][76]struct{}{[unsafe.Offsetof(C.st_query{}.ticks_ago)]struct{}{}, [unsafe.Offsetof(abi.Query{}.TicksAgo)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Sizeof(C.st_hit{})]struct{}{}, [unsafe.Sizeof(abi.Hit{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_hit{}.body)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Body)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_hit{}.point)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Point)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_hit{}.normal)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Normal)]struct{}{}}
	_ = [...][40]struct{}{[unsafe.Offsetof(C.st_hit{}.fraction)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Fraction)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Offsetof(C.st_hit{}.distance)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Distance)]struct{}{}}
	_ = [...][56]struct{}{[unsafe.Offsetof(C.st_hit{}.query)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Query)]struct{}{}}
	_ = [...][60]struct{}{[unsafe.Offsetof(C.st_hit{}.shape)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Shape)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Offsetof(C.st_hit{}.inside)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Inside)]struct{}{}}
	_ = [...][68]struct{}{[unsafe.Offsetof(C.st_hit{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.Hit{}.Reserved)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Sizeof(C.st_contact{})]struct{}{}, [unsafe.Sizeof(abi.Contact{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_contact{}.a)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.A)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_contact{}.b)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.B)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_contact{}.point)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.Point)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_contact{}.normal)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.Normal)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Offsetof(C.st_contact{}.impulse)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.Impulse)]struct{}{}}
	_ = [...][56]struct{}{[unsafe.Offsetof(C.st_contact{}.kind)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.Kind)]struct{}{}}
	_ = [...][60]struct{}{[unsafe.Offsetof(C.st_contact{}.shape_a)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.ShapeA)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Offsetof(C.st_contact{}.shape_b)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.ShapeB)]struct{}{}}
	_ = [...][68]struct{}{[unsafe.Offsetof(C.st_contact{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.Contact{}.Reserved)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Sizeof(C.st_physics_input{})]struct{}{}, [unsafe.Sizeof(abi.PhysicsInput{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_physics_input{}.entity)]struct{}{}, [unsafe.Offsetof(abi.PhysicsInput{}.Entity)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_physics_input{}.value)]struct{}{}, [unsafe.Offsetof(abi.PhysicsInput{}.Value)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_physics_input{}.point)]struct{}{}, [unsafe.Offsetof(abi.PhysicsInput{}.Point)]struct{}{}}
	_ = [...][40]struct{}{[unsafe.Offsetof(C.st_physics_input{}.kind)]struct{}{}, [unsafe.Offsetof(abi.PhysicsInput{}.Kind)]struct{}{}}
	_ = [...][44]struct{}{[unsafe.Offsetof(C.st_physics_input{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.PhysicsInput{}.Reserved)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Sizeof(C.st_window_info{})]struct{}{}, [unsafe.Sizeof(abi.WindowInfo{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_window_info{}.tick)]struct{}{}, [unsafe.Offsetof(abi.WindowInfo{}.Tick)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_window_info{}.due)]struct{}{}, [unsafe.Offsetof(abi.WindowInfo{}.Due)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_window_info{}.last_start)]struct{}{}, [unsafe.Offsetof(abi.WindowInfo{}.LastStart)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_window_info{}.last_fate)]struct{}{}, [unsafe.Offsetof(abi.WindowInfo{}.LastFate)]struct{}{}}
	_ = [...][28]struct{}{[unsafe.Offsetof(C.st_window_info{}.broken)]struct{}{}, [unsafe.Offsetof(abi.WindowInfo{}.Broken)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Sizeof(C.st_frame{})]struct{}{}, [unsafe.Sizeof(abi.Frame{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_frame{}.time)]struct{}{}, [unsafe.Offsetof(abi.Frame{}.Time)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_frame{}.tick)]struct{}{}, [unsafe.Offsetof(abi.Frame{}.Tick)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_frame{}.view)]struct{}{}, [unsafe.Offsetof(abi.Frame{}.View)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_frame{}.cut)]struct{}{}, [unsafe.Offsetof(abi.Frame{}.Cut)]struct{}{}}
	_ = [...][28]struct{}{[unsafe.Offsetof(C.st_frame{}.lost)]struct{}{}, [unsafe.Offsetof(abi.Frame{}.Lost)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Sizeof(C.st_transform{})]struct{}{}, [unsafe.Sizeof(abi.Transform{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_transform{}.entity)]struct{}{}, [unsafe.Offsetof(abi.Transform{}.Entity)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_transform{}.x)]struct{}{}, [unsafe.Offsetof(abi.Transform{}.X)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_transform{}.y)]struct{}{}, [unsafe.Offsetof(abi.Transform{}.Y)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_transform{}.angle)]struct{}{}, [unsafe.Offsetof(abi.Transform{}.Angle)]struct{}{}}
	_ = [...][168]struct{}{[unsafe.Sizeof(C.st_event{})]struct{}{}, [unsafe.Sizeof(abi.Event{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_event{}.tick)]struct{}{}, [unsafe.Offsetof(abi.Event{}.Tick)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_event{}.entity)]struct{}{}, [unsafe.Offsetof(abi.Event{}.Entity)]struct{}{}}
	_ = [...][16]struct{}{[unsafe.Offsetof(C.st_event{}.cue)]struct{}{}, [unsafe.Offsetof(abi.Event{}.Cue)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Offsetof(C.st_event{}.kind)]struct{}{}, [unsafe.Offsetof(abi.Event{}.Kind)]struct{}{}}
	_ = [...][28]struct{}{[unsafe.Offsetof(C.st_event{}.moot)]struct{}{}, [unsafe.Offsetof(abi.Event{}.Moot)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_event{}.name)]struct{}{}, [unsafe.Offsetof(abi.Event{}.Name)]struct{}{}}
	_ = [...][24]struct{}{[unsafe.Sizeof(C.st_ticket{})]struct{}{}, [unsafe.Sizeof(abi.Ticket{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_ticket{}.seat)]struct{}{}, [unsafe.Offsetof(abi.Ticket{}.Seat)]struct{}{}}
	_ = [...][4]struct{}{[unsafe.Offsetof(C.st_ticket{}.reserved)]struct{}{}, [unsafe.Offsetof(abi.Ticket{}.Reserved)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_ticket{}.secret)]struct{}{}, [unsafe.Offsetof(abi.Ticket{}.Secret)]struct{}{}}
	_ = [...][88]struct{}{[unsafe.Sizeof(C.st_room{})]struct{}{}, [unsafe.Sizeof(abi.Room{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_room{}.options)]struct{}{}, [unsafe.Offsetof(abi.Room{}.Options)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_room{}.ticket)]struct{}{}, [unsafe.Offsetof(abi.Room{}.Ticket)]struct{}{}}
	_ = [...][56]struct{}{[unsafe.Offsetof(C.st_room{}.last_tick)]struct{}{}, [unsafe.Offsetof(abi.Room{}.LastTick)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Offsetof(C.st_room{}.players)]struct{}{}, [unsafe.Offsetof(abi.Room{}.Players)]struct{}{}}
	_ = [...][68]struct{}{[unsafe.Offsetof(C.st_room{}.seats)]struct{}{}, [unsafe.Offsetof(abi.Room{}.Seats)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Offsetof(C.st_room{}.delay)]struct{}{}, [unsafe.Offsetof(abi.Room{}.Delay)]struct{}{}}
	_ = [...][76]struct{}{[unsafe.Offsetof(C.st_room{}.depth)]struct{}{}, [unsafe.Offsetof(abi.Room{}.Depth)]struct{}{}}
	_ = [...][80]struct{}{[unsafe.Offsetof(C.st_room{}.flags)]struct{}{}, [unsafe.Offsetof(abi.Room{}.Flags)]struct{}{}}
	_ = [...][84]struct{}{[unsafe.Offsetof(C.st_room{}.timeout_ms)]struct{}{}, [unsafe.Offsetof(abi.Room{}.TimeoutMs)]struct{}{}}
	_ = [...][104]struct{}{[unsafe.Sizeof(C.st_session_info{})]struct{}{}, [unsafe.Sizeof(abi.SessionInfo{})]struct{}{}}
	_ = [...][0]struct{}{[unsafe.Offsetof(C.st_session_info{}.world)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.World)]struct{}{}}
	_ = [...][8]struct{}{[unsafe.Offsetof(C.st_session_info{}.ticket)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Ticket)]struct{}{}}
	_ = [...][32]struct{}{[unsafe.Offsetof(C.st_session_info{}.tick)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Tick)]struct{}{}}
	_ = [...][40]struct{}{[unsafe.Offsetof(C.st_session_info{}.confirmed)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Confirmed)]struct{}{}}
	_ = [...][48]struct{}{[unsafe.Offsetof(C.st_session_info{}.agreed)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Agreed)]struct{}{}}
	_ = [...][56]struct{}{[unsafe.Offsetof(C.st_session_info{}.hash)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Hash)]struct{}{}}
	_ = [...][64]struct{}{[unsafe.Offsetof(C.st_session_info{}.round_trip_ns)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.RoundTripNs)]struct{}{}}
	_ = [...][72]struct{}{[unsafe.Offsetof(C.st_session_info{}.rollbacks)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Rollbacks)]struct{}{}}
	_ = [...][80]struct{}{[unsafe.Offsetof(C.st_session_info{}.stalls)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Stalls)]struct{}{}}
	_ = [...][88]struct{}{[unsafe.Offsetof(C.st_session_info{}.phase)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Phase)]struct{}{}}
	_ = [...][92]struct{}{[unsafe.Offsetof(C.st_session_info{}.seat)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Seat)]struct{}{}}
	_ = [...][96]struct{}{[unsafe.Offsetof(C.st_session_info{}.delay)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Delay)]struct{}{}}
	_ = [...][100]struct{}{[unsafe.Offsetof(C.st_session_info{}.paused)]struct{}{}, [unsafe.Offsetof(abi.SessionInfo{}.Paused)]struct{}{}}
)
