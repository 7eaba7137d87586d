-- Draws a stage's frame: places from its interpolated transforms, and all else from its view.
local st = require("shadowtick")
local arena = require("arena")
local effects = require("effects")
local rules = require("rules")
local g, colors = love.graphics, effects.colors

local draw = {}

-- The picture is laid out at this size, and scaled to fit the window.
local WIDTH, HEIGHT, METRE, ARENA_Y = 1120, 660, 34, 346
local WHITE, PALE, NIGHT = { 1, 1, 1 }, { 0.55, 0.62, 0.78 }, { 0.045, 0.055, 0.1 }
local X, Y = arena.width / 2, arena.height / 2

local halo, small, large

function draw.open()
  love.window.setMode(WIDTH, HEIGHT, { resizable = true, msaa = 4 })
  love.window.setTitle("Standoff")
  local pixels = love.image.newImageData(128, 128)
  pixels:mapPixel(function(x, y)
    return 1, 1, 1, math.max(0, 1 - math.sqrt((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 63.5) ^ 2
  end)
  halo, small, large = g.newImage(pixels), g.newFont(13), g.newFont(24)
  g.setLineStyle("rough")
  g.setBackgroundColor(0.02, 0.025, 0.05)
end

local function screen()
  local width, height = g.getDimensions()
  local scale = math.min(width / WIDTH, height / HEIGHT)
  return love.math.newTransform(width / 2, height / 2, 0, scale, scale, WIDTH / 2, HEIGHT / 2)
end

local function camera()
  return screen():translate(WIDTH / 2, ARENA_Y):scale(METRE, -METRE)
end

function draw.to_metres(x, y)
  return camera():inverseTransformPoint(x, y)
end

local function paint(color, alpha)
  g.setColor(color[1], color[2], color[3], alpha or 1)
end

local function glow(x, y, radius, color, alpha)
  g.setBlendMode("add")
  paint(color, alpha)
  g.draw(halo, x, y, 0, radius / 64, radius / 64, 64, 64)
  g.setBlendMode("alpha")
end

local function shadows(light)
  for _, b in ipairs(arena.blocks) do
    local left, right, low, high = b.x - b.w / 2, b.x + b.w / 2, b.y - b.h / 2, b.y + b.h / 2
    local corners = { { left, low }, { right, low }, { right, high }, { left, high } }
    for i, p in ipairs(corners) do
      local q = corners[i % 4 + 1]
      g.polygon("fill", p[1], p[2], q[1], q[2],
        q[1] + (q[1] - light.x) * 100, q[2] + (q[2] - light.y) * 100, p[1] + (p[1] - light.x) * 100, p[2] + (p[2] - light.y) * 100)
    end
  end
end

local function floor(light)
  paint(NIGHT)
  g.rectangle("fill", -X, -Y, 2 * X, 2 * Y)
  if light then
    g.stencil(function() g.rectangle("fill", -X, -Y, 2 * X, 2 * Y) end, "replace", 1)
    g.stencil(function() shadows(light) end, "replace", 0, true)
    g.setStencilTest("equal", 1)
    glow(light.x, light.y, 30, { 0.16, 0.3, 0.5 }, 0.8)
    g.setStencilTest()
  end
  g.setLineWidth(1 / METRE)
  paint(PALE, 0.07)
  for x = 1 - X, X - 1 do
    g.line(x, -Y, x, Y)
  end
  for y = 1 - Y, Y - 1 do
    g.line(-X, y, X, y)
  end
  for _, scorch in ipairs(effects.scorches) do
    g.setColor(0, 0, 0, 0.8)
    g.draw(halo, scorch.x, scorch.y, 0, 1 / 48, 1 / 48, 64, 64)
  end
  g.setLineWidth(0.06)
  paint(PALE, 0.6)
  g.rectangle("line", -X, -Y, 2 * X, 2 * Y, 0.15, 0.15, 4)
  for _, b in ipairs(arena.blocks) do
    g.setColor(0.13, 0.16, 0.27)
    g.rectangle("fill", b.x - b.w / 2, b.y - b.h / 2, b.w, b.h, 0.1, 0.1, 4)
    g.setColor(0.42, 0.52, 0.8)
    g.rectangle("line", b.x - b.w / 2, b.y - b.h / 2, b.w, b.h, 0.1, 0.1, 4)
  end
end

-- The rest of a thing is drawn at the origin, facing along x.
local function shot(color, tail)
  glow(0, 0, 0.9, color, 0.7)
  paint(color, 0.45)
  g.polygon("fill", 0, 0.11, -tail, 0, 0, -0.11)
  paint(WHITE)
  g.circle("fill", 0, 0, 0.1, 12)
end

local function fighter(color, flash, hull)
  glow(0, 0, 1.9, color, 0.5)
  paint(flash and WHITE or NIGHT)
  g.polygon("fill", hull)
  paint(color)
  g.setLineWidth(0.09)
  g.polygon("line", hull)
  g.circle("fill", 0.04, 0, 0.14, 12)
end

local hulls = {
  player = { 0.62, 0, -0.34, 0.44, -0.46, 0, -0.34, -0.44 },
  hunter = { 0.58, 0, 0.16, 0.44, -0.38, 0.32, -0.38, -0.32, 0.16, -0.44 },
}

local function pips(x, y, size, gap, full, most, color)
  for i = 1, most do
    paint(color, i <= full and 1 or 0.2)
    g.rectangle("fill", x + (i - 1) * (size + gap), y, size, size * 0.42)
  end
end

local function thing(view, at, role)
  local id, color = at.entity, colors[role]
  local aim_x, aim_y = view:get("aim", id):floats()
  if role == "hunter" then
    local goal = view:get("goal", id)
    if view:get("intent", id) == "hide" then
      local x, y = goal:floats()
      color = { 0.72, 0.45, 1 }
      paint(color, 0.35)
      g.setLineWidth(0.04)
      g.line(at.x, at.y, x, y)
      g.circle("line", x, y, 0.2, 16)
    end
    pips(at.x - 0.42, at.y + 0.72, 0.24, 0.06, st.fixed.float(view:get("stock.health", id)), rules.HUNTER_HEALTH, color)
  end
  g.push()
  g.translate(at.x, at.y)
  g.rotate(math.atan2(aim_y, aim_x))
  if hulls[role] then
    fighter(color, effects.flashes[id], hulls[role])
  else
    shot(color, role == "bolt" and 1.4 or 0.8)
  end
  g.pop()
end

local function particles()
  g.setLineWidth(0.06)
  for _, ring in ipairs(effects.rings) do
    local left = 1 - ring.age / ring.life
    local radius = ring.to + (ring.from - ring.to) * left * left
    glow(ring.x, ring.y, radius * 2, ring.color, 0.5 * left)
    paint(ring.color, left * 0.8)
    g.circle("line", ring.x, ring.y, radius, 40)
  end
  for _, spark in ipairs(effects.sparks) do
    paint(spark.color, 1 - spark.age / spark.life)
    g.line(spark.x, spark.y, spark.x - spark.dx * 0.05, spark.y - spark.dy * 0.05)
  end
end

local function hud(frame, health)
  local function label(font, color, text, y, align)
    g.setFont(font)
    paint(color)
    g.printf(text, 16, y, WIDTH - 32, align)
  end
  pips(16, 24, 26, 4, health and st.fixed.float(health) or 0, rules.PLAYER_HEALTH, colors.player)
  label(large, WHITE, "WAVE " .. math.max(1, frame.view:get("wave")), 15, "center")
  label(large, colors.slug, ("%06d"):format(frame.view:get("score")), 15, "right")
  label(small, PALE, "WASD: move     Shift: dash     Mouse: aim and fire     Space: fire at the nearest", 640, "left")
  local tick, hash = frame.view:tick()
  label(small, PALE, ("tick %d     hash %s"):format(tick, st.hex(hash)), 640, "right")
  if not health then
    g.setColor(0, 0, 0, 0.6)
    g.rectangle("fill", 0, 305, WIDTH, 76)
    label(large, WHITE, "They got you. Press R to try again.", 328, "center")
  end
end

function draw.frame(frame, transforms)
  local view = frame.view
  local player, light = view:get("player"), nil
  for _, at in ipairs(transforms) do
    light = at.entity == player and at or light
  end
  g.replaceTransform(camera():translate(effects.shake * math.sin(frame.time * 1.7), effects.shake * math.cos(frame.time * 2.3)))
  floor(light)
  for _, at in ipairs(transforms) do
    local role = view:get("role", at.entity)
    if role then
      thing(view, at, role)
    end
  end
  particles()
  g.replaceTransform(screen())
  hud(frame, view:get("stock.health", player))
end

return draw
