local ffi = require("shadowtick.native")
local fixed = require("shadowtick.fixed")
local integer = require("shadowtick.integer")
local library = require("shadowtick.library")
local C, check = library.C, library.check

--- A stream of random numbers that is the same on every peer.
---@class st.Random
local Random = {}

local stream = ffi.metatype("st_random", { __index = Random })
local drawn = ffi.new("int64_t[1]")

---@return ffi.cdata* bits a uint64_t
function Random:bits()
  return library.handle(function(out) return C.st_random_bits(self, out) end)
end

--- Draws from low up to, but not including, high.
---@param low integer
---@param high integer
---@return integer
function Random:integer(low, high)
  check(C.st_random_between(self, integer.wide(low), integer.wide(high), drawn))
  return integer.narrow(drawn[0])
end

--- Draws from low up to, but not including, high.
---@param low st.Number
---@param high st.Number
---@return st.Fixed
function Random:fixed(low, high)
  check(C.st_random_between(self, fixed(low), fixed(high), drawn))
  return drawn[0]
end

local random = { stream = stream }

---@param seed integer
---@param tick integer
---@param id integer
---@return st.Random
function random.start(seed, tick, id)
  local started = stream()
  check(C.st_random_start(integer.wide(seed), integer.wide(tick), integer.wide(id), started))
  return started
end

return random
