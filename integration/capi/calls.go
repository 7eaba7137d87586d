// Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT.

//go:build cgo || wasip1

package capi

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/abi"
)

func tickliteFn(fn, user uintptr) abi.TickliteFn {
	return func(method uint32, access uint64, instances []abi.Instance, states []byte) int32 {
		callbacks.Add(1)
		defer callbacks.Add(-1)
		return crossTickliteFn(fn, user, method, access, uintptr(unsafe.Pointer(unsafe.SliceData(instances))), uintptr(unsafe.Pointer(unsafe.SliceData(states))), uint32(len(instances)))
	}
}

func handlerFn(fn, user uintptr) abi.HandlerFn {
	return func(writer abi.Writer, event *abi.StockEvent) int32 {
		callbacks.Add(1)
		defer callbacks.Add(-1)
		return crossHandlerFn(fn, user, uint64(writer), uintptr(unsafe.Pointer(event)))
	}
}

func setupFn(fn, user uintptr) abi.SetupFn {
	return func(writer abi.Writer) int32 {
		callbacks.Add(1)
		defer callbacks.Add(-1)
		return crossSetupFn(fn, user, uint64(writer))
	}
}

func callShutdown() (result int32) {
	const name = "st_shutdown"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.Shutdown())
}

func callNextWarning(pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_next_warning"
	defer rescue(name, &result)
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.NextWarning(out[byte](pBuffer, pCapacity, pSize)))
}

func callFixedParse(pText uintptr, pValue uintptr) (result int32) {
	const name = "st_fixed_parse"
	defer rescue(name, &result)
	if pText == 0 {
		return null(name, "text")
	}
	if pValue == 0 {
		return null(name, "value")
	}
	return report(name, abi.FixedParse(text(pText), at[fixed.Q32](pValue)))
}

func callFixedFormat(pValue int64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_fixed_format"
	defer rescue(name, &result)
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.FixedFormat(fixed.Q32(pValue), out[byte](pBuffer, pCapacity, pSize)))
}

func callFixedRatio(pNumerator int64, pDenominator int64) (result int64) {
	defer rescue("st_fixed_ratio", new(int32))
	return int64(abi.FixedRatio(pNumerator, pDenominator))
}

func callFixedFromDouble(pValue float64) (result int64) {
	defer rescue("st_fixed_from_double", new(int32))
	return int64(abi.FixedFromDouble(pValue))
}

func callFixedMul(pA int64, pB int64) (result int64) {
	defer rescue("st_fixed_mul", new(int32))
	return int64(abi.FixedMul(fixed.Q32(pA), fixed.Q32(pB)))
}

func callFixedDiv(pA int64, pB int64) (result int64) {
	defer rescue("st_fixed_div", new(int32))
	return int64(abi.FixedDiv(fixed.Q32(pA), fixed.Q32(pB)))
}

func callFixedSqrt(pA int64) (result int64) {
	defer rescue("st_fixed_sqrt", new(int32))
	return int64(abi.FixedSqrt(fixed.Q32(pA)))
}

func callFixedSin(pRadians int64) (result int64) {
	defer rescue("st_fixed_sin", new(int32))
	return int64(abi.FixedSin(fixed.Q32(pRadians)))
}

func callFixedCos(pRadians int64) (result int64) {
	defer rescue("st_fixed_cos", new(int32))
	return int64(abi.FixedCos(fixed.Q32(pRadians)))
}

func callFixedAtan2(pY int64, pX int64) (result int64) {
	defer rescue("st_fixed_atan2", new(int32))
	return int64(abi.FixedAtan2(fixed.Q32(pY), fixed.Q32(pX)))
}

func callFixedExp(pA int64) (result int64) {
	defer rescue("st_fixed_exp", new(int32))
	return int64(abi.FixedExp(fixed.Q32(pA)))
}

func callFixedLog(pA int64) (result int64) {
	defer rescue("st_fixed_log", new(int32))
	return int64(abi.FixedLog(fixed.Q32(pA)))
}

func callFixedPow(pA int64, pB int64) (result int64) {
	defer rescue("st_fixed_pow", new(int32))
	return int64(abi.FixedPow(fixed.Q32(pA), fixed.Q32(pB)))
}

func callFixedHypot(pX int64, pY int64) (result int64) {
	defer rescue("st_fixed_hypot", new(int32))
	return int64(abi.FixedHypot(fixed.Q32(pX), fixed.Q32(pY)))
}

func callRandomStart(pSeed uint64, pTick int64, pID uint64, pRandom uintptr) (result int32) {
	const name = "st_random_start"
	defer rescue(name, &result)
	if pRandom == 0 {
		return null(name, "random")
	}
	return report(name, abi.RandomStart(pSeed, cadence.Tick(pTick), pID, at[abi.Random](pRandom)))
}

