local ffi = require("shadowtick.native")
local integer = require("shadowtick.integer")
local json = require("shadowtick.json")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local value = require("shadowtick.value")
local C, check, count, entity = library.C, library.check, integer.count, integer.entity

--- Reads one tick.
---@class st.View
---@field handle ffi.cdata*
---@field protected types table
local View = {}
View.__index = View

--- Gives a handle the methods of View, or of a class that extends it.
function View.wrap(class, handle, types)
  return setmetatable({ handle = handle, types = types }, class)
end

function View.extend()
  local class = setmetatable({}, View)
  class.__index = class
  return class
end

---@protected
function View:codec(noun, name)
  return self.types:codec(self.handle, noun, name)
end

local function ids(call)
  local buffer, length = library.fetch(8, call)
  local array, list = ffi.cast("st_entity *", buffer), {}
  for i = 1, length do
    list[i] = tonumber(array[i - 1])
  end
  return list
end

--- For a view from World:pin.
function View:release()
  check(C.st_view_release(self.handle))
end

---@return integer tick, ffi.cdata* hash
function View:tick()
  local tick, hash = ffi.new("st_tick[1]"), ffi.new("uint64_t[1]")
  check(C.st_view_tick(self.handle, tick, hash))
  return tonumber(tick[0]), hash[0]
end

---@return st.Entity[]
function View:entities()
  return ids(function(...) return C.st_entities(self.handle, ...) end)
end

---@param id st.Entity
---@return boolean
function View:alive(id)
  return check(C.st_alive(self.handle, entity(id)))
end

---@param name string
---@return st.Entity?
function View:find(name)
  return tonumber((library.handle(function(out) return C.st_find(self.handle, name, out) end)))
end

--- Reads an attribute, tag, link or parent, or with no entity a global. Returns nil if there is no value.
---@param name string
---@param id? st.Entity
---@param ticks_ago? integer
---@return any
function View:get(name, id, ticks_ago)
  local codec = self:codec("attribute", name)
  local buffer = library.fetch(1, function(...) return C.st_get(self.handle, name, entity(id), count(ticks_ago), ...) end)
  return buffer and value.decode(codec, buffer)
end

---@param name string
---@param id? st.Entity
---@param ticks_ago? integer
---@return string?
function View:get_json(name, id, ticks_ago)
  return library.text(function(...) return C.st_get_json(self.handle, name, entity(id), count(ticks_ago), ...) end)
end

---@param name string
---@return st.Entity[]
function View:holders(name)
  return ids(function(...) return C.st_holders(self.handle, name, ...) end)
end

--- Reads a value for each entity. One that lacks the attribute gives its zero.
---@param name string
---@param entities st.Entity[]
---@return any[]
function View:column(name, entities)
  local codec, array, length = self:codec("attribute", name), integer.entities(entities)
  local buffer = library.fetch(1, function(...) return C.st_column(self.handle, name, array, length, ...) end)
  local at, list = ffi.cast("const uint8_t *", buffer), {}
  for i = 1, length do
    list[i], at = codec.take(at)
  end
  return list
end

--- Gives an entity, or with none the whole world.
---@param id? st.Entity
---@return string?
function View:export_json(id)
  return library.text(function(...) return C.st_export_json(self.handle, entity(id), ...) end)
end

---@return table
function View:describe()
  return json.decode(library.text(function(...) return C.st_view_describe(self.handle, ...) end))
end

--- Players count from 0.
---@param player integer
---@param ticks_ago? integer
---@return {buttons: integer, sticks: st.Vec[], absent: boolean}
function View:held(player, ticks_ago)
  return struct.held.one(function(out) return C.st_read_held(self.handle, count(player), count(ticks_ago), out) end)
end

--- Goes through the orders of a command: `for player, value in view:orders("build")`.
---@param command string
---@param ticks_ago? integer
---@return fun(): integer?, any
function View:orders(command, ticks_ago)
  local codec, player, n = self:codec("command", command), ffi.new("uint32_t[1]"), -1
  local function read(...)
    return C.st_read_order(self.handle, command, count(ticks_ago), n, player, ...)
  end
  return function()
    n = n + 1
    local buffer = library.fetch(1, read)
    if buffer then
      return player[0], value.decode(codec, buffer)
    end
  end
end

---@param name string
---@param ticks_ago? integer
---@return st.StockEvent[]
function View:stock_events(name, ticks_ago)
  return struct.stock_event.list(function(...) return C.st_stock_events(self.handle, name, count(ticks_ago), ...) end)
end

---@param name string
---@param id st.Entity
---@return st.Fixed
function View:modified(name, id)
  local out = ffi.new("st_fixed[1]")
  check(C.st_modified(self.handle, name, entity(id), out))
  return out[0]
end

---@param id st.Entity
---@return boolean
function View:can_fire(id)
  return check(C.st_can_fire(self.handle, entity(id)))
end

--- Lists the bodies of some entities, with zeros for one that has none, or else every body.
---@param entities? st.Entity[]
---@return st.Body[]
function View:bodies(entities)
  if not entities then
    return struct.body.list(function(...) return C.st_bodies(self.handle, ...) end)
  end
  local array, length = integer.entities(entities)
  return struct.body.list(function(...) return C.st_bodies_of(self.handle, array, length, ...) end)
end

---@param id st.Entity
---@return st.Body?
function View:body(id)
  local body = self:bodies({ entity(id) })[1]
  return body.entity ~= 0 and body or nil
end

---@param id st.Entity
---@return st.Shape[]
function View:shapes(id)
  return struct.shape.list(function(...) return C.st_shapes_of(self.handle, entity(id), ...) end)
end

---@param id st.Entity
---@return st.Joint?
function View:joint(id)
  return struct.joint.one(function(out) return C.st_joint_of(self.handle, entity(id), out) end)
end

--- Answers queries in order. A hit's `query` is an index into the list, from 1.
---@param queries st.Query[]
---@param shapes? st.Shape[]
---@return st.Hit[]
function View:ask(queries, shapes)
  local asked, asked_count = struct.query.array(queries)
  local forms, form_count = struct.shape.array(shapes or {})
  local hits = struct.hit.list(function(...) return C.st_ask(self.handle, asked, asked_count, forms, form_count, ...) end)
  for _, hit in ipairs(hits) do
    hit.query = hit.query + 1
  end
  return hits
end

---@param ticks_ago? integer
---@return st.Contact[]
function View:contacts(ticks_ago)
  return struct.contact.list(function(...) return C.st_contacts(self.handle, count(ticks_ago), ...) end)
end

return View
