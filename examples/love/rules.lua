-- The game itself, in fixed point. All that it remembers is in the world, so it is hashed, saved and replayed.
local st = require("shadowtick")
local arena = require("arena")
local fixed, vec = st.fixed, st.vec

local rules = { RATE = 60, FIRE = 1, DASH = 2, RESTART = 4, PLAYER_HEALTH = 10, HUNTER_HEALTH = 3 }

local ZERO = vec(0, 0)
local DASH_TICKS, DASH_REST = 9, 50
local BOLT_SPEED, SLUG_SPEED = 24, 9

local function pressed(held, button)
  return bit.band(held.buttons, button) ~= 0
end

local function add_fighter(w, role, position, layer, health, weapon)
  local id = w:spawn()
  w:add_body(id, { position = position, flags = st.LOCK_ROTATION + st.NO_SLEEP },
    st.shape.circle("0.45", { layers = layer, friction = 0 }))
  w:set("role", id, role)
  w:set("aim", id, { 0, 1 })
  w:set("stock.health", id, health)
  w:set("stock.weapon", id, weapon)
  w:start(role, id)
  w:emit("arrival", id, position)
  return id
end

local function shoot(w, shooter, role, direction, speed, prey)
  local muzzle = w:body(shooter).position + direction * "0.4"
  local shot = w:launch({ position = muzzle, velocity = direction * speed },
    { damage = { amount = 1, source = st.json.id(shooter) }, radius = 0.125, layers = arena.WALL + prey })
  w:set("role", shot, role)
  w:set("aim", shot, direction)
  w:emit("shot", shooter, muzzle + direction * "0.4")
end

local function ease(from, to)
  return from + (to - from) / 5
end

local function move(w, id, velocity)
  w:push({ { entity = id, kind = st.SET_VELOCITY, value = velocity } })
end

