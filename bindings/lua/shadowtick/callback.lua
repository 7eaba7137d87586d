--- Lets the library call Lua. There is one C callback of each type for the whole process, because LuaJIT has few
--- and never collects them. The user pointer is the number of the Lua function.
local ffi = require("shadowtick.native")
local library = require("shadowtick.library")

local callback = {}

local functions, last = setmetatable({}, { __mode = "v" }), 0
local types, failure

--- Returns the user pointer of run(types, ...), which the caller must keep from being collected.
function callback.register(run)
  last = last + 1
  functions[last] = run
  return ffi.cast("void *", last)
end

local function trace(cause)
  return debug.traceback(tostring(cause), 2)
end

-- An error must not unwind through Go's frames, so it waits here until the library has returned.
local function dispatch(user, ...)
  local ok, cause = xpcall(functions[tonumber(ffi.cast("uintptr_t", user))], trace, types, ...)
  if not ok then
    failure = failure or cause
  end
  return ok and 0 or 1
end

callback.ticklite = ffi.cast("st_ticklite_fn", dispatch)
callback.handler = ffi.cast("st_handler_fn", dispatch)
callback.setup = ffi.cast("st_setup_fn", dispatch)

--- Makes a call that may call back, for a world with these types. Returns a status that is no error.
function callback.during(world_types, call, ...)
  local outer_types, outer_failure = types, failure
  types, failure = world_types, nil
  local status = call(...)
  local cause = failure
  types, failure = outer_types, outer_failure
  if status < 0 then
    library.raise(status, library.message() .. (cause and "\n" .. tostring(cause) or ""))
  end
  return status
end

-- LuaJIT aborts the process if a C function that compiled code called calls back.
jit.off(callback.during)

return callback