func callRandomBits(pRandom uintptr, pBits uintptr) (result int32) {
	const name = "st_random_bits"
	defer rescue(name, &result)
	if pRandom == 0 {
		return null(name, "random")
	}
	if pBits == 0 {
		return null(name, "bits")
	}
	return report(name, abi.RandomBits(at[abi.Random](pRandom), at[uint64](pBits)))
}

func callRandomBetween(pRandom uintptr, pLow int64, pHigh int64, pValue uintptr) (result int32) {
	const name = "st_random_between"
	defer rescue(name, &result)
	if pRandom == 0 {
		return null(name, "random")
	}
	if pValue == 0 {
		return null(name, "value")
	}
	return report(name, abi.RandomBetween(at[abi.Random](pRandom), pLow, pHigh, at[int64](pValue)))
}

func callGameCreate(pGame uintptr) (result int32) {
	const name = "st_game_create"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pGame == 0 {
		return null(name, "game")
	}
	return report(name, abi.GameCreate(at[abi.Game](pGame)))
}

func callGameDestroy(pGame uint64) (result int32) {
	const name = "st_game_destroy"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.GameDestroy(abi.Game(pGame)))
}

func callDefineAttribute(pGame uint64, pName uintptr, pType uintptr, pLookback uint32) (result int32) {
	const name = "st_define_attribute"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	if pType == 0 {
		return null(name, "type")
	}
	return report(name, abi.DefineAttribute(abi.Game(pGame), text(pName), text(pType), pLookback))
}

func callDefineGlobal(pGame uint64, pName uintptr, pType uintptr, pLookback uint32) (result int32) {
	const name = "st_define_global"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	if pType == 0 {
		return null(name, "type")
	}
	return report(name, abi.DefineGlobal(abi.Game(pGame), text(pName), text(pType), pLookback))
}

func callDefineCommand(pGame uint64, pName uintptr, pType uintptr) (result int32) {
	const name = "st_define_command"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	if pType == 0 {
		return null(name, "type")
	}
	return report(name, abi.DefineCommand(abi.Game(pGame), text(pName), text(pType)))
}

func callDefineCue(pGame uint64, pName uintptr, pType uintptr) (result int32) {
	const name = "st_define_cue"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	if pType == 0 {
		return null(name, "type")
	}
	return report(name, abi.DefineCue(abi.Game(pGame), text(pName), text(pType)))
}

func callDefineTicklite(pGame uint64, pName uintptr, pFields uintptr, pDef uintptr, pRun uintptr, pUser uintptr) (result int32) {
	const name = "st_define_ticklite"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	if pFields == 0 {
		return null(name, "fields")
	}
	if pRun == 0 {
		return null(name, "run")
	}
	return report(name, abi.DefineTicklite(abi.Game(pGame), text(pName), text(pFields), at[abi.TickliteDef](pDef), tickliteFn(pRun, pUser)))
}

func callDefineHandler(pGame uint64, pEvent uintptr, pHandle uintptr, pUser uintptr) (result int32) {
	const name = "st_define_handler"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pEvent == 0 {
		return null(name, "event")
	}
	if pHandle == 0 {
		return null(name, "handle")
	}
	return report(name, abi.DefineHandler(abi.Game(pGame), text(pEvent), handlerFn(pHandle, pUser)))
}

func callDefineSystem(pGame uint64, pName uintptr, pDef uintptr) (result int32) {
	const name = "st_define_system"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	return report(name, abi.DefineSystem(abi.Game(pGame), text(pName), at[abi.SystemDef](pDef)))
}

func callGameRules(pGame uint64, pRules uintptr) (result int32) {
	const name = "st_game_rules"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pRules == 0 {
		return null(name, "rules")
	}
	return report(name, abi.GameRules(abi.Game(pGame), at[abi.Rules](pRules)))
}

func callGameScene(pGame uint64, pName uintptr, pData uintptr, pSize uint32) (result int32) {
	const name = "st_game_scene"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	if pData == 0 && pSize != 0 {
		return null(name, "data")
	}
	return report(name, abi.GameScene(abi.Game(pGame), text(pName), items[byte](pData, pSize)))
}

func callGameSceneFile(pGame uint64, pPath uintptr, pAllowExec uint32) (result int32) {
	const name = "st_game_scene_file"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pPath == 0 {
		return null(name, "path")
	}
	return report(name, abi.GameSceneFile(abi.Game(pGame), text(pPath), pAllowExec))
}

