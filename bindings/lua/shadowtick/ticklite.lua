--- Runs a ticklite's Lua methods over the library's batches.
local ffi = require("shadowtick.native")
local View = require("shadowtick.view")
local Writer = require("shadowtick.writer")
local library = require("shadowtick.library")
local struct = require("shadowtick.struct")
local C = library.C

--- The ticklite that is running. Like its state, it is good only until the method returns.
---@class st.Instance
---@field id integer
---@field owner st.Entity
---@field random st.Random
---@field ending integer in expire, why
---@field package raw ffi.cdata*
local Instance = {}
Instance.__index = Instance

--- In apply, ends this ticklite.
function Instance:finish()
  self.raw["end"] = 1
end

--- A state is a C struct of the kind's fields: int64_t for a number or an integer, st_vec, and uint64_t for an id.
--- Its arrays count from 0, and have no bounds checks.
---@class st.Kind
---@field fields? string such as "number speed, id target"
---@field every? integer
---@field offset? integer
---@field lifetime? integer
---@field phase? integer
---@field calculate? fun(state: any, view: st.View, it: st.Instance)
---@field apply? fun(state: any, writer: st.Writer, it: st.Instance)
---@field expire? fun(state: any, writer: st.Writer, it: st.Instance)

local methods = { calculate = C.ST_CALCULATE, apply = C.ST_APPLY, expire = C.ST_EXPIRE }
local ctypes = { number = "st_fixed", integer = "int64_t", vec = "st_vec", id = "st_entity" }

-- LuaJIT never frees a type, so each is made once.
local pointers = {}

-- The library has accepted the fields. Names go in as parameters, since they may be C's keywords.
local function pointer_to(fields)
  if not pointers[fields] then
    local members, names = {}, {}
    for kind, name, length in fields:gmatch("(%a+)%s+([%w_]+)([^,]*)") do
      local count = tonumber(length:match("%d+") or "")
      names[#names + 1] = name
      members[#names] = ctypes[kind] .. " $" .. (count and "[" .. count .. "];" or ";")
    end
    pointers[fields] = ffi.typeof("$ *", ffi.typeof("struct {" .. table.concat(members) .. "}", unpack(names)))
  end
  return pointers[fields]
end

--- Returns a kind's st_ticklite_def, and the function that runs its batches.
return function(kind)
  local def, fields, timing, by_method = ffi.new("st_ticklite_def"), kind.fields or "", {}, {}
  for key, setting in pairs(kind) do
    if methods[key] then
      def.methods, by_method[methods[key]] = def.methods + methods[key], setting
    elseif struct.timing.fields[key] then
      timing[key] = setting
    elseif key ~= "fields" and key ~= "phase" then
      library.refuse("a ticklite has no %s: use fields, every, offset, lifetime, phase, calculate, apply or expire", key)
    end
  end
  if def.methods == 0 then
    library.refuse("a ticklite needs a calculate, apply or expire function")
  end
  def.timing, def.phase = struct.timing.from(timing), kind.phase or C.ST_PHASE_NORMAL

  return def, function(types, method, handle, instances, bytes, count)
    local access = View.wrap(method == C.ST_CALCULATE and View or Writer, handle, types)
    local run, states, it = by_method[method], ffi.cast(pointer_to(fields), bytes), setmetatable({}, Instance)
    for i = 0, count - 1 do
      local raw = instances[i]
      it.raw, it.random, it.ending = raw, raw.random, raw.ending
      it.id, it.owner = tonumber(raw.id), tonumber(raw.owner)
      run(states + i, access, it)
    end
  end
end
