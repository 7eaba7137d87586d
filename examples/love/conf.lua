function love.conf(t)
  t.version = "11.4"
  t.identity = "shadowtick-standoff"
  t.window = nil -- draw.lua opens it
  for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
    t.modules[unused] = false
  end
  for _, option in ipairs(arg) do
    if option == "--verify" then -- which needs no display
      t.modules.window, t.modules.graphics, t.modules.mouse, t.modules.keyboard = false, false, false, false
    end
  end
end
