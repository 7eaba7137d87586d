-- The hunters' AI: an outside system that thinks in a coroutine, about one hunter in each frame. Its view stands
-- still meanwhile, and its requests act 12 ticks after that view, so the frame rate cannot change the game.
local st = require("shadowtick")
local arena = require("arena")
local fixed = st.fixed

local RANGE, ELBOW_ROOM = fixed(7), fixed(2)

local spots = {}
for i, spot in ipairs(arena.spots) do
  spots[i] = st.vec(spot[1], spot[2])
end

-- Returns the set of indices of the points that walls cut off from a place, for a circle of some radius.
local function cut_off(window, from, points, radius)
  local queries, blocked = {}, {}
  for i, point in ipairs(points) do
    queries[i] = { from = from, to = point, radius = radius, layers = arena.WALL }
  end
  for _, hit in ipairs(window:ask(queries)) do
    blocked[hit.query] = true
  end
  return blocked
end

local function abs(n)
  return n < 0 and -n or n
end

-- Picks the cheapest spot that the hunter can walk straight to. Costs are in metres.
local function choose(window, hunter, prey, hidden, hiding, taken)
  local unreachable, random = cut_off(window, hunter.position, spots, 0.375), window:random(hunter.entity)
  local best, least = hunter.position, nil
  for i, spot in ipairs(spots) do
    if not unreachable[i] then
      local walk = (spot - hunter.position):length()
      local cost = hiding and walk or walk / 3 + abs((spot - prey):length() - RANGE)
      if (hidden[i] or false) ~= hiding then
        cost = cost + fixed(12)
      end
      for _, other in ipairs(taken) do
        if (spot - other):length() < ELBOW_ROOM then
          cost = cost + fixed(5)
        end
      end
      cost = cost + random:fixed(0, 0.5)
      if not least or cost < least then
        best, least = spot, cost
      end
    end
  end
  return best
end

local function think(window, reckless)
  local player = window:body(window:get("player"))
  if not player then
    return
  end
  local hidden, taken = cut_off(window, player.position, spots, 0), {}
  for _, hunter in ipairs(window:bodies(window:holders("intent"))) do
    coroutine.yield()
    local id = hunter.entity
    local hiding = not reckless and window:get("stock.weapon", id).Reloading ~= 0
    local goal = choose(window, hunter, player.position, hidden, hiding, taken)
    local clear = not cut_off(window, hunter.position, { player.position }, 0.125)[1]
    table.insert(taken, goal)
    local batch = window:batch(id)
    batch:set("goal", id, goal)
    batch:set("intent", id, hiding and "hide" or clear and "attack" or "stalk")
  end
end

-- Returns a function that thinks a little. Call it in each frame, and whenever the world stops for it.
-- Reckless hunters never take cover.
return function(world, reckless)
  return coroutine.wrap(function()
    while true do
      local window = world:poll("hunters")
      if window then
        think(window, reckless)
        window:submit()
      end
      coroutine.yield()
    end
  end)
end
