--- Checks whole numbers on their way to C, where the FFI would silently wrap or truncate them.
local ffi = require("shadowtick.native")
local library = require("shadowtick.library")

local int64, uint64 = ffi.typeof("int64_t"), ffi.typeof("uint64_t")
local EXACT = 2 ^ 53

---@alias st.Entity integer A Lua number, so it can be a table's key. 0 is none.

local integer = {}

--- Returns a Lua number or a 64-bit cdata that is whole and from low to high.
function integer.within(n, low, high)
  local whole = type(n) == "number" and n % 1 == 0 or ffi.istype(int64, n) or ffi.istype(uint64, n)
  local near = whole and tonumber(n)
  if not whole or near < low or near > high then
    library.refuse("%s is not a whole number from %.0f to %.0f", tostring(n), low, high)
  end
  return n
end

--- nil is 0.
function integer.count(n)
  return n == nil and 0 or tonumber(integer.within(n, 0, 2 ^ 32 - 1))
end

--- Takes any 64 bits as cdata, and a Lua number only where that cannot have been rounded.
function integer.wide(n)
  if ffi.istype(int64, n) or ffi.istype(uint64, n) then
    return n
  end
  return int64(integer.within(n, -EXACT, EXACT))
end

--- nil is none.
function integer.entity(id)
  return id == nil and 0 or integer.within(id, 0, EXACT)
end

--- Returns a Lua number if one can hold n exactly, and otherwise n.
function integer.narrow(n)
  local near = tonumber(n)
  return math.abs(near) < EXACT and near or n
end

--- Rounds up, so that 1/60 s is enough for a tick at 60 a second.
function integer.nanoseconds(seconds)
  return int64(integer.within(math.ceil(seconds * 1e9), -2 ^ 62, 2 ^ 62))
end

--- Returns a C array of the entities in a list, or of one entity, and their count.
function integer.entities(list)
  if type(list) ~= "table" then
    list = { integer.entity(list) }
  end
  local array = ffi.new("st_entity[?]", #list)
  for i = 1, #list do
    array[i - 1] = integer.entity(list[i])
  end
  return array, #list
end

return integer
