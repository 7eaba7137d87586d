--- As much JSON as the library's calls take and give.
local fixed = require("shadowtick.fixed")
local integer = require("shadowtick.integer")
local library = require("shadowtick.library")
local vec = require("shadowtick.vec")

local json = {}

--- Spells an entity as JSON has it.
---@param entity st.Entity
---@return string
function json.id(entity)
  local id = tonumber(integer.entity(entity))
  return id == 0 and "none" or ("%.0fv%.0f"):format(math.floor(id / 2 ^ 32), id % 2 ^ 32)
end

local function quote(text)
  return '"' .. text:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
end

--- Takes fixed point and vecs too. An empty table is an object.
---@param value any
---@return string
function json.encode(value)
  local kind, parts = type(value), {}
  if kind == "string" then
    return quote(value)
  elseif kind == "boolean" then
    return tostring(value)
  elseif kind == "number" and value % 1 == 0 then
    return ("%.0f"):format(value)
  elseif vec.is(value) then
    return json.encode({ value.x, value.y })
  elseif kind ~= "table" then
    return fixed.format(value)
  elseif #value > 0 then
    for i, item in ipairs(value) do
      parts[i] = json.encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = quote(key) .. ":" .. json.encode(item)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

--- Passes on text, which is JSON already, and encodes anything else.
function json.text(value)
  return type(value) == "string" and value or json.encode(value == nil and {} or value)
end

local escapes = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local words = { ["true"] = true, ["false"] = false }

-- The library escapes nothing beyond the basic plane, so there are no surrogates.
local function utf8(code)
  if code < 0x80 then
    return string.char(code)
  elseif code < 0x800 then
    return string.char(0xc0 + math.floor(code / 64), 0x80 + code % 64)
  end
  return string.char(0xe0 + math.floor(code / 4096), 0x80 + math.floor(code / 64) % 64, 0x80 + code % 64)
end

local function malformed(at)
  library.refuse("the JSON is malformed at byte %d", at)
end

local function read_string(text, at)
  local parts = {}
  while true do
    local plain, mark, after = text:match('^([^"\\]*)(["\\])()', at)
    parts[#parts + 1] = plain or malformed(at)
    if mark == '"' then
      return table.concat(parts), after
    end
    local code, letter = text:match("^u(%x%x%x%x)", after), text:sub(after, after)
    parts[#parts + 1] = code and utf8(tonumber(code, 16)) or escapes[letter] or letter
    at = after + (code and 5 or 1)
  end
end

local function read(text, from)
  local first, at = text:match("^%s*(.?)()", from)
  if first == '"' then
    return read_string(text, at)
  elseif first ~= "[" and first ~= "{" then
    local word, after = text:match("^%s*([%w.+-]*)()", from)
    if word == "null" or words[word] ~= nil then
      return words[word], after
    end
    return tonumber(word) or malformed(from), after
  end
  local items, key, close = {}, 0, first == "[" and "^%s*]()" or "^%s*}()"
  while not text:match(close, at) do
    if first == "[" then
      key = key + 1
    else
      key, at = read(text, at)
      at = text:match("^%s*:()", at) or malformed(at)
    end
    items[key], at = read(text, at)
    at = text:match("^%s*,?()", at)
  end
  return items, text:match(close, at)
end

--- Reads what the library wrote. Numbers become floats, so keep them out of rules.
---@param text string?
---@return any
function json.decode(text)
  return text and (read(text, 1))
end

return json