func callGameSetup(pGame uint64, pSetup uintptr, pUser uintptr) (result int32) {
	const name = "st_game_setup"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pSetup == 0 {
		return null(name, "setup")
	}
	return report(name, abi.GameSetup(abi.Game(pGame), setupFn(pSetup, pUser)))
}

func callWorldCreate(pGame uint64, pOptions uintptr, pWorld uintptr) (result int32) {
	const name = "st_world_create"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pWorld == 0 {
		return null(name, "world")
	}
	return report(name, abi.WorldCreate(abi.Game(pGame), at[abi.Options](pOptions), at[abi.World](pWorld)))
}

func callWorldDestroy(pWorld uint64) (result int32) {
	const name = "st_world_destroy"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WorldDestroy(abi.World(pWorld)))
}

func callWorldProgress(pWorld uint64, pProgress uintptr) (result int32) {
	const name = "st_world_progress"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pProgress == 0 {
		return null(name, "progress")
	}
	return report(name, abi.WorldProgress(abi.World(pWorld), at[abi.Progress](pProgress)))
}

func callWorldDescribe(pWorld uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_world_describe"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.WorldDescribe(abi.World(pWorld), out[byte](pBuffer, pCapacity, pSize)))
}

func callWorldHold(pWorld uint64, pPlayer uint32, pHeld uintptr) (result int32) {
	const name = "st_world_hold"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pHeld == 0 {
		return null(name, "held")
	}
	return report(name, abi.WorldHold(abi.World(pWorld), pPlayer, at[abi.Held](pHeld)))
}

func callWorldOrder(pWorld uint64, pPlayer uint32, pCommand uintptr, pValue uintptr, pSize uint32) (result int32) {
	const name = "st_world_order"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pCommand == 0 {
		return null(name, "command")
	}
	if pValue == 0 && pSize != 0 {
		return null(name, "value")
	}
	return report(name, abi.WorldOrder(abi.World(pWorld), pPlayer, text(pCommand), items[byte](pValue, pSize)))
}

func callWorldOrderJSON(pWorld uint64, pPlayer uint32, pCommand uintptr, pJSON uintptr) (result int32) {
	const name = "st_world_order_json"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pCommand == 0 {
		return null(name, "command")
	}
	if pJSON == 0 {
		return null(name, "json")
	}
	return report(name, abi.WorldOrderJSON(abi.World(pWorld), pPlayer, text(pCommand), text(pJSON)))
}

func callWorldStepTo(pWorld uint64, pTick int64) (result int32) {
	const name = "st_world_step_to"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WorldStepTo(abi.World(pWorld), cadence.Tick(pTick)))
}

func callWorldAdvance(pWorld uint64, pElapsedNs int64) (result int32) {
	const name = "st_world_advance"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WorldAdvance(abi.World(pWorld), pElapsedNs))
}

func callWorldStart(pWorld uint64, pLast int64) (result int32) {
	const name = "st_world_start"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WorldStart(abi.World(pWorld), cadence.Tick(pLast)))
}

func callWorldScale(pWorld uint64, pScale int64) (result int32) {
	const name = "st_world_scale"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WorldScale(abi.World(pWorld), fixed.Q32(pScale)))
}

func callWorldStop(pWorld uint64) (result int32) {
	const name = "st_world_stop"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WorldStop(abi.World(pWorld)))
}

func callWorldRollback(pWorld uint64, pTick int64) (result int32) {
	const name = "st_world_rollback"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WorldRollback(abi.World(pWorld), cadence.Tick(pTick)))
}

func callWorldSave(pWorld uint64, pTick int64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_world_save"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.WorldSave(abi.World(pWorld), cadence.Tick(pTick), out[byte](pBuffer, pCapacity, pSize)))
}

func callWorldLoad(pWorld uint64, pData uintptr, pSize uint32) (result int32) {
	const name = "st_world_load"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pData == 0 && pSize != 0 {
		return null(name, "data")
	}
	return report(name, abi.WorldLoad(abi.World(pWorld), items[byte](pData, pSize)))
}

func callRecordStart(pWorld uint64) (result int32) {
	const name = "st_record_start"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.RecordStart(abi.World(pWorld)))
}

func callRecordFinish(pWorld uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_record_finish"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.RecordFinish(abi.World(pWorld), out[byte](pBuffer, pCapacity, pSize)))
}

func callReplayOpen(pGame uint64, pOptions uintptr, pData uintptr, pSize uint32, pWorld uintptr, pLast uintptr) (result int32) {
	const name = "st_replay_open"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pData == 0 && pSize != 0 {
		return null(name, "data")
	}
	if pWorld == 0 {
		return null(name, "world")
	}
	if pLast == 0 {
		return null(name, "last")
	}
	return report(name, abi.ReplayOpen(abi.Game(pGame), at[abi.Options](pOptions), items[byte](pData, pSize), at[abi.World](pWorld), at[cadence.Tick](pLast)))
}

