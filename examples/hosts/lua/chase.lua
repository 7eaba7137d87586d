-- Lua plays examples/hosts/chase.json, as examples/hosts/go does.
--
--   LUA_PATH='bindings/lua/?.lua' LUA_CPATH='build/?.so' luajit examples/hosts/lua/chase.lua examples/hosts/chase.json 600
local st = require("shadowtick")

local SIGHT, PREY_LAYER = 10, 2

-- Sends each hunter at the nearest prey, or at the middle if it sees none.
local function think(window)
  local hunters = window:holders("effort")
  local spent, bodies, queries, prey = window:column("effort", hunters), window:bodies(hunters), {}, {}
  for i, body in ipairs(bodies) do
    queries[i] = { kind = st.NEAREST, from = body.position, radius = SIGHT, layers = PREY_LAYER }
    prey[i] = { point = st.vec(0, 0), distance = st.fixed(0) }
  end
  for _, hit in ipairs(window:ask(queries)) do
    prey[hit.query] = hit
  end
  for i, hunter in ipairs(hunters) do
    local random, batch = window:random(hunter), window:batch(hunter)
    local velocity = prey[i].point - bodies[i].position + st.vec(random:fixed(-1, 1), random:fixed(-1, 1))
    batch:set("effort", hunter, spent[i] + prey[i].distance)
    batch:push({ { entity = hunter, kind = st.SET_VELOCITY, value = velocity } })
  end
end

local scene, ticks = arg[1], tonumber(arg[2] or "")
if not ticks then
  io.stderr:write("usage: luajit chase.lua SCENE TICKS\n")
  os.exit(2)
end

local game = st.game()
game:attribute("effort", "number")
game:system("ai")
game:scene_file(scene)
local world = game:world()
while not world:step_to(ticks) do
  world:serve("ai", think)
end
local progress = world:progress()
print(('{"tick": %d, "hash": "%s"}'):format(progress.tick, st.hex(progress.hash)))
st.shutdown()
