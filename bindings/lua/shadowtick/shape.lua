--- Makes shapes. The last argument of each replaces defaults, as in {layers = 2, friction = 0}.
local ffi = require("shadowtick.native")
local fixed = require("shadowtick.fixed")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local vec = require("shadowtick.vec")
local C = library.C

local function make(kind, points, radius, settings)
  local array = ffi.new("st_vec[?]", #points)
  for i, point in ipairs(points) do
    array[i - 1] = vec.of(point)
  end
  local made = struct.shape.one(function(out) return C.st_shape_make(kind, array, #points, fixed(radius), out) end)
  for field, value in pairs(settings or {}) do
    made[field] = value
  end
  return made
end

local shape = {}

--- Its centre is points[1].
---@param radius st.Number
---@param settings? st.Shape
---@return st.Shape
function shape.circle(radius, settings)
  return make(C.ST_CIRCLE, {}, radius, settings)
end

---@param width st.Number
---@param height st.Number
---@param settings? st.Shape
---@return st.Shape
function shape.box(width, height, settings)
  return make(C.ST_BOX, { { width, height } }, 0, settings)
end

---@param a st.Point
---@param b st.Point
---@param radius st.Number
---@param settings? st.Shape
---@return st.Shape
function shape.capsule(a, b, radius, settings)
  return make(C.ST_CAPSULE, { a, b }, radius, settings)
end

---@param a st.Point
---@param b st.Point
---@param settings? st.Shape
---@return st.Shape
function shape.segment(a, b, settings)
  return make(C.ST_SEGMENT, { a, b }, 0, settings)
end

---@param points st.Point[]
---@param settings? st.Shape
---@return st.Shape
function shape.polygon(points, settings)
  return make(C.ST_POLYGON, points, 0, settings)
end

return shape
