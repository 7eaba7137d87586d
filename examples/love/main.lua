-- Standoff: a top-down shooter whose rules and AI are Lua on Shadowtick. See docs/bindings.md.
local USAGE = [[
usage: love examples/love [OPTION...]
  --record FILE      where the replay goes; by default last.replay in LOVE's save folder
  --script FILE      plays the keys in a file, as fast as it can, and prints the result
  --screenshot FILE  saves a script's last frame as a PNG
  --verify FILE      checks a replay, with no window
  --reckless         hunters never take cover]]

local root = love.filesystem.getSource() .. "/../../"
package.path = root .. "bindings/lua/?.lua;" .. package.path
package.cpath = root .. "build/?.so;" .. root .. "build/?.dylib;" .. root .. "build/?.dll;" .. package.cpath

-- LÖVE's own handler shows the error in a window, and waits.
function love.errorhandler(cause)
  io.stderr:write(debug.traceback(tostring(cause), 2), "\n")
  os.exit(1)
end

local st = require("shadowtick")
local brain = require("brain")
local controls = require("controls")
local draw = require("draw")
local effects = require("effects")
local rules = require("rules")

local options, script, world, stage, think, frame
local clock, played, cues = 0, 0, {}

local function parse(args)
  local parsed = {}
  while #args > 0 do
    local name = table.remove(args, 1):match("^%-%-(.*)")
    if name == "reckless" then
      parsed.reckless = true
    elseif (name == "record" or name == "script" or name == "screenshot" or name == "verify") and #args > 0 then
      parsed[name] = table.remove(args, 1)
    else
      io.stderr:write(USAGE, "\n")
      os.exit(2)
    end
  end
  return parsed
end

local function write(path, data)
  local file = assert(io.open(path, "wb"))
  assert(file:write(data))
  assert(file:close())
end

local function report()
  local view = world:pin()
  local tick, hash = view:tick()
  print(st.json.encode({ tick = tick, hash = st.hex(hash), score = view:get("score"), wave = view:get("wave"), cues = cues }))
  view:release()
end

-- The replay has only the player's inputs: the rules and the AI run again, and every tick must have its old hash.
local function verify(path)
  local file = assert(io.open(path, "rb"))
  local last
  world, last = rules.game():replay(file:read("*a"))
  file:close()
  think = brain(world, options.reckless)
  while not world:step_to(last) do
    think()
  end
  report()
end

local function play(dt, held)
  world:hold(0, held)
  local due = dt
  while not world:advance(due) do
    think()
    due = 0
  end
  think()
  clock = clock + dt
  frame = stage:frame(clock)
  effects.update(dt)
  for event in stage:events() do
    effects.take(event)
    if event.kind == st.CUE_PREDICTED then
      cues[event.name] = (cues[event.name] or 0) + 1
    end
  end
end

-- The mouse's floats become fixed point here, as an input, so a replay has exactly what the rules saw.
local function live_input()
  local firing, aim = love.mouse.isDown(1), nil
  local body = firing and frame.view:body(frame.view:get("player"))
  if body then
    local x, y = draw.to_metres(love.mouse.getPosition())
    aim = st.vec(st.fixed.round(x), st.fixed.round(y)) - body.position
  end
  return controls.held(function(key) return love.keyboard.isDown(key) or key == "space" and firing end, aim)
end

-- A script takes two seconds of frames for each that is drawn.
local function play_script()
  for _ = 1, math.min(2 * rules.RATE, #script - played) do
    played = played + 1
    play(1 / rules.RATE, script[played])
  end
  if played == #script then
    if options.screenshot then
      love.graphics.captureScreenshot(function(image) write(options.screenshot, image:encode("png"):getString()) end)
    end
    report()
    love.event.quit()
  end
end

function love.load(args)
  options = parse(args)
  if options.verify then
    local ok, cause = pcall(verify, options.verify)
    if not ok then
      io.stderr:write(tostring(cause), "\n")
    end
    os.exit(ok and 0 or 1)
  end
  script = options.script and controls.script(options.script)
  draw.open()
  world = rules.game():world()
  stage, think = world:stage(), brain(world, options.reckless)
  frame = stage:frame(clock)
  world:record()
end

function love.update(dt)
  if script then
    play_script()
  else
    play(dt, live_input())
  end
end

function love.draw()
  draw.frame(frame, stage:transforms())
end

function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  end
end

function love.quit()
  local replay = world:finish_recording()
  if options.record then
    write(options.record, replay)
  else
    assert(love.filesystem.write("last.replay", replay))
  end
  st.shutdown()
end
