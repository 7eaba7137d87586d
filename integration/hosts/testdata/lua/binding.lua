-- Tests the binding as a game would use it. The argument is a relay's URL.
local ffi = require("ffi")
local st = require("shadowtick")
local fixed, vec = st.fixed, st.vec

ffi.cdef("uintptr_t pthread_self(void); int usleep(unsigned);")

local function equal(got, want, path)
  path = path or "value"
  if type(got) == "table" and type(want) == "table" then
    for key in pairs(got) do
      assert(want[key] ~= nil, path .. " has an extra " .. key)
    end
    for key in pairs(want) do
      equal(got[key], want[key], path .. "." .. key)
    end
  elseif type(got) ~= type(want) or got ~= want then
    error(("%s is %s, not %s"):format(path, tostring(got), tostring(want)), 2)
  end
end

local function raises(status, text, call, ...)
  local ok, cause = pcall(call, ...)
  assert(not ok, "no error, where one was to say: " .. text)
  assert(cause.status == status and cause.message:find(text, 1, true), ("status %s: %s"):format(cause.status, cause))
end

local function read(world, name, id)
  local view = world:pin()
  local value = view:get(name, id)
  view:release()
  return value
end

local function collect(iterator)
  local list = {}
  for item in iterator do
    list[#list + 1] = item
  end
  return list
end

-- A game whose one ticklite adds a random number and the player's buttons to a global.
local function counting(inspect)
  local game = st.game()
  game:global("sum", "integer")
  game:ticklite("count", {
    fields = "integer step",
    calculate = function(self, view, it)
      self.step = it.random:integer(1, 100) + view:held(0).buttons
      return inspect and inspect()
    end,
    apply = function(self, w) w:add("sum", nil, self.step) end,
  })
  game:setup(function(w)
    for _ = 1, 3 do
      w:start("count")
    end
  end)
  return game
end

local tests = {}

function tests.every_function_and_field_is_bound()
  local folder, source = package.searchpath("shadowtick", package.path):gsub("%.lua$", ""), ""
  local function text(path)
    return assert(io.open(path)):read("*a")
  end
  for name in pairs(package.loaded) do
    if name:find("^shadowtick") and name ~= "shadowtick.native" then
      source = source .. text(package.searchpath(name, package.path))
    end
  end
  local native, calls, struct = text(folder .. "/native.lua"), 0, require("shadowtick.struct")
  for call in native:gmatch("\n[%w_]+ (st_[%w_]+)%(") do
    calls = calls + 1
    assert(source:find("C%." .. call .. "[^%w_]"), call .. " is not bound")
  end
  assert(calls > 100)
  local cdata = { vec = true, random = true, instance = true, ticklite_def = true }
  for name, body in native:gmatch("typedef struct st_([%w_]+) (%b{})") do
    for field in body:gmatch("([%w_]+)[%[%]%d]*;") do
      assert(cdata[name] or field == "reserved" or struct[name].fields[field], name .. "." .. field .. " is not bound")
    end
  end
end

function tests.numbers()
  equal(fixed(-2.5), -5LL * 2 ^ 31)
  equal(fixed("0.1"), fixed.round(0.1))
  equal(fixed.format(fixed.ratio(-7, 4)), "-1.75")
  equal({ fixed.mul(3, 0.5), fixed.div(3, 2), fixed.sqrt(2.25) }, { fixed(1.5), fixed(1.5), fixed(1.5) })
  assert(math.abs(fixed.float(fixed.atan2(1, 2)) - math.atan2(1, 2)) < 1e-8)
  equal((vec(4, 6) - vec(1, 2)):length(), fixed(5))
  equal(tostring(-vec(0, 8):unit():left() * 2), "(2, 0)")
  for _, inexact in ipairs({ 0.1, 2 ^ 31, 0 / 0, math.huge }) do
    raises(st.INVALID, "cannot hold", fixed, inexact)
  end
  raises(st.INVALID, "not a number", fixed, nil)
  raises(st.INVALID, "not a whole number", fixed.ratio, 1.5, 2)
  equal(st.random(1, 2, 3):bits(), st.random(1, 2, 3):bits())
  assert(st.random(1, 2, 3):bits() ~= st.random(1, 2, 4):bits())
  equal(st.hex(0xfedcba9876543210ULL), "fedcba9876543210")
end

function tests.json()
  equal(st.json.encode({ b = { vec(1, 0.5), true }, a = 'x"\n', c = fixed("0.1") }), [[{"a":"x\u0022\u000a","b":[[1,0.5],true],"c":0.1}]])
  equal(st.json.decode([[ {"a": [1, -2.5e1, false, {}], "b": "\u00e9\u2028\n\"", "c": null} ]]),
    { a = { 1, -25, false, {} }, b = 'é\226\128\168\n"' })
  for _, broken in ipairs({ "", "[1,", '{"a" 1}', '"a' }) do
    raises(st.INVALID, "malformed", st.json.decode, broken)
  end
end

function tests.values_of_every_type()
  local game, ids = st.game(), {}
  local values = { number = fixed("0.1"), integer = 2LL ^ 60 + 1, bool = false, string = ("a\0b"):rep(3000), vec = vec(1, -2) }
  for kind in pairs(values) do
    game:attribute(kind, kind)
  end
  game:scene("scene", [[{"define": {"attributes": {"friend": "id"}, "tags": {"state": ["wet"]}, "links": ["guards"]},
    "entities": [{"name": "gate"}]}]])
  game:setup(function(w)
    for i = 1, 2000 do
      ids[i] = w:spawn()
    end
    for kind, value in pairs(values) do
      w:set(kind, ids[1], value)
    end
    w:write(st.SET, "friend", ids, ids)
    w:remove("friend", ids[2])
    w:set("state/wet", ids[1], true)
    for i = 2, 4 do
      w:add("guards", ids[1], ids[i])
    end
    w:remove("guards", ids[1], ids[3])
    w:write_json(st.SET, "friend", w:find("gate"), st.json.encode(st.json.id(ids[9])))
    raises(st.INVALID, "is not a boolean", w.set, w, "bool", ids[1], 1)
    raises(st.INVALID, "no field cooldown", w.set, w, "stock.weapon", ids[1], { cooldown = 1 })
  end)
  local view = game:world():pin()
  for kind, value in pairs(values) do
    equal(view:get(kind, ids[1]), value)
    equal(view:get(kind, ids[2]), nil)
  end
  equal(view:get("guards", ids[1]), { ids[2], ids[4] })
  equal(view:holders("state/wet"), { ids[1] })
  equal(view:get("friend", view:find("gate")), ids[9])
  equal(view:get_json("vec", ids[1]), "[1,-2]")
  equal(view:column("friend", ids), { ids[1], 0, unpack(ids, 3) })
  equal(view:entities(), { view:find("gate"), unpack(ids) })
  equal(view:find("nobody"), nil)
  assert(view:export_json(view:find("gate")):find("gate"))
  raises(st.INVALID, 'no attribute "helth"', view.get, view, "helth", ids[1])
  view:release()
  raises(st.BAD_HANDLE, "view", view.entities, view)
end

function tests.ticklite_lives()
  local game, log, owner, doomed = st.game(), {}, nil, nil
  game:ticklite("life", {
    fields = "integer long, vec path[2], id who, number left",
    every = 2,
    apply = function(self, _, it)
      self.left = self.left - fixed.ONE
      if self.left == 0 then
        it:finish()
      end
    end,
    expire = function(self, _, it) log[tonumber(self.long)] = { it.ending, it.owner, self.path[1].y, tonumber(self.who) } end,
  })
  game:ticklite("end", { offset = 2, lifetime = 3, phase = st.PHASE_LATE, apply = function(_, w)
    equal({ w:cancel(doomed), w:cancel(doomed) }, { true, false })
    w:despawn(owner)
  end })
  game:setup(function(w)
    owner = w:spawn()
    w:start("life", nil, { long = 1, left = 2, path = { { 1, 2 }, { 3, 4 } }, who = owner })
    w:start("life", nil, '{"long": 2}', { lifetime = 2 })
    w:start("life", owner, { long = 3 })
    doomed = w:start("life", nil, { long = 4 })
    w:start("end")
  end)
  game:world():step_to(6)
  equal(log, {
    { st.FINISHED, 0, fixed(4), owner }, { st.ELAPSED, 0, 0LL, 0 }, { st.ORPHANED, owner, 0LL, 0 }, { st.CANCELLED, 0, 0LL, 0 },
  })
end

function tests.an_error_in_a_callback_fails_only_its_step()
  local fault, world
  world = counting(function() return fault and fault() end):world()
  world:step_to(3)
  fault = function() error("out of cheese") end
  raises(st.FAILED, "out of cheese", world.step_to, world, 9)
  fault = function() error(setmetatable({}, { __tostring = error })) end
  raises(st.FAILED, "count", world.step_to, world, 9)
  fault = function() world:step_to(20) end
  raises(st.FAILED, "callback", world.step_to, world, 9)
  fault = coroutine.yield
  coroutine.wrap(raises)(st.FAILED, "yield", world.step_to, world, 9)
  fault = function() return 1 + fault() end
  raises(st.FAILED, "overflow", world.step_to, world, 9)
  equal(world:progress().tick, 3)
  fault = nil
  local twin = counting():world()
  equal({ world:step_to(9), twin:step_to(9) }, { true, true })
  equal(world:progress().hash, twin:progress().hash)

  local game = st.game()
  game:setup(function(w) w:hurt(w:spawn(), nil, -1) end)
  raises(st.FAILED, "binding.lua", game.world, game)
  raises(st.INVALID, "no aply", game.ticklite, game, "typo", { aply = print })
end

-- LuaJIT learns which C functions call back only when one does so while it is being traced, which a rare callback evades.
function tests.a_hot_loop_may_call_back_rarely()
  local game, runs = st.game(), 0
  game:ticklite("rare", { offset = 1500, apply = function() runs = runs + 1 end })
  game:setup(function(w) w:start("rare") end)
  local world = game:world()
  jit.flush()
  for tick = 1, 1600 do
    world:step_to(tick)
  end
  equal(runs, 100)
end

function tests.callbacks_stay_on_this_thread_and_outlive_their_game()
  local thread, calls = ffi.C.pthread_self(), 0
  local game = counting(function()
    equal(ffi.C.pthread_self(), thread)
    calls = calls + 1
  end)
  game:ticklite("crowd", { calculate = function() equal(ffi.C.pthread_self(), thread) end })
  game:scene("crowd", '{"ticklites": [' .. ('{"kind": "crowd"},'):rep(3000) .. "]}")
  local world = game:world({ workers = 4, callbacks_on_caller = false })
  game:destroy()
  game = nil -- luacheck: ignore 311
  collectgarbage()
  world:step_to(10)
  equal(calls, 30)
  raises(st.WRONG_STATE, "own thread", world.start, world)
end

function tests.busy_worker()
  local world = st.game():world()
  world:scale(8)
  world:start(5)
  while world:progress().running do
    ffi.C.usleep(1000)
  end
  world:stop()
  equal(world:progress().tick, 5)
end

function tests.saves_rollbacks_and_replays()
  local world = counting():world()
  world:record()
  world:hold(0, { buttons = 1000 })
  world:step_to(10)
  local save = world:save()
  equal(world:advance(10 / 120), true)
  local want, replay = world:progress(), world:finish_recording()
  equal(want.tick, 20)
  assert(read(world, "sum") > 60000)
  world:rollback(15)
  world:step_to(20)
  equal(world:progress().hash, want.hash)
  world:load(save)
  world:step_to(20)
  equal(world:progress().hash, want.hash)
  raises(st.INVALID, "", world.load, world, save:sub(1, -2))

  local player, last = counting():replay(replay)
  equal({ last, player:step_to(99) }, { 20, false, "ended" })
  player:rewind(0)
  player:step_to(last)
  equal(player:progress().hash, want.hash)
  world:destroy()
  raises(st.BAD_HANDLE, "world", world.destroy, world)
end

function tests.orders_cues_and_stages()
  local game, ball = st.game(), nil
  local order = { name = "go", units = { 2 ^ 52 + 1, 7 }, path = { vec(1, 2), vec(0, 0) }, urgent = true }
  game:command("say", "string name, id units[], vec path[2], bool urgent")
  game:cue("said", "string name, id units[], vec path[2], bool urgent")
  game:attribute("speaker", "integer")
  game:ticklite("echo", { apply = function(_, w)
    for player, said in w:orders("say") do
      w:emit("said", ball, said)
      w:set("speaker", ball, player)
    end
  end })
  game:setup(function(w)
    ball = w:spawn()
    w:add_body(ball, { position = { 3, 4 }, velocity = { 120, 0 } }, st.shape.circle(1))
    w:start("echo")
  end)
  local world = game:world()
  local stage = world:stage()
  stage:watch("speaker")
  equal(stage:frame(0).cut, true)
  world:order(1, "say", order)
  world:order_json(1, "say", '{"name": "stop"}')
  world:step_to(1)
  stage:cut()
  equal(stage:frame(1).view:tick(), 1)
  local at = stage:transforms()[1]
  assert(at.entity == ball and math.abs(at.x - 4) < 1e-6 and at.y == 4)
  local told = {}
  for event in stage:events() do
    table.insert(told, event.kind == st.CUE_PREDICTED and event.value or { event.name, event.entity, event.value })
  end
  table.sort(told, function(a, b) return (a.name or "") < (b.name or "") end)
  equal({ #told, told[1], told[2], told[3].name }, { 3, { "speaker", ball, 1 }, order, "stop" })
  stage:destroy()
end

function tests.physics_and_stock()
  local game, deaths, floor, crate, hinge, walker = st.game(), {}, nil, nil, nil, nil
  game:rules({ gravity = { 0, -10 } })
  game:on("stock.died", function(_, event) table.insert(deaths, { event.subject, event.source }) end)
  game:setup(function(w)
    floor, crate, hinge, walker = w:spawn(), w:spawn(), w:spawn(), w:spawn()
    w:add_body(floor, { type = st.STATIC }, st.shape.segment({ -50, 0 }, { 50, 0 }, { layers = 2 }))
    w:add_body(crate, { position = { 0, 1 } }, st.shape.box(2, 2), st.shape.polygon({ { 0, 0 }, { 1, 0 }, { 0, 1 } }))
    w:add_shape(crate, st.shape.circle(0.5, { sensor = true }))
    w:remove_shape(crate, 1)
    w:add_joint(hinge, { kind = st.PRISMATIC, a = floor, b = crate, axis = { 0, 1 }, collide = true })
    w:add_body(walker, { type = st.KINEMATIC, position = { 20, 1 } }, st.shape.capsule({ 0, -0.5 }, { 0, 0.5 }, 0.25))
    w:add_mover(walker, { gravity = { 0, -30 } })
    w:set("stock.health", crate, 5)
    w:start("stock.modifier", crate, '{"attribute": "stock.health", "add": 2}')
    w:set("stock.weapon", walker, { Cooldown = 500 })
    equal({ w:can_fire(walker), w:fire(walker), w:fire(walker) }, { true, true, false })
    w:pierce(crate, walker, 1)
    w:launch({ position = { 9, 1 }, velocity = { -100, 0 }, flags = st.NO_GRAVITY },
      { damage = { amount = 4, source = st.json.id(walker) } })
  end)
  local world = game:world()
  local stage = world:stage()
  stage:frame(0)
  world:step_to(20)
  equal(deaths, { { crate, walker } })
  local view = world:pin()
  equal(view:modified("stock.health", crate), fixed(2))
  equal({ view:shapes(crate)[2].number, view:shapes(crate)[2].sensor }, { 2, true })
  equal({ view:joint(hinge).b, view:joint(crate), view:body(hinge), #view:bodies() }, { crate, nil, nil, 3 })
  equal(view:body(crate).mass, fixed(4))
  local hits = view:ask({
    { from = { 0, 9 }, to = { 0, 8 } },
    { from = { 0, 9 }, to = { 0, -9 }, layers = 2 },
    { kind = st.OVERLAP, from = { 0, 3 }, shape = 1 },
  }, { st.shape.box(1, 4) })
  equal({ #hits, hits[1].query, hits[1].body, hits[1].normal, hits[2].query, hits[2].body }, { 2, 2, floor, vec(0, 1), 3, crate })
  local died, touched = 0, 0
  for tick = 1, 20 do
    local past = world:pin(tick)
    died, touched = died + #past:stock_events("stock.died"), touched + #past:contacts()
  end
  local shown, now = 0, 0
  repeat
    now = now + 0.05
    local frame = stage:frame(now)
    shown = shown + #stage:contacts()
  until frame.tick == 20
  assert(touched > 0)
  equal({ died, shown }, { 1, touched })
  raises(st.INVALID, "st_query has no field too", view.ask, view, { { too = { 0, 0 } } })
end

function tests.windows()
  local game = st.game()
  game:global("turn", "integer")
  game:system("ai", { width = 4 })
  local world, reports = game:world(), {}
  local function think(window)
    table.insert(reports, window:report())
    equal(window.info.due, window:tick() + 4)
    equal(window:random(1):bits(), window:random(1):bits())
    window:remember(window:recall() .. "x")
    local stale, fresh = window:batch(1), window:batch(2)
    stale:require("turn", nil, -1)
    stale:add("turn", nil, 1000)
    stale:close()
    fresh:set("turn", nil, #window:recall())
    fresh:spawn()
  end
  equal({ world:step_to(12) }, { false, "serve" })
  local ok, cause = pcall(world.serve, world, "ai", function() error("no idea") end)
  assert(not ok and cause:find("no idea"))
  raises(st.FAILED, "no idea", world.step_to, world, 12)
  while not world:step_to(12) do
    world:serve("ai", think)
  end
  equal(read(world, "turn"), 3)
  equal({ reports[2].skipped[1].source, reports[2].spawned[1].source }, { 1, 2 })
  assert(world:pin():alive(reports[2].spawned[1].id))
  equal(world:describe().systems[1].name, "ai")
end

function tests.sessions()
  local thread = ffi.C.pthread_self()
  local game = counting(function() equal(ffi.C.pthread_self(), thread) end)
  local carried = game:join(nil, "room", { ticket = { seat = 1, secret = ("s"):rep(16) } })
  carried:advance(0.1)
  assert(#collect(carried:packets()) > 0 and carried:status().world == nil)
  carried:destroy()

  local peers, infos, news = {}, {}, 0
  for i = 1, 2 do
    peers[i] = game:join(arg[1], "room", { last_tick = 30 })
  end
  repeat
    ffi.C.usleep(2000)
    for i, peer in ipairs(peers) do
      peer:advance(0.002)
      infos[i], news = peer:status(), news + #collect(peer:events())
      if infos[i].world then
        infos[i].world:hold(0, { buttons = 1000 })
      end
    end
  until infos[1].phase == st.AGREED and infos[2].phase == st.AGREED
  equal({ infos[1].hash, infos[1].agreed, infos[1].seat + infos[2].seat, #infos[1].ticket.secret }, { infos[2].hash, 30, 1, 16 })
  assert(news > 0 and read(infos[2].world, "sum") > 9000)
end

local names, failed = {}, false
for name in pairs(tests) do
  table.insert(names, name)
end
table.sort(names)
for _, name in ipairs(names) do
  local ok, cause = xpcall(tests[name], function(cause) return debug.traceback(tostring(cause), 2) end)
  st.shutdown()
  if not ok then
    failed = true
    io.stderr:write(name, ": ", cause, "\n")
  end
end
os.exit(failed and 1 or 0)
