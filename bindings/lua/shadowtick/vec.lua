local ffi = require("shadowtick.native")
local fixed = require("shadowtick.fixed")
local library = require("shadowtick.library")

--- An st_vec.
---@class st.Vec
---@field x st.Fixed
---@field y st.Fixed
---@operator add(st.Vec): st.Vec
---@operator sub(st.Vec): st.Vec
---@operator unm: st.Vec
---@operator mul(st.Number): st.Vec
---@operator div(st.Number): st.Vec
local Vec = {}

---@alias st.Point st.Vec|[st.Number, st.Number]

local raw = ffi.typeof("st_vec")
local vec = {}

function vec.is(value)
  return ffi.istype(raw, value)
end

---@param x st.Number
---@param y st.Number
---@return st.Vec
function vec.new(x, y)
  return raw(fixed(x), fixed(y))
end

---@param point st.Point
---@return st.Vec
function vec.of(point)
  if vec.is(point) then
    return point
  elseif type(point) ~= "table" or #point ~= 2 then
    library.refuse("%s is not a vec: pass st.vec(x, y) or {x, y}", tostring(point))
  end
  return vec.new(point[1], point[2])
end

---@return st.Fixed
function Vec:length()
  return fixed.hypot(self.x, self.y)
end

--- Zero stays zero.
---@return st.Vec
function Vec:unit()
  local length = self:length()
  return length == 0 and raw() or self / length
end

---@param other st.Vec
---@return st.Fixed
function Vec:dot(other)
  return fixed.mul(self.x, other.x) + fixed.mul(self.y, other.y)
end

--- Turns it a quarter of the way round, anticlockwise.
---@return st.Vec
function Vec:left()
  return raw(-self.y, self.x)
end

--- For drawing.
---@return number x, number y
function Vec:floats()
  return fixed.float(self.x), fixed.float(self.y)
end

ffi.metatype(raw, {
  __index = Vec,
  __add = function(a, b) return raw(a.x + b.x, a.y + b.y) end,
  __sub = function(a, b) return raw(a.x - b.x, a.y - b.y) end,
  __unm = function(a) return raw(-a.x, -a.y) end,
  __mul = function(a, k) return raw(fixed.mul(a.x, k), fixed.mul(a.y, k)) end,
  __div = function(a, k) return raw(fixed.div(a.x, k), fixed.div(a.y, k)) end,
  __eq = function(a, b) return vec.is(a) and vec.is(b) and a.x == b.x and a.y == b.y end,
  __tostring = function(a) return ("(%s, %s)"):format(fixed.format(a.x), fixed.format(a.y)) end,
})

return vec
