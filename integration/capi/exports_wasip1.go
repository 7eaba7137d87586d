// Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT.

package capi

//go:wasmexport st_abi_version
func exportABIVersion() uint32 {
	return callABIVersion()
}

//go:wasmexport st_error_message
func exportErrorMessage(pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callErrorMessage(pBuffer, pCapacity, pSize)
}

//go:wasmexport st_shutdown
func exportShutdown() int32 {
	return callShutdown()
}

//go:wasmexport st_next_warning
func exportNextWarning(pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callNextWarning(pBuffer, pCapacity, pSize)
}

//go:wasmexport st_fixed_parse
func exportFixedParse(pText uintptr, pValue uintptr) int32 {
	return callFixedParse(pText, pValue)
}

//go:wasmexport st_fixed_format
func exportFixedFormat(pValue int64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callFixedFormat(pValue, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_fixed_ratio
func exportFixedRatio(pNumerator int64, pDenominator int64) int64 {
	return callFixedRatio(pNumerator, pDenominator)
}

//go:wasmexport st_fixed_from_double
func exportFixedFromDouble(pValue float64) int64 {
	return callFixedFromDouble(pValue)
}

//go:wasmexport st_fixed_mul
func exportFixedMul(pA int64, pB int64) int64 {
	return callFixedMul(pA, pB)
}

//go:wasmexport st_fixed_div
func exportFixedDiv(pA int64, pB int64) int64 {
	return callFixedDiv(pA, pB)
}

//go:wasmexport st_fixed_sqrt
func exportFixedSqrt(pA int64) int64 {
	return callFixedSqrt(pA)
}

//go:wasmexport st_fixed_sin
func exportFixedSin(pRadians int64) int64 {
	return callFixedSin(pRadians)
}

//go:wasmexport st_fixed_cos
func exportFixedCos(pRadians int64) int64 {
	return callFixedCos(pRadians)
}

//go:wasmexport st_fixed_atan2
func exportFixedAtan2(pY int64, pX int64) int64 {
	return callFixedAtan2(pY, pX)
}

//go:wasmexport st_fixed_exp
func exportFixedExp(pA int64) int64 {
	return callFixedExp(pA)
}

//go:wasmexport st_fixed_log
func exportFixedLog(pA int64) int64 {
	return callFixedLog(pA)
}

//go:wasmexport st_fixed_pow
func exportFixedPow(pA int64, pB int64) int64 {
	return callFixedPow(pA, pB)
}

//go:wasmexport st_fixed_hypot
func exportFixedHypot(pX int64, pY int64) int64 {
	return callFixedHypot(pX, pY)
}

//go:wasmexport st_random_start
func exportRandomStart(pSeed uint64, pTick int64, pID uint64, pRandom uintptr) int32 {
	return callRandomStart(pSeed, pTick, pID, pRandom)
}

//go:wasmexport st_random_bits
func exportRandomBits(pRandom uintptr, pBits uintptr) int32 {
	return callRandomBits(pRandom, pBits)
}

//go:wasmexport st_random_between
func exportRandomBetween(pRandom uintptr, pLow int64, pHigh int64, pValue uintptr) int32 {
	return callRandomBetween(pRandom, pLow, pHigh, pValue)
}

//go:wasmexport st_game_create
func exportGameCreate(pGame uintptr) int32 {
	return callGameCreate(pGame)
}

//go:wasmexport st_game_destroy
func exportGameDestroy(pGame uint64) int32 {
	return callGameDestroy(pGame)
}

//go:wasmexport st_define_attribute
func exportDefineAttribute(pGame uint64, pName uintptr, pType uintptr, pLookback uint32) int32 {
	return callDefineAttribute(pGame, pName, pType, pLookback)
}

//go:wasmexport st_define_global
func exportDefineGlobal(pGame uint64, pName uintptr, pType uintptr, pLookback uint32) int32 {
	return callDefineGlobal(pGame, pName, pType, pLookback)
}

//go:wasmexport st_define_command
func exportDefineCommand(pGame uint64, pName uintptr, pType uintptr) int32 {
	return callDefineCommand(pGame, pName, pType)
}

//go:wasmexport st_define_cue
func exportDefineCue(pGame uint64, pName uintptr, pType uintptr) int32 {
	return callDefineCue(pGame, pName, pType)
}

//go:wasmexport st_define_ticklite
func exportDefineTicklite(pGame uint64, pName uintptr, pFields uintptr, pDef uintptr, pRun uintptr, pUser uintptr) int32 {
	return callDefineTicklite(pGame, pName, pFields, pDef, pRun, pUser)
}

//go:wasmexport st_define_handler
func exportDefineHandler(pGame uint64, pEvent uintptr, pHandle uintptr, pUser uintptr) int32 {
	return callDefineHandler(pGame, pEvent, pHandle, pUser)
}

//go:wasmexport st_define_system
func exportDefineSystem(pGame uint64, pName uintptr, pDef uintptr) int32 {
	return callDefineSystem(pGame, pName, pDef)
}

//go:wasmexport st_game_rules
func exportGameRules(pGame uint64, pRules uintptr) int32 {
	return callGameRules(pGame, pRules)
}

//go:wasmexport st_game_scene
func exportGameScene(pGame uint64, pName uintptr, pData uintptr, pSize uint32) int32 {
	return callGameScene(pGame, pName, pData, pSize)
}

//go:wasmexport st_game_scene_file
func exportGameSceneFile(pGame uint64, pPath uintptr, pAllowExec uint32) int32 {
	return callGameSceneFile(pGame, pPath, pAllowExec)
}

//go:wasmexport st_game_setup
func exportGameSetup(pGame uint64, pSetup uintptr, pUser uintptr) int32 {
	return callGameSetup(pGame, pSetup, pUser)
}

//go:wasmexport st_world_create
func exportWorldCreate(pGame uint64, pOptions uintptr, pWorld uintptr) int32 {
	return callWorldCreate(pGame, pOptions, pWorld)
}

//go:wasmexport st_world_destroy
func exportWorldDestroy(pWorld uint64) int32 {
	return callWorldDestroy(pWorld)
}

//go:wasmexport st_world_progress
func exportWorldProgress(pWorld uint64, pProgress uintptr) int32 {
	return callWorldProgress(pWorld, pProgress)
}

//go:wasmexport st_world_describe
func exportWorldDescribe(pWorld uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callWorldDescribe(pWorld, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_world_hold
func exportWorldHold(pWorld uint64, pPlayer uint32, pHeld uintptr) int32 {
	return callWorldHold(pWorld, pPlayer, pHeld)
}

//go:wasmexport st_world_order
func exportWorldOrder(pWorld uint64, pPlayer uint32, pCommand uintptr, pValue uintptr, pSize uint32) int32 {
	return callWorldOrder(pWorld, pPlayer, pCommand, pValue, pSize)
}

//go:wasmexport st_world_order_json
func exportWorldOrderJSON(pWorld uint64, pPlayer uint32, pCommand uintptr, pJSON uintptr) int32 {
	return callWorldOrderJSON(pWorld, pPlayer, pCommand, pJSON)
}

//go:wasmexport st_world_step_to
func exportWorldStepTo(pWorld uint64, pTick int64) int32 {
	return callWorldStepTo(pWorld, pTick)
}

//go:wasmexport st_world_advance
func exportWorldAdvance(pWorld uint64, pElapsedNs int64) int32 {
	return callWorldAdvance(pWorld, pElapsedNs)
}

//go:wasmexport st_world_start
func exportWorldStart(pWorld uint64, pLast int64) int32 {
	return callWorldStart(pWorld, pLast)
}

//go:wasmexport st_world_scale
func exportWorldScale(pWorld uint64, pScale int64) int32 {
	return callWorldScale(pWorld, pScale)
}

//go:wasmexport st_world_stop
func exportWorldStop(pWorld uint64) int32 {
	return callWorldStop(pWorld)
}

//go:wasmexport st_world_rollback
func exportWorldRollback(pWorld uint64, pTick int64) int32 {
	return callWorldRollback(pWorld, pTick)
}

//go:wasmexport st_world_save
func exportWorldSave(pWorld uint64, pTick int64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callWorldSave(pWorld, pTick, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_world_load
func exportWorldLoad(pWorld uint64, pData uintptr, pSize uint32) int32 {
	return callWorldLoad(pWorld, pData, pSize)
}

//go:wasmexport st_record_start
func exportRecordStart(pWorld uint64) int32 {
	return callRecordStart(pWorld)
}

//go:wasmexport st_record_finish
func exportRecordFinish(pWorld uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callRecordFinish(pWorld, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_replay_open
func exportReplayOpen(pGame uint64, pOptions uintptr, pData uintptr, pSize uint32, pWorld uintptr, pLast uintptr) int32 {
	return callReplayOpen(pGame, pOptions, pData, pSize, pWorld, pLast)
}

//go:wasmexport st_replay_rewind
func exportReplayRewind(pWorld uint64, pTick int64) int32 {
	return callReplayRewind(pWorld, pTick)
}

//go:wasmexport st_world_pin
func exportWorldPin(pWorld uint64, pTick int64, pView uintptr) int32 {
	return callWorldPin(pWorld, pTick, pView)
}

//go:wasmexport st_view_release
func exportViewRelease(pView uint64) int32 {
	return callViewRelease(pView)
}

//go:wasmexport st_view_tick
func exportViewTick(pView uint64, pTick uintptr, pHash uintptr) int32 {
	return callViewTick(pView, pTick, pHash)
}

//go:wasmexport st_view_describe
func exportViewDescribe(pView uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callViewDescribe(pView, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_entities
func exportEntities(pView uint64, pEntities uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callEntities(pView, pEntities, pCapacity, pCount)
}

//go:wasmexport st_alive
func exportAlive(pView uint64, pEntity uint64) int32 {
	return callAlive(pView, pEntity)
}

//go:wasmexport st_find
func exportFind(pView uint64, pName uintptr, pEntity uintptr) int32 {
	return callFind(pView, pName, pEntity)
}

//go:wasmexport st_get
func exportGet(pView uint64, pName uintptr, pEntity uint64, pTicksAgo uint32, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callGet(pView, pName, pEntity, pTicksAgo, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_get_json
func exportGetJSON(pView uint64, pName uintptr, pEntity uint64, pTicksAgo uint32, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callGetJSON(pView, pName, pEntity, pTicksAgo, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_holders
func exportHolders(pView uint64, pName uintptr, pEntities uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callHolders(pView, pName, pEntities, pCapacity, pCount)
}

//go:wasmexport st_column
func exportColumn(pView uint64, pName uintptr, pEntities uintptr, pEntityCount uint32, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callColumn(pView, pName, pEntities, pEntityCount, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_export_json
func exportExportJSON(pView uint64, pEntity uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callExportJSON(pView, pEntity, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_read_held
func exportReadHeld(pView uint64, pPlayer uint32, pTicksAgo uint32, pHeld uintptr) int32 {
	return callReadHeld(pView, pPlayer, pTicksAgo, pHeld)
}

//go:wasmexport st_read_order
func exportReadOrder(pView uint64, pCommand uintptr, pTicksAgo uint32, pN uint32, pPlayer uintptr, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callReadOrder(pView, pCommand, pTicksAgo, pN, pPlayer, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_stock_events
func exportStockEvents(pView uint64, pName uintptr, pTicksAgo uint32, pEvents uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callStockEvents(pView, pName, pTicksAgo, pEvents, pCapacity, pCount)
}

//go:wasmexport st_modified
func exportModified(pView uint64, pName uintptr, pEntity uint64, pValue uintptr) int32 {
	return callModified(pView, pName, pEntity, pValue)
}

//go:wasmexport st_can_fire
func exportCanFire(pView uint64, pEntity uint64) int32 {
	return callCanFire(pView, pEntity)
}

//go:wasmexport st_shape_make
func exportShapeMake(pKind uint32, pPoints uintptr, pPointCount uint32, pRadius int64, pShape uintptr) int32 {
	return callShapeMake(pKind, pPoints, pPointCount, pRadius, pShape)
}

//go:wasmexport st_bodies
func exportBodies(pView uint64, pBodies uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callBodies(pView, pBodies, pCapacity, pCount)
}

//go:wasmexport st_bodies_of
func exportBodiesOf(pView uint64, pEntities uintptr, pEntityCount uint32, pBodies uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callBodiesOf(pView, pEntities, pEntityCount, pBodies, pCapacity, pCount)
}

//go:wasmexport st_shapes_of
func exportShapesOf(pView uint64, pEntity uint64, pShapes uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callShapesOf(pView, pEntity, pShapes, pCapacity, pCount)
}

//go:wasmexport st_joint_of
func exportJointOf(pView uint64, pEntity uint64, pJoint uintptr) int32 {
	return callJointOf(pView, pEntity, pJoint)
}

//go:wasmexport st_ask
func exportAsk(pView uint64, pQueries uintptr, pQueryCount uint32, pShapes uintptr, pShapeCount uint32, pHits uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callAsk(pView, pQueries, pQueryCount, pShapes, pShapeCount, pHits, pCapacity, pCount)
}

//go:wasmexport st_contacts
func exportContacts(pView uint64, pTicksAgo uint32, pContacts uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callContacts(pView, pTicksAgo, pContacts, pCapacity, pCount)
}

//go:wasmexport st_spawn
func exportSpawn(pWriter uint64, pEntity uintptr) int32 {
	return callSpawn(pWriter, pEntity)
}

//go:wasmexport st_despawn
func exportDespawn(pWriter uint64, pEntity uint64) int32 {
	return callDespawn(pWriter, pEntity)
}

//go:wasmexport st_write
func exportWrite(pWriter uint64, pOperation uint32, pName uintptr, pEntities uintptr, pEntityCount uint32, pValues uintptr, pSize uint32) int32 {
	return callWrite(pWriter, pOperation, pName, pEntities, pEntityCount, pValues, pSize)
}

//go:wasmexport st_write_json
func exportWriteJSON(pWriter uint64, pOperation uint32, pName uintptr, pEntity uint64, pJSON uintptr) int32 {
	return callWriteJSON(pWriter, pOperation, pName, pEntity, pJSON)
}

//go:wasmexport st_require_alive
func exportRequireAlive(pWriter uint64, pEntity uint64) int32 {
	return callRequireAlive(pWriter, pEntity)
}

//go:wasmexport st_start
func exportStart(pWriter uint64, pKind uintptr, pOwner uint64, pTiming uintptr, pFields uintptr, pSize uint32, pID uintptr) int32 {
	return callStart(pWriter, pKind, pOwner, pTiming, pFields, pSize, pID)
}

//go:wasmexport st_start_json
func exportStartJSON(pWriter uint64, pKind uintptr, pOwner uint64, pTiming uintptr, pJSON uintptr, pID uintptr) int32 {
	return callStartJSON(pWriter, pKind, pOwner, pTiming, pJSON, pID)
}

//go:wasmexport st_cancel
func exportCancel(pWriter uint64, pTicklite uint64) int32 {
	return callCancel(pWriter, pTicklite)
}

//go:wasmexport st_emit
func exportEmit(pWriter uint64, pCue uintptr, pSubject uint64, pValue uintptr, pSize uint32) int32 {
	return callEmit(pWriter, pCue, pSubject, pValue, pSize)
}

//go:wasmexport st_hurt
func exportHurt(pWriter uint64, pTarget uint64, pSource uint64, pAmount int64) int32 {
	return callHurt(pWriter, pTarget, pSource, pAmount)
}

//go:wasmexport st_pierce
func exportPierce(pWriter uint64, pTarget uint64, pSource uint64, pAmount int64) int32 {
	return callPierce(pWriter, pTarget, pSource, pAmount)
}

//go:wasmexport st_fire
func exportFire(pWriter uint64, pEntity uint64) int32 {
	return callFire(pWriter, pEntity)
}

//go:wasmexport st_reload
func exportReload(pWriter uint64, pEntity uint64) int32 {
	return callReload(pWriter, pEntity)
}

//go:wasmexport st_launch
func exportLaunch(pWriter uint64, pBody uintptr, pTiming uintptr, pJSON uintptr, pEntity uintptr) int32 {
	return callLaunch(pWriter, pBody, pTiming, pJSON, pEntity)
}

//go:wasmexport st_add_mover
func exportAddMover(pWriter uint64, pEntity uint64, pJSON uintptr) int32 {
	return callAddMover(pWriter, pEntity, pJSON)
}

//go:wasmexport st_add_body
func exportAddBody(pWriter uint64, pEntity uint64, pBody uintptr, pShapes uintptr, pShapeCount uint32) int32 {
	return callAddBody(pWriter, pEntity, pBody, pShapes, pShapeCount)
}

//go:wasmexport st_remove_body
func exportRemoveBody(pWriter uint64, pEntity uint64) int32 {
	return callRemoveBody(pWriter, pEntity)
}

//go:wasmexport st_add_shape
func exportAddShape(pWriter uint64, pEntity uint64, pShape uintptr) int32 {
	return callAddShape(pWriter, pEntity, pShape)
}

//go:wasmexport st_remove_shape
func exportRemoveShape(pWriter uint64, pEntity uint64, pNumber uint32) int32 {
	return callRemoveShape(pWriter, pEntity, pNumber)
}

//go:wasmexport st_add_joint
func exportAddJoint(pWriter uint64, pEntity uint64, pJoint uintptr) int32 {
	return callAddJoint(pWriter, pEntity, pJoint)
}

//go:wasmexport st_remove_joint
func exportRemoveJoint(pWriter uint64, pEntity uint64) int32 {
	return callRemoveJoint(pWriter, pEntity)
}

//go:wasmexport st_push
func exportPush(pWriter uint64, pInputs uintptr, pInputCount uint32) int32 {
	return callPush(pWriter, pInputs, pInputCount)
}

//go:wasmexport st_window_poll
func exportWindowPoll(pWorld uint64, pSystem uintptr, pWaitMs uint32, pWindow uintptr, pInfo uintptr) int32 {
	return callWindowPoll(pWorld, pSystem, pWaitMs, pWindow, pInfo)
}

//go:wasmexport st_window_report
func exportWindowReport(pWindow uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callWindowReport(pWindow, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_window_random
func exportWindowRandom(pWindow uint64, pSource uint64, pRandom uintptr) int32 {
	return callWindowRandom(pWindow, pSource, pRandom)
}

//go:wasmexport st_window_recall
func exportWindowRecall(pWindow uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callWindowRecall(pWindow, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_window_remember
func exportWindowRemember(pWindow uint64, pData uintptr, pSize uint32) int32 {
	return callWindowRemember(pWindow, pData, pSize)
}

//go:wasmexport st_batch_open
func exportBatchOpen(pWindow uint64, pSource uint64, pBatch uintptr) int32 {
	return callBatchOpen(pWindow, pSource, pBatch)
}

//go:wasmexport st_batch_close
func exportBatchClose(pBatch uint64) int32 {
	return callBatchClose(pBatch)
}

//go:wasmexport st_window_submit
func exportWindowSubmit(pWindow uint64, pFailure uintptr) int32 {
	return callWindowSubmit(pWindow, pFailure)
}

//go:wasmexport st_stage_create
func exportStageCreate(pWorld uint64, pStage uintptr) int32 {
	return callStageCreate(pWorld, pStage)
}

//go:wasmexport st_stage_destroy
func exportStageDestroy(pStage uint64) int32 {
	return callStageDestroy(pStage)
}

//go:wasmexport st_stage_frame
func exportStageFrame(pStage uint64, pNowNs int64, pFrame uintptr) int32 {
	return callStageFrame(pStage, pNowNs, pFrame)
}

//go:wasmexport st_stage_cut
func exportStageCut(pStage uint64) int32 {
	return callStageCut(pStage)
}

//go:wasmexport st_stage_transforms
func exportStageTransforms(pStage uint64, pTransforms uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callStageTransforms(pStage, pTransforms, pCapacity, pCount)
}

//go:wasmexport st_stage_contacts
func exportStageContacts(pStage uint64, pContacts uintptr, pCapacity uint32, pCount uintptr) int32 {
	return callStageContacts(pStage, pContacts, pCapacity, pCount)
}

//go:wasmexport st_stage_watch
func exportStageWatch(pStage uint64, pName uintptr) int32 {
	return callStageWatch(pStage, pName)
}

//go:wasmexport st_stage_event
func exportStageEvent(pStage uint64, pEvent uintptr, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callStageEvent(pStage, pEvent, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_session_join
func exportSessionJoin(pGame uint64, pUrl uintptr, pName uintptr, pToken uintptr, pRoom uintptr, pSession uintptr) int32 {
	return callSessionJoin(pGame, pUrl, pName, pToken, pRoom, pSession)
}

//go:wasmexport st_session_destroy
func exportSessionDestroy(pSession uint64) int32 {
	return callSessionDestroy(pSession)
}

//go:wasmexport st_session_advance
func exportSessionAdvance(pSession uint64, pElapsedNs int64) int32 {
	return callSessionAdvance(pSession, pElapsedNs)
}

//go:wasmexport st_session_receive
func exportSessionReceive(pSession uint64, pPacket uintptr, pSize uint32) int32 {
	return callSessionReceive(pSession, pPacket, pSize)
}

//go:wasmexport st_session_packet
func exportSessionPacket(pSession uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callSessionPacket(pSession, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_session_status
func exportSessionStatus(pSession uint64, pInfo uintptr) int32 {
	return callSessionStatus(pSession, pInfo)
}

//go:wasmexport st_session_event
func exportSessionEvent(pSession uint64, pBuffer uintptr, pCapacity uint32, pSize uintptr) int32 {
	return callSessionEvent(pSession, pBuffer, pCapacity, pSize)
}

//go:wasmexport st_session_act
func exportSessionAct(pSession uint64, pAction uint32, pValue uint32) int32 {
	return callSessionAct(pSession, pAction, pValue)
}

//go:wasmimport shadowtick st_ticklite_fn
func importTickliteFn(fn uintptr, pUser uintptr, pMethod uint32, pAccess uint64, pInstances uintptr, pStates uintptr, pCount uint32) int32

//go:uintptrescapes
func crossTickliteFn(fn uintptr, pUser uintptr, pMethod uint32, pAccess uint64, pInstances uintptr, pStates uintptr, pCount uint32) int32 {
	return importTickliteFn(fn, pUser, pMethod, pAccess, pInstances, pStates, pCount)
}

//go:wasmimport shadowtick st_handler_fn
func importHandlerFn(fn uintptr, pUser uintptr, pWriter uint64, pEvent uintptr) int32

//go:uintptrescapes
func crossHandlerFn(fn uintptr, pUser uintptr, pWriter uint64, pEvent uintptr) int32 {
	return importHandlerFn(fn, pUser, pWriter, pEvent)
}

//go:wasmimport shadowtick st_setup_fn
func importSetupFn(fn uintptr, pUser uintptr, pWriter uint64) int32

//go:uintptrescapes
func crossSetupFn(fn uintptr, pUser uintptr, pWriter uint64) int32 {
	return importSetupFn(fn, pUser, pWriter)
}