func callReplayRewind(pWorld uint64, pTick int64) (result int32) {
	const name = "st_replay_rewind"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.ReplayRewind(abi.World(pWorld), cadence.Tick(pTick)))
}

func callWorldPin(pWorld uint64, pTick int64, pView uintptr) (result int32) {
	const name = "st_world_pin"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pView == 0 {
		return null(name, "view")
	}
	return report(name, abi.WorldPin(abi.World(pWorld), cadence.Tick(pTick), at[abi.View](pView)))
}

func callViewRelease(pView uint64) (result int32) {
	const name = "st_view_release"
	defer rescue(name, &result)
	return report(name, abi.ViewRelease(abi.View(pView)))
}

func callViewTick(pView uint64, pTick uintptr, pHash uintptr) (result int32) {
	const name = "st_view_tick"
	defer rescue(name, &result)
	if pTick == 0 {
		return null(name, "tick")
	}
	return report(name, abi.ViewTick(abi.View(pView), at[cadence.Tick](pTick), at[uint64](pHash)))
}

func callViewDescribe(pView uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_view_describe"
	defer rescue(name, &result)
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.ViewDescribe(abi.View(pView), out[byte](pBuffer, pCapacity, pSize)))
}

func callEntities(pView uint64, pEntities uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_entities"
	defer rescue(name, &result)
	if pEntities == 0 && pCapacity != 0 {
		return null(name, "entities")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.Entities(abi.View(pView), out[entity.ID](pEntities, pCapacity, pCount)))
}

func callAlive(pView uint64, pEntity uint64) (result int32) {
	const name = "st_alive"
	defer rescue(name, &result)
	return report(name, abi.Alive(abi.View(pView), entity.ID(pEntity)))
}

func callFind(pView uint64, pName uintptr, pEntity uintptr) (result int32) {
	const name = "st_find"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pEntity == 0 {
		return null(name, "entity")
	}
	return report(name, abi.Find(abi.View(pView), text(pName), at[entity.ID](pEntity)))
}

func callGet(pView uint64, pName uintptr, pEntity uint64, pTicksAgo uint32, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_get"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.Get(abi.View(pView), text(pName), entity.ID(pEntity), pTicksAgo, out[byte](pBuffer, pCapacity, pSize)))
}

func callGetJSON(pView uint64, pName uintptr, pEntity uint64, pTicksAgo uint32, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_get_json"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.GetJSON(abi.View(pView), text(pName), entity.ID(pEntity), pTicksAgo, out[byte](pBuffer, pCapacity, pSize)))
}

func callHolders(pView uint64, pName uintptr, pEntities uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_holders"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pEntities == 0 && pCapacity != 0 {
		return null(name, "entities")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.Holders(abi.View(pView), text(pName), out[entity.ID](pEntities, pCapacity, pCount)))
}

func callColumn(pView uint64, pName uintptr, pEntities uintptr, pEntityCount uint32, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_column"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pEntities == 0 && pEntityCount != 0 {
		return null(name, "entities")
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.Column(abi.View(pView), text(pName), items[entity.ID](pEntities, pEntityCount), out[byte](pBuffer, pCapacity, pSize)))
}

func callExportJSON(pView uint64, pEntity uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_export_json"
	defer rescue(name, &result)
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.ExportJSON(abi.View(pView), entity.ID(pEntity), out[byte](pBuffer, pCapacity, pSize)))
}

func callReadHeld(pView uint64, pPlayer uint32, pTicksAgo uint32, pHeld uintptr) (result int32) {
	const name = "st_read_held"
	defer rescue(name, &result)
	if pHeld == 0 {
		return null(name, "held")
	}
	return report(name, abi.ReadHeld(abi.View(pView), pPlayer, pTicksAgo, at[abi.Held](pHeld)))
}

func callReadOrder(pView uint64, pCommand uintptr, pTicksAgo uint32, pN uint32, pPlayer uintptr, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_read_order"
	defer rescue(name, &result)
	if pCommand == 0 {
		return null(name, "command")
	}
	if pPlayer == 0 {
		return null(name, "player")
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.ReadOrder(abi.View(pView), text(pCommand), pTicksAgo, pN, at[uint32](pPlayer), out[byte](pBuffer, pCapacity, pSize)))
}

