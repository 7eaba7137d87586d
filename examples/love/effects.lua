-- What cues look like. None of it is state, so it may use floats and any random numbers.
local st = require("shadowtick")

local effects = { sparks = {}, rings = {}, scorches = {}, flashes = {}, shake = 0 }

effects.colors = {
  player = { 0.35, 0.9, 1 },
  bolt = { 0.55, 0.95, 1 },
  hunter = { 1, 0.3, 0.42 },
  slug = { 1, 0.62, 0.25 },
}

local MAX_SCORCHES = 24
local dice = love.math.newRandomGenerator(1)

local function spray(at, color, count, speed, angle, spread)
  local x, y = at:floats()
  for _ = 1, count do
    local heading, pace = angle + (dice:random() - 0.5) * spread, speed * (0.25 + dice:random())
    table.insert(effects.sparks, {
      x = x, y = y, dx = math.cos(heading) * pace, dy = math.sin(heading) * pace,
      color = color, age = 0, life = 0.3 + dice:random() * 0.5,
    })
  end
end

local function ring(at, color, from, to, life)
  local x, y = at:floats()
  table.insert(effects.rings, { x = x, y = y, from = from, to = to, color = color, age = 0, life = life })
end

local cues = {}

function cues.arrival(at)
  ring(at, { 1, 1, 1 }, 2.5, 0.4, 0.5)
end

function cues.shot(at)
  ring(at, { 1, 0.95, 0.8 }, 0.05, 0.3, 0.08)
end

function cues.dash(at)
  ring(at, effects.colors.player, 0.45, 0.2, 0.35)
end

function cues.impact(hit)
  local x, y = hit.normal:floats()
  spray(hit.at, effects.colors[hit.role], 9, 7, math.atan2(y, x), 2.2)
  effects.flashes[hit.victim] = 0.08
end

function cues.death(death)
  local color, x, y = effects.colors[death.role], death.at:floats()
  spray(death.at, color, 46, 11, 0, 2 * math.pi)
  ring(death.at, color, 0.4, 2.8, 0.5)
  table.insert(effects.scorches, 1, { x = x, y = y })
  effects.scorches[MAX_SCORCHES + 1], effects.shake = nil, 0.25
end

local function age(list, dt)
  for i = #list, 1, -1 do
    list[i].age = list[i].age + dt
    if list[i].age >= list[i].life then
      table.remove(list, i)
    end
  end
end

-- This game never rolls back, so a cue's prediction is all that it needs.
function effects.take(event)
  if event.kind == st.CUE_PREDICTED then
    cues[event.name](event.value)
  end
end

function effects.update(dt)
  age(effects.sparks, dt)
  age(effects.rings, dt)
  local drag = math.exp(-4 * dt)
  for _, spark in ipairs(effects.sparks) do
    spark.x, spark.y = spark.x + spark.dx * dt, spark.y + spark.dy * dt
    spark.dx, spark.dy = spark.dx * drag, spark.dy * drag
  end
  for id, left in pairs(effects.flashes) do
    effects.flashes[id] = left > dt and left - dt or nil
  end
  effects.shake = effects.shake * math.exp(-9 * dt)
end

return effects
