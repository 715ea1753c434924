function love.conf(t)
  t.identity = "sparkloom-tests"
  t.modules.audio, t.modules.sound = false, false
  t.window.width, t.window.height = 64, 64
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  return function() return 1 end
end
