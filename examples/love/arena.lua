-- The map, in metres from its centre with y up.
local arena = { width = 32, height = 17 }

-- Collision layers.
arena.WALL, arena.PLAYER, arena.HUNTER = 1, 2, 4

-- Each has its centre and its size.
arena.blocks = {
  { x = -10.5, y = 3.5, w = 1, h = 4 },
  { x = 10.5, y = -3.5, w = 1, h = 4 },
  { x = -9, y = -4.5, w = 4, h = 1 },
  { x = 9, y = 4.5, w = 4, h = 1 },
  { x = -4.5, y = 0, w = 1.5, h = 1.5 },
  { x = 4.5, y = 0, w = 1.5, h = 1.5 },
  { x = -1.5, y = 4.5, w = 3, h = 1 },
  { x = 1.5, y = -4.5, w = 3, h = 1 },
}

arena.gates = { { -14.5, 7 }, { 14.5, -7 }, { 14.5, 7 }, { -14.5, -7 }, { -14.5, 0 }, { 14.5, 0 }, { 3, 7.5 }, { -3, -7.5 } }

-- Where a hunter may stand: off each side and corner of each block.
arena.spots = {}
for _, block in ipairs(arena.blocks) do
  for i = -1, 1 do
    for j = -1, 1 do
      if i ~= 0 or j ~= 0 then
        table.insert(arena.spots, { block.x + i * (block.w / 2 + 0.875), block.y + j * (block.h / 2 + 0.875) })
      end
    end
  end
end

return arena