func callStockEvents(pView uint64, pName uintptr, pTicksAgo uint32, pEvents uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_stock_events"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pEvents == 0 && pCapacity != 0 {
		return null(name, "events")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.StockEvents(abi.View(pView), text(pName), pTicksAgo, out[abi.StockEvent](pEvents, pCapacity, pCount)))
}

func callModified(pView uint64, pName uintptr, pEntity uint64, pValue uintptr) (result int32) {
	const name = "st_modified"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pValue == 0 {
		return null(name, "value")
	}
	return report(name, abi.Modified(abi.View(pView), text(pName), entity.ID(pEntity), at[fixed.Q32](pValue)))
}

func callCanFire(pView uint64, pEntity uint64) (result int32) {
	const name = "st_can_fire"
	defer rescue(name, &result)
	return report(name, abi.CanFire(abi.View(pView), entity.ID(pEntity)))
}

func callShapeMake(pKind uint32, pPoints uintptr, pPointCount uint32, pRadius int64, pShape uintptr) (result int32) {
	const name = "st_shape_make"
	defer rescue(name, &result)
	if pPoints == 0 && pPointCount != 0 {
		return null(name, "points")
	}
	if pShape == 0 {
		return null(name, "shape")
	}
	return report(name, abi.ShapeMake(pKind, items[fixed.Vec](pPoints, pPointCount), fixed.Q32(pRadius), at[abi.Shape](pShape)))
}

func callBodies(pView uint64, pBodies uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_bodies"
	defer rescue(name, &result)
	if pBodies == 0 && pCapacity != 0 {
		return null(name, "bodies")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.Bodies(abi.View(pView), out[abi.Body](pBodies, pCapacity, pCount)))
}

func callBodiesOf(pView uint64, pEntities uintptr, pEntityCount uint32, pBodies uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_bodies_of"
	defer rescue(name, &result)
	if pEntities == 0 && pEntityCount != 0 {
		return null(name, "entities")
	}
	if pBodies == 0 && pCapacity != 0 {
		return null(name, "bodies")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.BodiesOf(abi.View(pView), items[entity.ID](pEntities, pEntityCount), out[abi.Body](pBodies, pCapacity, pCount)))
}

func callShapesOf(pView uint64, pEntity uint64, pShapes uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_shapes_of"
	defer rescue(name, &result)
	if pShapes == 0 && pCapacity != 0 {
		return null(name, "shapes")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.ShapesOf(abi.View(pView), entity.ID(pEntity), out[abi.Shape](pShapes, pCapacity, pCount)))
}

func callJointOf(pView uint64, pEntity uint64, pJoint uintptr) (result int32) {
	const name = "st_joint_of"
	defer rescue(name, &result)
	if pJoint == 0 {
		return null(name, "joint")
	}
	return report(name, abi.JointOf(abi.View(pView), entity.ID(pEntity), at[abi.Joint](pJoint)))
}

func callAsk(pView uint64, pQueries uintptr, pQueryCount uint32, pShapes uintptr, pShapeCount uint32, pHits uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_ask"
	defer rescue(name, &result)
	if pQueries == 0 && pQueryCount != 0 {
		return null(name, "queries")
	}
	if pShapes == 0 && pShapeCount != 0 {
		return null(name, "shapes")
	}
	if pHits == 0 && pCapacity != 0 {
		return null(name, "hits")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.Ask(abi.View(pView), items[abi.Query](pQueries, pQueryCount), items[abi.Shape](pShapes, pShapeCount), out[abi.Hit](pHits, pCapacity, pCount)))
}

func callContacts(pView uint64, pTicksAgo uint32, pContacts uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_contacts"
	defer rescue(name, &result)
	if pContacts == 0 && pCapacity != 0 {
		return null(name, "contacts")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.Contacts(abi.View(pView), pTicksAgo, out[abi.Contact](pContacts, pCapacity, pCount)))
}

func callSpawn(pWriter uint64, pEntity uintptr) (result int32) {
	const name = "st_spawn"
	defer rescue(name, &result)
	if pEntity == 0 {
		return null(name, "entity")
	}
	return report(name, abi.Spawn(abi.Writer(pWriter), at[entity.ID](pEntity)))
}

func callDespawn(pWriter uint64, pEntity uint64) (result int32) {
	const name = "st_despawn"
	defer rescue(name, &result)
	return report(name, abi.Despawn(abi.Writer(pWriter), entity.ID(pEntity)))
}

func callWrite(pWriter uint64, pOperation uint32, pName uintptr, pEntities uintptr, pEntityCount uint32, pValues uintptr, pSize uint32) (result int32) {
	const name = "st_write"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pEntities == 0 && pEntityCount != 0 {
		return null(name, "entities")
	}
	if pValues == 0 && pSize != 0 {
		return null(name, "values")
	}
	return report(name, abi.Write(abi.Writer(pWriter), pOperation, text(pName), items[entity.ID](pEntities, pEntityCount), items[byte](pValues, pSize)))
}