-- Returns the way to lead the nearest hunter in plain sight, if there is one.
local function spot_hunter(view, from)
  for _, near in ipairs(view:ask({ { kind = st.NEAREST, from = from, radius = 40, most = #arena.gates, layers = arena.HUNTER } })) do
    if #view:ask({ { from = from, to = near.point, radius = 0.125, layers = arena.WALL } }) == 0 then
      return near.point + view:body(near.body).velocity * (near.distance / BOLT_SPEED) - from
    end
  end
end

-- The first stick moves and the second aims. While that is at rest, the aim finds a hunter by itself.
local player = { fields = "vec velocity, vec aim, integer dash" }

function player.calculate(self, view, it)
  local held, body = view:held(0), view:body(it.owner)
  local heading, aim = held.sticks[1]:unit(), held.sticks[2]
  if self.dash > 0 then
    self.dash = self.dash - 1
  elseif pressed(held, rules.DASH) and heading ~= ZERO then
    self.dash = DASH_TICKS + DASH_REST
  end
  self.velocity = self.dash > DASH_REST and heading * 20 or ease(body.velocity, heading * 7)
  if aim == ZERO then
    aim = spot_hunter(view, body.position) or heading
  end
  self.aim = aim == ZERO and view:get("aim", it.owner) or aim:unit()
end

function player.apply(self, w, it)
  move(w, it.owner, self.velocity)
  w:set("aim", it.owner, self.aim)
  if self.dash > DASH_REST then
    w:emit("dash", it.owner, w:body(it.owner).position)
  end
  if pressed(w:held(0), rules.FIRE) and w:fire(it.owner) then
    shoot(w, it.owner, "bolt", self.aim, BOLT_SPEED, arena.HUNTER)
  end
end

-- A hunter's legs and trigger finger. Its "goal" and "intent" come from brain.lua.
local hunter = { fields = "vec velocity, vec aim" }

function hunter.calculate(self, view, it)
  local body, prey = view:body(it.owner), view:body(view:get("player"))
  local way = (view:get("goal", it.owner) or body.position) - body.position
  self.velocity = ease(body.velocity, way:length() > fixed.ONE and way:unit() * 4.5 or way * 4.5)
  if prey then
    self.aim = (prey.position - body.position):unit()
  end
end

function hunter.apply(self, w, it)
  move(w, it.owner, self.velocity)
  w:set("aim", it.owner, self.aim)
  if w:get("intent", it.owner) == "attack" and w:alive(w:get("player")) and w:fire(it.owner) then
    local spread = self.aim:left() * it.random:fixed(-0.125, 0.125)
    shoot(w, it.owner, "slug", (self.aim + spread):unit(), SLUG_SPEED, arena.PLAYER)
  end
end

local function begin(w)
  for _, id in ipairs(w:holders("role")) do
    w:despawn(id)
  end
  w:set("score", nil, 0)
  w:set("wave", nil, 0)
  w:set("player", nil, add_fighter(w, "player", ZERO, arena.PLAYER, rules.PLAYER_HEALTH, { Cooldown = 11 }))
end

local function send_wave(w, random)
  w:add("wave", nil, 1)
  local first = random:integer(0, #arena.gates)
  for i = 1, math.min(3 + w:get("wave"), #arena.gates) do
    local gate = arena.gates[(first + i) % #arena.gates + 1]
    local id = add_fighter(w, "hunter", gate, arena.HUNTER, rules.HUNTER_HEALTH, { Cooldown = 24, Magazine = 3, ReloadTicks = 130 })
    w:set("intent", id, "stalk")
  end
end

local referee = { fields = "integer calm" }

function referee.apply(self, w, it)
  if not w:alive(w:get("player")) then
    if pressed(w:held(0), rules.RESTART) then
      begin(w)
    end
  elseif #w:holders("intent") == 0 then
    self.calm = self.calm + 1
    if self.calm >= rules.RATE then
      self.calm = 0
      send_wave(w, it.random)
    end
  end
end

local function died(w, event)
  local role, survivor = w:get("role", event.subject), w:get("player")
  w:emit("death", event.subject, { at = w:body(event.subject).position, role = role })
  w:despawn(event.subject)
  if role == "hunter" then
    w:add("score", nil, 100 * w:get("wave"))
    local health = w:get("stock.health", survivor)
    if health and health > 0 and health < fixed(rules.PLAYER_HEALTH) then
      w:add("stock.health", survivor, 1)
    end
  end
end

local function setup(w)
  local x, y = arena.width / 2 + 1, arena.height / 2 + 1
  local walls = {
    { x = -x, y = 0, w = 2, h = 2 * y }, { x = x, y = 0, w = 2, h = 2 * y },
    { x = 0, y = -y, w = 2 * x, h = 2 }, { x = 0, y = y, w = 2 * x, h = 2 },
    unpack(arena.blocks),
  }
  for _, wall in ipairs(walls) do
    w:add_body(w:spawn(), { type = st.STATIC, position = { wall.x, wall.y } }, st.shape.box(wall.w, wall.h, { layers = arena.WALL }))
  end
  begin(w)
  w:start("referee")
end

---@return st.Game
function rules.game()
  local game = st.game()
  game:rules({ rate = rules.RATE, seed = 1 })
  game:attribute("role", "string")
  game:attribute("aim", "vec")
  game:attribute("goal", "vec")
  game:attribute("intent", "string")
  game:global("player", "id")
  game:global("score", "integer")
  game:global("wave", "integer")
  game:cue("arrival", "vec")
  game:cue("shot", "vec")
  game:cue("dash", "vec")
  game:cue("impact", "vec at, vec normal, string role, id victim")
  game:cue("death", "vec at, string role")
  game:ticklite("player", player)
  game:ticklite("hunter", hunter)
  game:ticklite("referee", referee)
  game:on("stock.hit", function(w, hit)
    w:emit("impact", hit.subject, { at = hit.point, normal = hit.normal, role = w:get("role", hit.subject), victim = hit.target })
  end)
  game:on("stock.died", died)
  game:system("hunters", { width = 12 })
  game:setup(setup)
  return game
end

return rules
