local ffi = require("shadowtick.native")
local View = require("shadowtick.view")
local callback = require("shadowtick.callback")
local fixed = require("shadowtick.fixed")
local integer = require("shadowtick.integer")
local json = require("shadowtick.json")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local value = require("shadowtick.value")
local C, check, entity = library.C, library.check, integer.entity

--- A callback's writer, which acts at once and is also a view, or a batch, which makes requests and cannot read.
---@class st.Writer: st.View
local Writer = View.extend()

-- These calls can end a ticklite or make a stock event, and so can run Lua.
local function reacting(self, call, argument)
  return callback.during(self.types, call, self.handle, argument) == C.ST_OK
end

---@return st.Entity
function Writer:spawn()
  return tonumber(library.handle(function(out) return C.st_spawn(self.handle, out) end))
end

---@param id st.Entity
function Writer:despawn(id)
  reacting(self, C.st_despawn, entity(id))
end

--- Changes many entities in one call, with a value for each or, for st.REMOVE, none.
---@param operation integer st.SET, st.ADD, st.REMOVE or st.REQUIRE
---@param name string
---@param entities st.Entity[]
---@param values? any[]
function Writer:write(operation, name, entities, values)
  local codec, link = self:codec("attribute", name)
  if link and (operation == C.ST_ADD or operation == C.ST_REMOVE) then
    codec = value.id
  end
  local parts, array, length = {}, integer.entities(entities)
  for _, item in ipairs(values or {}) do
    codec.put(parts, item)
  end
  local bytes = table.concat(parts)
  check(C.st_write(self.handle, integer.count(operation), name, array, length, bytes, #bytes))
end

---@return fun(self: st.Writer, name: string, id: st.Entity?, value: any)
local function editing(operation)
  return function(self, name, id, item)
    self:write(operation, name, { entity(id) }, { item })
  end
end

-- A global's entity is 0 or nil. To a link, add and remove take one id.
Writer.set = editing(C.ST_SET)
Writer.add = editing(C.ST_ADD)
Writer.remove = editing(C.ST_REMOVE)
Writer.require = editing(C.ST_REQUIRE)

---@param operation integer
---@param name string
---@param id st.Entity?
---@param text string
function Writer:write_json(operation, name, id, text)
  check(C.st_write_json(self.handle, integer.count(operation), name, entity(id), text))
end

---@param id st.Entity
function Writer:require_alive(id)
  check(C.st_require_alive(self.handle, entity(id)))
end

--- Starts a ticklite, and returns its id. Fields that are left out are zero.
---@param kind string
---@param owner? st.Entity
---@param fields? table|string a string is JSON
---@param timing? st.Timing
---@return integer
function Writer:start(kind, owner, fields, timing)
  local when, id = struct.timing.from(timing), ffi.new("uint64_t[1]")
  if type(fields) == "string" then
    check(C.st_start_json(self.handle, kind, entity(owner), when, fields, id))
  else
    local bytes = value.encode(self:codec("ticklite", kind), fields)
    check(C.st_start(self.handle, kind, entity(owner), when, bytes, #bytes, id))
  end
  return integer.narrow(id[0])
end

---@param ticklite integer
---@return boolean running whether it was
function Writer:cancel(ticklite)
  return reacting(self, C.st_cancel, integer.wide(ticklite))
end

---@param cue string
---@param subject? st.Entity
---@param item? any
function Writer:emit(cue, subject, item)
  local bytes = value.encode(self:codec("cue", cue), item)
  check(C.st_emit(self.handle, cue, entity(subject), bytes, #bytes))
end

---@param target st.Entity
---@param source st.Entity?
---@param amount st.Number
function Writer:hurt(target, source, amount)
  check(C.st_hurt(self.handle, entity(target), entity(source), fixed(amount)))
end

---@param target st.Entity
---@param source st.Entity?
---@param amount st.Number
function Writer:pierce(target, source, amount)
  check(C.st_pierce(self.handle, entity(target), entity(source), fixed(amount)))
end

---@param id st.Entity
---@return boolean fired
function Writer:fire(id)
  return reacting(self, C.st_fire, entity(id))
end

---@param id st.Entity
function Writer:reload(id)
  reacting(self, C.st_reload, entity(id))
end

---@param body st.Body
---@param projectile table|string as in {damage = {amount = 5, source = st.json.id(shooter)}}
---@param timing? st.Timing
---@return st.Entity
function Writer:launch(body, projectile, timing)
  local def, when, text = struct.body.from(body), struct.timing.from(timing), json.text(projectile)
  return tonumber(library.handle(function(out) return C.st_launch(self.handle, def, when, text, out) end))
end

---@param id st.Entity
---@param mover table|string as in {gravity = {0, -30}}
function Writer:add_mover(id, mover)
  check(C.st_add_mover(self.handle, entity(id), json.text(mover)))
end

---@param id st.Entity
---@param body st.Body
---@param ... st.Shape
function Writer:add_body(id, body, ...)
  check(C.st_add_body(self.handle, entity(id), struct.body.from(body), struct.shape.array({ ... })))
end

---@param id st.Entity
function Writer:remove_body(id)
  check(C.st_remove_body(self.handle, entity(id)))
end

---@param id st.Entity
---@param shape st.Shape
function Writer:add_shape(id, shape)
  check(C.st_add_shape(self.handle, entity(id), struct.shape.from(shape)))
end

---@param id st.Entity
---@param number integer a shape's `number`, from 0
function Writer:remove_shape(id, number)
  check(C.st_remove_shape(self.handle, entity(id), integer.count(number)))
end

---@param id st.Entity
---@param joint st.Joint
function Writer:add_joint(id, joint)
  check(C.st_add_joint(self.handle, entity(id), struct.joint.from(joint)))
end

---@param id st.Entity
function Writer:remove_joint(id)
  check(C.st_remove_joint(self.handle, entity(id)))
end

---@param inputs st.PhysicsInput[]
function Writer:push(inputs)
  check(C.st_push(self.handle, struct.physics_input.array(inputs)))
end

return Writer