func callWriteJSON(pWriter uint64, pOperation uint32, pName uintptr, pEntity uint64, pJSON uintptr) (result int32) {
	const name = "st_write_json"
	defer rescue(name, &result)
	if pName == 0 {
		return null(name, "name")
	}
	if pJSON == 0 {
		return null(name, "json")
	}
	return report(name, abi.WriteJSON(abi.Writer(pWriter), pOperation, text(pName), entity.ID(pEntity), text(pJSON)))
}

func callRequireAlive(pWriter uint64, pEntity uint64) (result int32) {
	const name = "st_require_alive"
	defer rescue(name, &result)
	return report(name, abi.RequireAlive(abi.Writer(pWriter), entity.ID(pEntity)))
}

func callStart(pWriter uint64, pKind uintptr, pOwner uint64, pTiming uintptr, pFields uintptr, pSize uint32, pID uintptr) (result int32) {
	const name = "st_start"
	defer rescue(name, &result)
	if pKind == 0 {
		return null(name, "kind")
	}
	if pFields == 0 && pSize != 0 {
		return null(name, "fields")
	}
	return report(name, abi.Start(abi.Writer(pWriter), text(pKind), entity.ID(pOwner), at[abi.Timing](pTiming), items[byte](pFields, pSize), at[uint64](pID)))
}

func callStartJSON(pWriter uint64, pKind uintptr, pOwner uint64, pTiming uintptr, pJSON uintptr, pID uintptr) (result int32) {
	const name = "st_start_json"
	defer rescue(name, &result)
	if pKind == 0 {
		return null(name, "kind")
	}
	if pJSON == 0 {
		return null(name, "json")
	}
	return report(name, abi.StartJSON(abi.Writer(pWriter), text(pKind), entity.ID(pOwner), at[abi.Timing](pTiming), text(pJSON), at[uint64](pID)))
}

func callCancel(pWriter uint64, pTicklite uint64) (result int32) {
	const name = "st_cancel"
	defer rescue(name, &result)
	return report(name, abi.Cancel(abi.Writer(pWriter), pTicklite))
}

func callEmit(pWriter uint64, pCue uintptr, pSubject uint64, pValue uintptr, pSize uint32) (result int32) {
	const name = "st_emit"
	defer rescue(name, &result)
	if pCue == 0 {
		return null(name, "cue")
	}
	if pValue == 0 && pSize != 0 {
		return null(name, "value")
	}
	return report(name, abi.Emit(abi.Writer(pWriter), text(pCue), entity.ID(pSubject), items[byte](pValue, pSize)))
}

func callHurt(pWriter uint64, pTarget uint64, pSource uint64, pAmount int64) (result int32) {
	const name = "st_hurt"
	defer rescue(name, &result)
	return report(name, abi.Hurt(abi.Writer(pWriter), entity.ID(pTarget), entity.ID(pSource), fixed.Q32(pAmount)))
}

func callPierce(pWriter uint64, pTarget uint64, pSource uint64, pAmount int64) (result int32) {
	const name = "st_pierce"
	defer rescue(name, &result)
	return report(name, abi.Pierce(abi.Writer(pWriter), entity.ID(pTarget), entity.ID(pSource), fixed.Q32(pAmount)))
}

func callFire(pWriter uint64, pEntity uint64) (result int32) {
	const name = "st_fire"
	defer rescue(name, &result)
	return report(name, abi.Fire(abi.Writer(pWriter), entity.ID(pEntity)))
}

func callReload(pWriter uint64, pEntity uint64) (result int32) {
	const name = "st_reload"
	defer rescue(name, &result)
	return report(name, abi.Reload(abi.Writer(pWriter), entity.ID(pEntity)))
}

func callLaunch(pWriter uint64, pBody uintptr, pTiming uintptr, pJSON uintptr, pEntity uintptr) (result int32) {
	const name = "st_launch"
	defer rescue(name, &result)
	if pBody == 0 {
		return null(name, "body")
	}
	if pJSON == 0 {
		return null(name, "json")
	}
	return report(name, abi.Launch(abi.Writer(pWriter), at[abi.Body](pBody), at[abi.Timing](pTiming), text(pJSON), at[entity.ID](pEntity)))
}

func callAddMover(pWriter uint64, pEntity uint64, pJSON uintptr) (result int32) {
	const name = "st_add_mover"
	defer rescue(name, &result)
	if pJSON == 0 {
		return null(name, "json")
	}
	return report(name, abi.AddMover(abi.Writer(pWriter), entity.ID(pEntity), text(pJSON)))
}

