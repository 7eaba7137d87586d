-- Turns keys, real or scripted, into what the player holds.
local rules = require("rules")

local controls = {}

local buttons = { space = rules.FIRE, lshift = rules.DASH, r = rules.RESTART }

-- down(key) says whether a key is down. aim may be nil.
function controls.held(down, aim)
  local function axis(less, more)
    return ((down(more[1]) or down(more[2])) and 1 or 0) - ((down(less[1]) or down(less[2])) and 1 or 0)
  end
  local held = { buttons = 0, sticks = { { axis({ "a", "left" }, { "d", "right" }), axis({ "s", "down" }, { "w", "up" }) }, aim } }
  for key, button in pairs(buttons) do
    held.buttons = held.buttons + (down(key) and button or 0)
  end
  return held
end

-- Each line of a script has a number of frames and the keys that are down in them. Returns what each frame holds.
function controls.script(path)
  local frames = {}
  for line in io.lines(path) do
    local text = line:gsub("#.*", "")
    local count, keys = text:match("^%s*(%d+)(.*)")
    if count then
      local down = {}
      for key in keys:gmatch("%S+") do
        down[key] = true
      end
      local held = controls.held(function(key) return down[key] end)
      for _ = 1, tonumber(count) do
        table.insert(frames, held)
      end
    elseif text:find("%S") then
      error(("%s: %q must start with a number of frames"):format(path, line), 0)
    end
  end
  return frames
end

return controls
