function love.conf(t)
  t.version = "11.4"
  t.identity = "shadowtick-standoff"
  t.window = nil -- main.lua opens one, unless it only verifies a replay
  for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
    t.modules[unused] = false
  end
end
