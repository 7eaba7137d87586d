--- Loads the library, raises its errors and grows its buffers.
local ffi = require("shadowtick.native")

local C = ffi.load(
  os.getenv("SHADOWTICK_LIBRARY")
    or package.searchpath("libshadowtick", package.cpath)
    or package.searchpath("shadowtick", package.cpath)
    or "shadowtick"
)

local version, wanted = C.st_abi_version(), C.ST_ABI_MAJOR * 65536 + C.ST_ABI_MINOR
if version < wanted or version >= (C.ST_ABI_MAJOR + 1) * 65536 then
  error(("shadowtick: the library has ABI %d.%d and the binding %d.%d: take both from one release"):format(
    math.floor(version / 65536), version % 65536, C.ST_ABI_MAJOR, C.ST_ABI_MINOR))
end

local library = { C = C }

--- What a call raises.
---@class st.Error
---@field status integer such as st.MISMATCH
---@field message string
local Error = {}

function Error:__tostring()
  return "shadowtick: " .. self.message
end

function Error.__concat(a, b)
  return tostring(a) .. tostring(b)
end

function library.raise(status, message)
  error(setmetatable({ status = status, message = message }, Error))
end

--- Raises st.INVALID for an argument that never reached the library.
function library.refuse(format, ...)
  library.raise(C.ST_INVALID, format:format(...))
end

-- One buffer serves every call, so a result must be copied out before the next.
local capacity, needed = 4096, ffi.new("uint32_t[1]")
local words = ffi.new("uint64_t[?]", capacity / 8)

local function grow(size)
  capacity = math.ceil(size * 1.25 / 8) * 8
  words = ffi.new("uint64_t[?]", capacity / 8)
end

function library.message()
  while C.st_error_message(ffi.cast("char *", words), capacity, needed) == C.ST_SHORT_BUFFER do
    grow(needed[0])
  end
  return ffi.string(words, needed[0] - 1)
end

--- Raises a status that is an error, and otherwise says whether it is ST_OK.
function library.check(status)
  if status < 0 then
    library.raise(status, library.message())
  end
  return status == C.ST_OK
end

--- Calls fill(buffer, capacity, count) until its items of so many bytes fit.
--- Returns the buffer and the count, or nil for ST_NOTHING.
function library.fetch(size, fill)
  while true do
    local buffer = ffi.cast("void *", words)
    local status = fill(buffer, math.floor(capacity / size), needed)
    if status ~= C.ST_SHORT_BUFFER then
      if library.check(status) then
        return buffer, needed[0]
      end
      return nil
    end
    grow(needed[0] * size)
  end
end

function library.bytes(fill)
  local buffer, size = library.fetch(1, fill)
  return buffer and ffi.string(buffer, size)
end

function library.text(fill)
  local buffer, size = library.fetch(1, fill)
  return buffer and ffi.string(buffer, size - 1)
end

--- Calls a function whose last parameter receives a handle or an id. Returns nil for ST_NOTHING.
function library.handle(fill)
  local out = ffi.new("uint64_t[1]")
  return library.check(fill(out)) and out[0] or nil
end

return library
