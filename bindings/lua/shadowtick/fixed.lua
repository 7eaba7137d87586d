local ffi = require("shadowtick.native")
local integer = require("shadowtick.integer")
local library = require("shadowtick.library")
local C = library.C

local int64 = ffi.typeof("int64_t")
local ONE = 2 ^ 32

--- 32.32 fixed point in an int64_t. Add, subtract and compare two of them with Lua's operators, and
--- multiply or divide one by a whole Lua number. In `x + 1` and `x < 1` the 1 is 2^-32: write fixed(1).
---@alias st.Fixed ffi.cdata*

--- An st.Fixed, decimal text such as "0.1", or a Lua number that fixed point holds exactly, such as 2.5.
---@alias st.Number st.Fixed|number|string

--- Fixed-point maths, which gives the same bits on every CPU. Calling it converts an st.Number.
---@class st.fixed
---@overload fun(value: st.Number): st.Fixed
local fixed = { ONE = int64(ONE) }

---@param value st.Number
---@return st.Fixed
local function of(value)
  if type(value) == "number" then
    local raw = value * ONE
    if raw % 1 ~= 0 or value < -2 ^ 31 or value >= 2 ^ 31 then
      library.refuse('fixed point cannot hold %.14g exactly: pass it as text, as in "0.1", or use fixed.round', value)
    end
    return int64(raw)
  elseif type(value) == "string" then
    local out = ffi.new("st_fixed[1]")
    library.check(C.st_fixed_parse(value, out))
    return out[0]
  elseif not ffi.istype(int64, value) then
    library.refuse("%s is not a number", tostring(value))
  end
  return value
end

--- Returns the nearest value to a float, such as a stick's position.
---@param value number
---@return st.Fixed
function fixed.round(value)
  return C.st_fixed_from_double(value)
end

---@param numerator integer
---@param denominator integer
---@return st.Fixed
function fixed.ratio(numerator, denominator)
  return C.st_fixed_ratio(integer.wide(numerator), integer.wide(denominator))
end

--- For drawing. Keep floats out of rules.
---@param value st.Number
---@return number
function fixed.float(value)
  return tonumber(of(value)) / ONE
end

--- Returns the shortest text that reads back the same.
---@param value st.Number
---@return string
function fixed.format(value)
  return library.text(function(...) return C.st_fixed_format(of(value), ...) end)
end

---@return fun(a: st.Number): st.Fixed
local function unary(call)
  return function(a) return call(of(a)) end
end

---@return fun(a: st.Number, b: st.Number): st.Fixed
local function binary(call)
  return function(a, b) return call(of(a), of(b)) end
end

fixed.sqrt = unary(C.st_fixed_sqrt)
fixed.sin = unary(C.st_fixed_sin)
fixed.cos = unary(C.st_fixed_cos)
fixed.exp = unary(C.st_fixed_exp)
fixed.log = unary(C.st_fixed_log)
fixed.mul = binary(C.st_fixed_mul)
fixed.div = binary(C.st_fixed_div)
fixed.pow = binary(C.st_fixed_pow)
fixed.atan2 = binary(C.st_fixed_atan2)
fixed.hypot = binary(C.st_fixed_hypot)

return setmetatable(fixed, { __call = function(_, value) return of(value) end })
