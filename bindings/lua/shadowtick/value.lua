--- Turns Lua values into the library's bytes and back, by the schemas in its description of a game.
local ffi = require("shadowtick.native")
local fixed = require("shadowtick.fixed")
local integer = require("shadowtick.integer")
local json = require("shadowtick.json")
local library = require("shadowtick.library")
local vec = require("shadowtick.vec")
local C, refuse = library.C, library.refuse

-- A codec has put(parts, value), which appends strings and takes nil as zero, and take(pointer), which
-- returns a value and a pointer past it.

local function expect(kind, value)
  if value ~= nil and type(value) ~= kind then
    refuse("%s is not a %s", tostring(value), kind)
  end
end

local function same(value)
  return value
end

local function scalar(ctype, to_c, to_lua)
  local cell, size = ffi.new(ctype .. "[1]"), ffi.sizeof(ctype)
  local zero = ("\0"):rep(size)
  return {
    put = function(parts, value)
      if value ~= nil then
        cell[0] = to_c(value)
      end
      parts[#parts + 1] = value == nil and zero or ffi.string(cell, size)
    end,
    take = function(at)
      ffi.copy(cell, at, size)
      return to_lua(cell[0]), at + size
    end,
  }
end

local codecs = {
  q32 = scalar("int64_t", fixed, same),
  int64 = scalar("int64_t", integer.wide, integer.narrow),
  uint64 = scalar("uint64_t", integer.wide, integer.narrow),
  id = scalar("uint64_t", integer.entity, tonumber),
  vec = scalar("st_vec", vec.of, ffi.typeof("st_vec")),
  bool = scalar("bool", function(flag)
    expect("boolean", flag)
    return flag
  end, same),
  q16 = scalar("int32_t", function(number)
    return integer.within(tonumber(fixed(number)) / 2 ^ 16, -2 ^ 31, 2 ^ 31 - 1)
  end, function(raw) return raw * 65536LL end),
}
for _, bits in ipairs({ 8, 16, 32 }) do
  local half = 2 ^ (bits - 1)
  codecs["int" .. bits] = scalar("int" .. bits .. "_t", function(n) return integer.within(n, -half, half - 1) end, same)
  codecs["uint" .. bits] = scalar("uint" .. bits .. "_t", function(n) return integer.within(n, 0, 2 * half - 1) end, same)
end

codecs.string = {
  put = function(parts, text)
    expect("string", text)
    codecs.uint32.put(parts, text and #text)
    parts[#parts + 1] = text
  end,
  take = function(from)
    local size, at = codecs.uint32.take(from)
    return ffi.string(at, size), at + size
  end,
}

-- With no length it is a list, which carries its own.
local function sequence(item, length)
  return {
    put = function(parts, list)
      expect("table", list)
      list = list or {}
      if not length then
        codecs.uint32.put(parts, #list)
      elseif #list > length then
        refuse("%d items do not fit an array of %d", #list, length)
      end
      for i = 1, length or #list do
        item.put(parts, list[i])
      end
    end,
    take = function(at)
      local list, count = {}, length
      if not length then
        count, at = codecs.uint32.take(at)
      end
      for i = 1, count do
        list[i], at = item.take(at)
      end
      return list, at
    end,
  }
end

local compile

local function record(fields)
  local names, by_name = {}, {}
  for i, field in ipairs(fields) do
    names[i], by_name[field.name] = field.name, compile(field)
  end
  return {
    put = function(parts, values)
      expect("table", values)
      for name in pairs(values or {}) do
        if not by_name[name] then
          refuse("there is no field %s: use %s", tostring(name), table.concat(names, ", "))
        end
      end
      for _, name in ipairs(names) do
        by_name[name].put(parts, values and values[name])
      end
    end,
    take = function(at)
      local values = {}
      for _, name in ipairs(names) do
        values[name], at = by_name[name].take(at)
      end
      return values, at
    end,
  }
end

function compile(schema)
  if schema.kind == "struct" then
    return record(schema.fields or {})
  elseif schema.kind == "array" or schema.kind == "list" then
    return sequence(compile(schema.elem), schema.kind == "array" and (schema.len or 0))
  end
  return codecs[schema.kind] or refuse("a %s has no Lua form: read and write it as JSON", schema.kind)
end

local value = { id = codecs.id }

function value.encode(codec, x)
  local parts = {}
  codec.put(parts, x)
  return table.concat(parts)
end

function value.decode(codec, buffer)
  return (codec.take(ffi.cast("const uint8_t *", buffer)))
end

--- The types of one world's definitions, which are read when first needed.
local Types = {}
Types.__index = Types

function value.types()
  return setmetatable({}, Types)
end

local nouns = {
  attributes = "attribute", globals = "attribute", tags = "attribute", links = "attribute", parents = "attribute",
  commands = "command", cues = "cue", ticklites = "ticklite",
}

--- Takes the library's description. Types that are known already stay as they are.
function Types:learn(describe)
  if self.items then
    return
  end
  local items = { attribute = {}, command = {}, cue = {}, ticklite = {} }
  local description = json.decode(library.text(describe))
  for key, noun in pairs(nouns) do
    for _, item in ipairs(description[key]) do
      item.link, items[noun][item.name] = key == "links", item
    end
  end
  self.items = items
end

--- Returns the codec of an attribute, command, cue or ticklite, and whether it is a link. It uses the
--- library's buffer, so call it before a fetch.
function Types:codec(view, noun, name)
  if not self.items then
    self:learn(function(...) return C.st_view_describe(view, ...) end)
  end
  local item = self.items[noun][name]
  if not item then
    local names = {}
    for known in pairs(self.items[noun]) do
      names[#names + 1] = known
    end
    table.sort(names)
    refuse("there is no %s %q: the game has %s", noun, tostring(name), #names > 0 and table.concat(names, ", ") or "none")
  end
  item.codec = item.codec or compile(item.schema)
  return item.codec, item.link
end

return value
