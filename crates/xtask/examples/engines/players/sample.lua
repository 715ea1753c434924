-- The conf.lua of a game from the manual. It plays half a second, saves the screen, and quits.

function love.conf(t)
  t.modules.audio, t.modules.sound = false, false
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  return function() return 1 end
end

function love.run()
  love.load()
  for _ = 1, 30 do love.update(1 / 60) end
  love.graphics.clear(0, 0, 0, 1)
  love.draw()
  love.graphics.captureScreenshot(function(screen)
    local file = assert(io.open("screen.png", "wb"))
    file:write(screen:encode("png"):getString())
    file:close()
  end)
  love.graphics.present()
  return function() return 0 end
end
