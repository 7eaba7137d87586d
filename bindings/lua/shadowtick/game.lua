local ffi = require("shadowtick.native")
local Session = require("shadowtick.session")
local World = require("shadowtick.world")
local Writer = require("shadowtick.writer")
local callback = require("shadowtick.callback")
local integer = require("shadowtick.integer")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local ticklite = require("shadowtick.ticklite")
local value = require("shadowtick.value")
local C, check = library.C, library.check

--- The rules, from which any number of worlds are made.
---@class st.Game
---@field handle ffi.cdata*
---@field private callbacks function[]
local Game = {}
Game.__index = Game

local function keep(self, run)
  table.insert(self.callbacks, run)
  return callback.register(run)
end

-- A Lua state must never be entered from another thread.
local function confine(self, options)
  if #self.callbacks > 0 then
    options.callbacks_on_caller = 1
  end
  return options
end

--- Worlds that were made of the game live on.
function Game:destroy()
  check(C.st_game_destroy(self.handle))
end

---@alias st.Type "number"|"integer"|"bool"|"string"|"vec"|"id"

---@param name string
---@param kind st.Type
---@param lookback? integer
function Game:attribute(name, kind, lookback)
  check(C.st_define_attribute(self.handle, name, kind, integer.count(lookback)))
end

---@param name string
---@param kind st.Type
---@param lookback? integer
function Game:global(name, kind, lookback)
  check(C.st_define_global(self.handle, name, kind, integer.count(lookback)))
end

---@param name string
---@param kind? st.Type|string or a record, such as "number damage, vec path[4]"
function Game:command(name, kind)
  check(C.st_define_command(self.handle, name, kind or ""))
end

---@param name string
---@param kind? st.Type|string or a record
function Game:cue(name, kind)
  check(C.st_define_cue(self.handle, name, kind or ""))
end

---@param name string
---@param kind st.Kind
function Game:ticklite(name, kind)
  local def, run = ticklite(kind)
  check(C.st_define_ticklite(self.handle, name, kind.fields or "", def, callback.ticklite, keep(self, run)))
end

--- Handles a stock event, such as "stock.died".
---@param event string
---@param handle fun(writer: st.Writer, event: st.StockEvent)
function Game:on(event, handle)
  check(C.st_define_handler(self.handle, event, callback.handler, keep(self, function(types, writer, raw)
    handle(Writer:wrap(writer, types), struct.stock_event.read(raw))
  end)))
end

--- Defines an outside system, to be served with World:serve or World:poll.
---@param name string
---@param def? st.SystemDef
function Game:system(name, def)
  check(C.st_define_system(self.handle, name, struct.system_def.from(def)))
end

---@param rules st.Rules
function Game:rules(rules)
  check(C.st_game_rules(self.handle, struct.rules.from(rules)))
end

---@param name string for messages
---@param text string
function Game:scene(name, text)
  check(C.st_game_scene(self.handle, name, text, #text))
end

---@param path string
---@param allow_exec? boolean
function Game:scene_file(path, allow_exec)
  check(C.st_game_scene_file(self.handle, path, allow_exec and 1 or 0))
end

---@param setup fun(writer: st.Writer)
function Game:setup(setup)
  check(C.st_game_setup(self.handle, callback.setup, keep(self, function(types, writer)
    setup(Writer:wrap(writer, types))
  end)))
end

---@param options? st.Options
---@return st.World
function Game:world(options)
  local types, out = value.types(), ffi.new("st_world[1]")
  callback.during(types, C.st_world_create, self.handle, confine(self, struct.options.from(options)), out)
  return World.wrap(out[0], self, types)
end

--- Makes a world that plays a replay. A step that turns out differently raises st.MISMATCH.
---@param data string
---@param options? st.Options
---@return st.World world, integer last its last tick
function Game:replay(data, options)
  local types, out, last = value.types(), ffi.new("st_world[1]"), ffi.new("st_tick[1]")
  callback.during(types, C.st_replay_open, self.handle, confine(self, struct.options.from(options)), data, #data, out, last)
  return World.wrap(out[0], self, types), tonumber(last[0])
end

--- Joins a room, or makes it. With no url the host carries the packets.
---@param url string?
---@param name string
---@param room? st.Room
---@param token? string
---@return st.Session
function Game:join(url, name, room, token)
  local types, settings, out = value.types(), struct.room.from(room), ffi.new("st_session[1]")
  confine(self, settings.options)
  callback.during(types, C.st_session_join, self.handle, url, name, token, settings, out)
  return setmetatable({ handle = out[0], game = self, types = types }, Session)
end

---@return st.Game
return function()
  return setmetatable({ handle = library.handle(C.st_game_create), callbacks = {} }, Game)
end
