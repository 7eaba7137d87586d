--- Shadowtick for LuaJIT and LÖVE. Start from `st.game()`: see docs/bindings.md, and
--- include/shadowtick.h for what each call does.
---
--- The header's constants are here without their prefix, as in `st.STATIC`.
local ffi = require("shadowtick.native")
local fixed = require("shadowtick.fixed")
local json = require("shadowtick.json")
local library = require("shadowtick.library")
local random = require("shadowtick.random")
local shape = require("shadowtick.shape")
local C = library.C

---@class st
---@field [string] integer
local st = {
  C = C,
  game = require("shadowtick.game"),
  vec = require("shadowtick.vec").new,
  fixed = fixed,
  random = random.start,
  shape = shape,
  json = json,
}

--- Destroys every object, as before a restart.
function st.shutdown()
  library.check(C.st_shutdown())
end

--- Takes the oldest warning that the library has logged.
---@return string?
function st.warning()
  return library.text(C.st_next_warning)
end

--- Spells a hash as the command line does.
---@param hash ffi.cdata*
---@return string
function st.hex(hash)
  return require("bit").tohex(ffi.cast("uint64_t", hash))
end

return setmetatable(st, {
  __index = function(_, name)
    st[name] = C["ST_" .. name]
    return st[name]
  end,
})