func callAddBody(pWriter uint64, pEntity uint64, pBody uintptr, pShapes uintptr, pShapeCount uint32) (result int32) {
	const name = "st_add_body"
	defer rescue(name, &result)
	if pBody == 0 {
		return null(name, "body")
	}
	if pShapes == 0 && pShapeCount != 0 {
		return null(name, "shapes")
	}
	return report(name, abi.AddBody(abi.Writer(pWriter), entity.ID(pEntity), at[abi.Body](pBody), items[abi.Shape](pShapes, pShapeCount)))
}

func callRemoveBody(pWriter uint64, pEntity uint64) (result int32) {
	const name = "st_remove_body"
	defer rescue(name, &result)
	return report(name, abi.RemoveBody(abi.Writer(pWriter), entity.ID(pEntity)))
}

func callAddShape(pWriter uint64, pEntity uint64, pShape uintptr) (result int32) {
	const name = "st_add_shape"
	defer rescue(name, &result)
	if pShape == 0 {
		return null(name, "shape")
	}
	return report(name, abi.AddShape(abi.Writer(pWriter), entity.ID(pEntity), at[abi.Shape](pShape)))
}

func callRemoveShape(pWriter uint64, pEntity uint64, pNumber uint32) (result int32) {
	const name = "st_remove_shape"
	defer rescue(name, &result)
	return report(name, abi.RemoveShape(abi.Writer(pWriter), entity.ID(pEntity), pNumber))
}

func callAddJoint(pWriter uint64, pEntity uint64, pJoint uintptr) (result int32) {
	const name = "st_add_joint"
	defer rescue(name, &result)
	if pJoint == 0 {
		return null(name, "joint")
	}
	return report(name, abi.AddJoint(abi.Writer(pWriter), entity.ID(pEntity), at[abi.Joint](pJoint)))
}

func callRemoveJoint(pWriter uint64, pEntity uint64) (result int32) {
	const name = "st_remove_joint"
	defer rescue(name, &result)
	return report(name, abi.RemoveJoint(abi.Writer(pWriter), entity.ID(pEntity)))
}

func callPush(pWriter uint64, pInputs uintptr, pInputCount uint32) (result int32) {
	const name = "st_push"
	defer rescue(name, &result)
	if pInputs == 0 && pInputCount != 0 {
		return null(name, "inputs")
	}
	return report(name, abi.Push(abi.Writer(pWriter), items[abi.PhysicsInput](pInputs, pInputCount)))
}

func callWindowPoll(pWorld uint64, pSystem uintptr, pWaitMs uint32, pWindow uintptr, pInfo uintptr) (result int32) {
	const name = "st_window_poll"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pSystem == 0 {
		return null(name, "system")
	}
	if pWindow == 0 {
		return null(name, "window")
	}
	return report(name, abi.WindowPoll(abi.World(pWorld), text(pSystem), pWaitMs, at[abi.Window](pWindow), at[abi.WindowInfo](pInfo)))
}

func callWindowReport(pWindow uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_window_report"
	defer rescue(name, &result)
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.WindowReport(abi.Window(pWindow), out[byte](pBuffer, pCapacity, pSize)))
}

func callWindowRandom(pWindow uint64, pSource uint64, pRandom uintptr) (result int32) {
	const name = "st_window_random"
	defer rescue(name, &result)
	if pRandom == 0 {
		return null(name, "random")
	}
	return report(name, abi.WindowRandom(abi.Window(pWindow), entity.ID(pSource), at[abi.Random](pRandom)))
}

func callWindowRecall(pWindow uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_window_recall"
	defer rescue(name, &result)
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.WindowRecall(abi.Window(pWindow), out[byte](pBuffer, pCapacity, pSize)))
}

func callWindowRemember(pWindow uint64, pData uintptr, pSize uint32) (result int32) {
	const name = "st_window_remember"
	defer rescue(name, &result)
	if pData == 0 && pSize != 0 {
		return null(name, "data")
	}
	return report(name, abi.WindowRemember(abi.Window(pWindow), items[byte](pData, pSize)))
}

func callBatchOpen(pWindow uint64, pSource uint64, pBatch uintptr) (result int32) {
	const name = "st_batch_open"
	defer rescue(name, &result)
	if pBatch == 0 {
		return null(name, "batch")
	}
	return report(name, abi.BatchOpen(abi.Window(pWindow), entity.ID(pSource), at[abi.Writer](pBatch)))
}

func callBatchClose(pBatch uint64) (result int32) {
	const name = "st_batch_close"
	defer rescue(name, &result)
	return report(name, abi.BatchClose(abi.Writer(pBatch)))
}

