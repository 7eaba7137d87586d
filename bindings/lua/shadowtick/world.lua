local Stage = require("shadowtick.stage")
local View = require("shadowtick.view")
local Window = require("shadowtick.window")
local callback = require("shadowtick.callback")
local fixed = require("shadowtick.fixed")
local integer = require("shadowtick.integer")
local json = require("shadowtick.json")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local value = require("shadowtick.value")
local C, check, count, wide = library.C, library.check, integer.count, integer.wide

--- A running simulation. The garbage collector does not end it: call destroy.
---@class st.World
---@field handle ffi.cdata*
---@field private types table
---@field private game st.Game keeps the callbacks alive
local World = {}
World.__index = World

function World.wrap(handle, game, types)
  types:learn(function(...) return C.st_world_describe(handle, ...) end)
  return setmetatable({ handle = handle, game = game, types = types }, World)
end

local function calling_back(self, call, ...)
  return callback.during(self.types, call, self.handle, ...)
end

---@alias st.Stop "serve"|"stalled"|"ended"
local stops = { [C.ST_SERVE] = "serve", [C.ST_STALLED] = "stalled", [C.ST_NOTHING] = "ended" }

--- Steps a world or a session.
function World.stepping(self, call, argument)
  local stop = stops[calling_back(self, call, argument)]
  return not stop, stop
end

function World:destroy()
  check(C.st_world_destroy(self.handle))
end

---@return st.Progress
function World:progress()
  return struct.progress.one(function(out) return C.st_world_progress(self.handle, out) end)
end

---@return table
function World:describe()
  return json.decode(library.text(function(...) return C.st_world_describe(self.handle, ...) end))
end

--- Sets what a player holds, until it is set again. Players count from 0.
---@param player integer
---@param held st.Held
function World:hold(player, held)
  check(C.st_world_hold(self.handle, count(player), struct.held.from(held)))
end

---@param player integer
---@param command string
---@param item? any
function World:order(player, command, item)
  local bytes = value.encode(self.types:codec(nil, "command", command), item)
  check(C.st_world_order(self.handle, count(player), command, bytes, #bytes))
end

---@param player integer
---@param command string
---@param text string
function World:order_json(player, command, text)
  check(C.st_world_order_json(self.handle, count(player), command, text))
end

---@param tick integer
---@return boolean reached, st.Stop? why
function World:step_to(tick)
  return self:stepping(C.st_world_step_to, wide(tick))
end

--- Takes the steps that are due after so much more time. If it stops early, call it again with 0.
---@param seconds number
---@return boolean done, st.Stop? why
function World:advance(seconds)
  return self:stepping(C.st_world_advance, integer.nanoseconds(seconds))
end

--- Starts the busy worker. A game with callbacks in Lua cannot have one.
---@param last? integer
function World:start(last)
  check(C.st_world_start(self.handle, wide(last or 0)))
end

---@param scale st.Number
function World:scale(scale)
  check(C.st_world_scale(self.handle, fixed(scale)))
end

function World:stop()
  check(C.st_world_stop(self.handle))
end

---@param tick integer
function World:rollback(tick)
  calling_back(self, C.st_world_rollback, wide(tick))
end

---@param tick? integer by default the latest
---@return string
function World:save(tick)
  return library.bytes(function(...) return C.st_world_save(self.handle, wide(tick or -1), ...) end)
end

---@param data string
function World:load(data)
  calling_back(self, C.st_world_load, data, #data)
end

function World:record()
  check(C.st_record_start(self.handle))
end

---@return string replay
function World:finish_recording()
  return library.bytes(function(...) return C.st_record_finish(self.handle, ...) end)
end

--- Takes a replay's world to the last keyframe at or before a tick.
---@param tick integer
function World:rewind(tick)
  calling_back(self, C.st_replay_rewind, wide(tick))
end

--- Release the view when done with it.
---@param tick? integer by default the latest; -2 trails that by one
---@return st.View
function World:pin(tick)
  return View:wrap(library.handle(function(out) return C.st_world_pin(self.handle, wide(tick or -1), out) end), self.types)
end

--- Takes a system's open window, which must then be submitted.
---@param system string
---@param wait_ms? integer
---@return st.Window?
function World:poll(system, wait_ms)
  local info = struct.window_info.new()
  local handle = library.handle(function(out) return C.st_window_poll(self.handle, system, count(wait_ms), out, info) end)
  if not handle then
    return nil
  end
  local window = Window:wrap(handle, self.types)
  window.info = struct.window_info.read(info)
  return window
end

--- Polls, thinks and submits. If think raises an error, the window is submitted as failed and the error goes on.
---@param system string
---@param think fun(window: st.Window)
---@return boolean served
function World:serve(system, think)
  local window = self:poll(system)
  if not window then
    return false
  end
  local ok, cause = xpcall(think, debug.traceback, window)
  if not ok then
    C.st_window_submit(window.handle, tostring(cause))
    error(cause, 0)
  end
  window:submit()
  return true
end

---@return st.Stage
function World:stage()
  local handle = library.handle(function(out) return C.st_stage_create(self.handle, out) end)
  return setmetatable({ handle = handle, types = self.types }, Stage)
end

return World
