local World = require("shadowtick.world")
local callback = require("shadowtick.callback")
local integer = require("shadowtick.integer")
local json = require("shadowtick.json")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local C, check = library.C, library.check

--- A seat in a multiplayer room.
---@class st.Session
---@field handle ffi.cdata*
---@field private types table
---@field private game st.Game
---@field private world? st.World
local Session = {}
Session.__index = Session

function Session:destroy()
  check(C.st_session_destroy(self.handle))
end

--- Takes the steps that are due after so much more time. After "serve", call it again with 0.
---@param seconds number
---@return boolean done, st.Stop? why
function Session:advance(seconds)
  return World.stepping(self, C.st_session_advance, integer.nanoseconds(seconds))
end

--- Passes in a packet from the relay.
---@param packet string
function Session:receive(packet)
  callback.during(self.types, C.st_session_receive, self.handle, packet, #packet)
end

--- Goes through the packets for the relay: `for packet in session:packets()`.
---@return fun(): string?
function Session:packets()
  return function()
    return library.bytes(function(...) return C.st_session_packet(self.handle, ...) end)
  end
end

--- Its world is nil until the game starts.
---@return st.SessionInfo
function Session:status()
  local info = struct.session_info.one(function(out) return C.st_session_status(self.handle, out) end)
  if info.world == 0 then
    self.world = nil
  elseif not self.world or self.world.handle ~= info.world then
    self.world = World.wrap(info.world, self.game, self.types)
  end
  info.world = self.world
  return info
end

--- Goes through the news, such as a join or a desync report.
---@return fun(): table?
function Session:events()
  return function()
    return json.decode(library.text(function(...) return C.st_session_event(self.handle, ...) end))
  end
end

---@param action integer such as st.READY
---@param amount? integer for st.SET_DELAY
function Session:act(action, amount)
  callback.during(self.types, C.st_session_act, self.handle, integer.count(action), integer.count(amount))
end

return Session