func callWindowSubmit(pWindow uint64, pFailure uintptr) (result int32) {
	const name = "st_window_submit"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.WindowSubmit(abi.Window(pWindow), optionalText(pFailure)))
}

func callStageCreate(pWorld uint64, pStage uintptr) (result int32) {
	const name = "st_stage_create"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pStage == 0 {
		return null(name, "stage")
	}
	return report(name, abi.StageCreate(abi.World(pWorld), at[abi.Stage](pStage)))
}

func callStageDestroy(pStage uint64) (result int32) {
	const name = "st_stage_destroy"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.StageDestroy(abi.Stage(pStage)))
}

func callStageFrame(pStage uint64, pNowNs int64, pFrame uintptr) (result int32) {
	const name = "st_stage_frame"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pFrame == 0 {
		return null(name, "frame")
	}
	return report(name, abi.StageFrame(abi.Stage(pStage), pNowNs, at[abi.Frame](pFrame)))
}

func callStageCut(pStage uint64) (result int32) {
	const name = "st_stage_cut"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.StageCut(abi.Stage(pStage)))
}

func callStageTransforms(pStage uint64, pTransforms uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_stage_transforms"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pTransforms == 0 && pCapacity != 0 {
		return null(name, "transforms")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.StageTransforms(abi.Stage(pStage), out[abi.Transform](pTransforms, pCapacity, pCount)))
}

func callStageContacts(pStage uint64, pContacts uintptr, pCapacity uint32, pCount uintptr) (result int32) {
	const name = "st_stage_contacts"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pContacts == 0 && pCapacity != 0 {
		return null(name, "contacts")
	}
	if pCount == 0 {
		return null(name, "count")
	}
	return report(name, abi.StageContacts(abi.Stage(pStage), out[abi.Contact](pContacts, pCapacity, pCount)))
}

func callStageWatch(pStage uint64, pName uintptr) (result int32) {
	const name = "st_stage_watch"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.StageWatch(abi.Stage(pStage), optionalText(pName)))
}

func callStageEvent(pStage uint64, pEvent uintptr, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_stage_event"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pEvent == 0 {
		return null(name, "event")
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.StageEvent(abi.Stage(pStage), at[abi.Event](pEvent), out[byte](pBuffer, pCapacity, pSize)))
}

func callSessionJoin(pGame uint64, pUrl uintptr, pName uintptr, pToken uintptr, pRoom uintptr, pSession uintptr) (result int32) {
	const name = "st_session_join"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pName == 0 {
		return null(name, "name")
	}
	if pSession == 0 {
		return null(name, "session")
	}
	return report(name, abi.SessionJoin(abi.Game(pGame), optionalText(pUrl), text(pName), optionalText(pToken), at[abi.Room](pRoom), at[abi.Session](pSession)))
}

func callSessionDestroy(pSession uint64) (result int32) {
	const name = "st_session_destroy"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.SessionDestroy(abi.Session(pSession)))
}

func callSessionAdvance(pSession uint64, pElapsedNs int64) (result int32) {
	const name = "st_session_advance"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.SessionAdvance(abi.Session(pSession), pElapsedNs))
}

func callSessionReceive(pSession uint64, pPacket uintptr, pSize uint32) (result int32) {
	const name = "st_session_receive"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pPacket == 0 && pSize != 0 {
		return null(name, "packet")
	}
	return report(name, abi.SessionReceive(abi.Session(pSession), items[byte](pPacket, pSize)))
}

func callSessionPacket(pSession uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_session_packet"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.SessionPacket(abi.Session(pSession), out[byte](pBuffer, pCapacity, pSize)))
}

func callSessionStatus(pSession uint64, pInfo uintptr) (result int32) {
	const name = "st_session_status"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pInfo == 0 {
		return null(name, "info")
	}
	return report(name, abi.SessionStatus(abi.Session(pSession), at[abi.SessionInfo](pInfo)))
}

func callSessionEvent(pSession uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) (result int32) {
	const name = "st_session_event"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	if pBuffer == 0 && pCapacity != 0 {
		return null(name, "buffer")
	}
	if pSize == 0 {
		return null(name, "size")
	}
	return report(name, abi.SessionEvent(abi.Session(pSession), out[byte](pBuffer, pCapacity, pSize)))
}

func callSessionAct(pSession uint64, pAction uint32, pValue uint32) (result int32) {
	const name = "st_session_act"
	defer rescue(name, &result)
	if inCallback() {
		return report(name, abi.InCallback)
	}
	return report(name, abi.SessionAct(abi.Session(pSession), pAction, pValue))
}
