local View = require("shadowtick.view")
local Writer = require("shadowtick.writer")
local integer = require("shadowtick.integer")
local json = require("shadowtick.json")
local library = require("shadowtick.library")
local random = require("shadowtick.random")
local C, check, entity = library.C, library.check, integer.entity

---@class st.Batch: st.Writer
---@field package window st.Window
local Batch = setmetatable({}, Writer)
Batch.__index = Batch

---@protected
function Batch:codec(noun, name)
  return self.types:codec(self.window.handle, noun, name)
end

--- Hands the batch in now. Window:submit closes those that are still open.
function Batch:close()
  check(C.st_batch_close(self.handle))
end

--- An outside system's turn: a view that takes batches of requests. It may be kept over several frames.
---@class st.Window: st.View
---@field info st.WindowInfo
local Window = View.extend()

--- Says what became of the last block's requests.
---@return {skipped: {source: st.Entity, request: integer}[], spawned: {source: st.Entity, id: st.Entity}[]}
function Window:report()
  return json.decode(library.text(function(...) return C.st_window_report(self.handle, ...) end))
end

---@param source? st.Entity
---@return st.Random
function Window:random(source)
  local stream = random.stream()
  check(C.st_window_random(self.handle, entity(source), stream))
  return stream
end

---@return string
function Window:recall()
  return library.bytes(function(...) return C.st_window_recall(self.handle, ...) end)
end

---@param memory string
function Window:remember(memory)
  check(C.st_window_remember(self.handle, memory, #memory))
end

---@param source? st.Entity
---@return st.Batch
function Window:batch(source)
  local handle = library.handle(function(out) return C.st_batch_open(self.handle, entity(source), out) end)
  local batch = View.wrap(Batch, handle, self.types)
  batch.window = self
  return batch
end

--- Ends the window. With a failure nothing is issued, and the step fails with that message.
---@param failure? string
---@return boolean wanted false if it no longer was, as after a rollback
function Window:submit(failure)
  return check(C.st_window_submit(self.handle, failure))
end

return Window
