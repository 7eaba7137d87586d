local View = require("shadowtick.view")
local integer = require("shadowtick.integer")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local value = require("shadowtick.value")
local C, check = library.C, library.check

--- What the renderer sees of a world.
---@class st.Stage
---@field handle ffi.cdata*
---@field private types table
local Stage = {}
Stage.__index = Stage

function Stage:destroy()
  check(C.st_stage_destroy(self.handle))
end

--- Starts a frame. Its view is good until the next.
---@param seconds number from any steady clock
---@return st.Frame
function Stage:frame(seconds)
  local frame = struct.frame.one(function(out) return C.st_stage_frame(self.handle, integer.nanoseconds(seconds), out) end)
  frame.view = View:wrap(frame.view, self.types)
  return frame
end

--- Makes the next frame show the latest tick at once.
function Stage:cut()
  check(C.st_stage_cut(self.handle))
end

---@return st.Transform[]
function Stage:transforms()
  return struct.transform.list(function(...) return C.st_stage_transforms(self.handle, ...) end)
end

---@return st.Contact[]
function Stage:contacts()
  return struct.contact.list(function(...) return C.st_stage_contacts(self.handle, ...) end)
end

--- Asks for the events of an attribute, or with no name those of entities coming and going.
---@param name? string
function Stage:watch(name)
  check(C.st_stage_watch(self.handle, name))
end

--- Goes through the events and cues of the frames so far: `for event in stage:events()`.
---@return fun(): st.Event?
function Stage:events()
  local raw = struct.event.new()
  local function take(...)
    return C.st_stage_event(self.handle, raw, ...)
  end
  return function()
    local buffer, size = library.fetch(1, take)
    local event = buffer and struct.event.read(raw)
    if event and size > 0 then
      local noun = event.kind >= C.ST_CUE_PREDICTED and "cue" or "attribute"
      event.value = value.decode(self.types:codec(nil, noun, event.name), buffer)
    end
    return event
  end
end

return Stage
