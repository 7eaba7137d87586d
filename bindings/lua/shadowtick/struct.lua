--- The header's structs as Lua tables with the same field names. A field that is left out is zero.
local ffi = require("shadowtick.native")
local fixed = require("shadowtick.fixed")
local integer = require("shadowtick.integer")
local library = require("shadowtick.library")
local vec = require("shadowtick.vec")

local function same(value)
  return value
end

local function flag(value)
  if type(value) ~= "boolean" then
    library.refuse("%s is not a boolean", tostring(value))
  end
  return value and 1 or 0
end

local function vecs(length)
  return {
    from = function(list)
      local array = {}
      for i = 1, integer.within(#list, 0, length) do
        array[i] = vec.of(list[i])
      end
      return ffi.new("st_vec[" .. length .. "]", array)
    end,
    read = function(array)
      local list = {}
      for i = 1, length do
        list[i] = ffi.new("st_vec", array[i - 1])
      end
      return list
    end,
  }
end

-- Each kind of field has from(Lua value) and read(C value), which keeps no reference to its argument.
local struct = {
  fixed = { from = fixed, read = same },
  vec = { from = vec.of, read = ffi.typeof("st_vec") },
  id = { from = integer.entity, read = tonumber },
  int = { from = integer.wide, read = integer.narrow },
  bits = { from = integer.wide, read = same },
  count = { from = integer.count, read = same },
  flag = { from = flag, read = function(n) return n ~= 0 end },
  float = { read = same },
  text = { read = ffi.string },
  sticks = vecs(4),
  points = vecs(8),
  secret = {
    from = function(text) return ffi.new("uint8_t[16]", { text:byte(1, 16) }) end,
    read = function(bytes) return ffi.string(bytes, 16) end,
  },
}

--- groups has the names of the fields of each kind.
local function define(name, groups)
  local ctype, fields = ffi.typeof("st_" .. name), {}
  local pointer = ffi.typeof("$ *", ctype)
  for kind, names in pairs(groups) do
    for field in names:gmatch("%S+") do
      fields[field] = struct[kind]
    end
  end
  local this = { new = ctype, fields = fields }

  local function fill(target, values)
    for field, value in pairs(values) do
      if not fields[field] then
        library.refuse("st_%s has no field %s", name, tostring(field))
      end
      target[field] = fields[field].from(value)
    end
    return target
  end

  function this.from(values)
    return fill(ctype(), values or {})
  end

  function this.array(list)
    local array = ffi.new("st_" .. name .. "[?]", #list)
    for i, values in ipairs(list) do
      fill(array[i - 1], values)
    end
    return array, #list
  end

  function this.read(source)
    local values = {}
    for field, kind in pairs(fields) do
      values[field] = kind.read(source[field])
    end
    return values
  end

  --- Reads what a call puts in one struct, or returns nil for ST_NOTHING.
  function this.one(call)
    local out = ctype()
    return library.check(call(out)) and this.read(out) or nil
  end

  function this.list(call)
    local buffer, count = library.fetch(ffi.sizeof(ctype), call)
    local items, list = ffi.cast(pointer, buffer), {}
    for i = 1, count or 0 do
      list[i] = this.read(items[i - 1])
    end
    return list
  end

  struct[name] = this
end

---@alias st.Timing {every?: integer, offset?: integer, lifetime?: integer}
define("timing", { int = "every offset lifetime" })

---@alias st.StockEvent {subject: st.Entity, source: st.Entity, target: st.Entity, amount: st.Fixed, point: st.Vec, normal: st.Vec}
define("stock_event", { id = "subject source target", fixed = "amount", vec = "point normal" })

---@alias st.SystemDef {width?: integer, lag?: integer, offset?: integer, mode?: integer, late?: integer, max_age?: integer, timeout_ms?: integer, own_thread?: boolean}
define("system_def", { count = "width lag offset mode late max_age timeout_ms", flag = "own_thread" })

---@alias st.Rules {seed?: integer, gravity?: st.Point, rate?: integer, solver?: integer, physics_lookback?: integer, input_lookback?: integer, no_sleep?: boolean}
define("rules", { bits = "seed", vec = "gravity", count = "rate solver physics_lookback input_lookback", flag = "no_sleep" })

---@alias st.Options {workers?: integer, history?: integer, jitter_us?: integer}
define("options", { count = "workers history jitter_us", flag = "callbacks_on_caller" })

---@alias st.Progress {tick: integer, hash: ffi.cdata*, windows: integer, requests: integer, stalls: integer, rate: integer, running: boolean}
define("progress", { int = "tick windows requests stalls", bits = "hash", count = "rate", flag = "running" })

---@alias st.Held {buttons?: integer, sticks?: st.Point[], absent?: boolean}
define("held", { int = "buttons", sticks = "sticks", flag = "absent" })

---@class st.Body
---@field entity? st.Entity
---@field position? st.Point
---@field velocity? st.Point
---@field angle? st.Number
---@field spin? st.Number
---@field damping? st.Number
---@field angular_damping? st.Number
---@field gravity_scale? st.Number
---@field mass? st.Fixed
---@field type? integer
---@field flags? integer
define("body", {
  id = "entity", vec = "position velocity", fixed = "angle spin damping angular_damping gravity_scale mass",
  count = "type flags",
})

---@class st.Shape
---@field kind? integer
---@field points? st.Point[]
---@field point_count? integer
---@field radius? st.Number
---@field density? st.Number
---@field friction? st.Number
---@field restitution? st.Number
---@field layers? integer
---@field mask? integer
---@field sensor? boolean
---@field number? integer
define("shape", {
  points = "points", fixed = "radius density friction restitution", count = "kind point_count layers mask number",
  flag = "sensor",
})

---@class st.Joint
---@field kind integer
---@field a? st.Entity
---@field b st.Entity
---@field anchor_a? st.Point
---@field anchor_b? st.Point
---@field axis? st.Point
---@field length? st.Number
---@field hertz? st.Number
---@field damping_ratio? st.Number
---@field lower? st.Number
---@field upper? st.Number
---@field motor_speed? st.Number
---@field max_torque? st.Number
---@field limited? boolean
---@field collide? boolean
define("joint", {
  id = "a b", vec = "anchor_a anchor_b axis", fixed = "length hertz damping_ratio lower upper motor_speed max_torque",
  count = "kind", flag = "limited collide",
})

---@class st.Query
---@field kind? integer
---@field from st.Point
---@field to? st.Point
---@field radius? st.Number
---@field angle? st.Number
---@field ignore? st.Entity
---@field shape? integer an index into the call's shapes
---@field layers? integer
---@field flags? integer
---@field most? integer
---@field ticks_ago? integer
define("query", { vec = "from to", fixed = "radius angle", id = "ignore", count = "kind shape layers flags most ticks_ago" })

---@alias st.Hit {body: st.Entity, point: st.Vec, normal: st.Vec, fraction: st.Fixed, distance: st.Fixed, query: integer, shape: integer, inside: boolean}
define("hit", { id = "body", vec = "point normal", fixed = "fraction distance", count = "query shape", flag = "inside" })

---@alias st.Contact {a: st.Entity, b: st.Entity, point: st.Vec, normal: st.Vec, impulse: st.Fixed, kind: integer, shape_a: integer, shape_b: integer}
define("contact", { id = "a b", vec = "point normal", fixed = "impulse", count = "kind shape_a shape_b" })

---@alias st.PhysicsInput {entity: st.Entity, kind: integer, value?: st.Point, point?: st.Point}
define("physics_input", { id = "entity", vec = "value point", count = "kind" })

---@alias st.WindowInfo {tick: integer, due: integer, last_start: integer, last_fate: integer, broken: integer}
define("window_info", { int = "tick due last_start", count = "last_fate broken" })

---@alias st.Frame {time: number, tick: integer, view: st.View, cut: boolean, lost: integer}
define("frame", { float = "time", int = "tick", bits = "view", flag = "cut", count = "lost" })

---@alias st.Transform {entity: st.Entity, x: number, y: number, angle: number}
define("transform", { id = "entity", float = "x y angle" })

---@alias st.Event {kind: integer, name: string, tick: integer, entity: st.Entity, cue: integer, moot: boolean, value: any}
define("event", { int = "tick cue", id = "entity", count = "kind", flag = "moot", text = "name" })

---@alias st.Ticket {seat: integer, secret: string}
define("ticket", { count = "seat", secret = "secret" })

---@alias st.Room {options?: st.Options, ticket?: st.Ticket, last_tick?: integer, players?: integer, seats?: integer, delay?: integer, depth?: integer, flags?: integer, timeout_ms?: integer}
define("room", { options = "options", ticket = "ticket", int = "last_tick", count = "players seats delay depth flags timeout_ms" })

---@alias st.SessionInfo {world?: st.World, ticket: st.Ticket, tick: integer, confirmed: integer, agreed: integer, hash: ffi.cdata*, round_trip_ns: integer, rollbacks: integer, stalls: integer, phase: integer, seat: integer, delay: integer, paused: boolean}
define("session_info", {
  bits = "world hash", ticket = "ticket", int = "tick confirmed agreed round_trip_ns rollbacks stalls",
  count = "phase seat delay", flag = "paused",
})

return struct
