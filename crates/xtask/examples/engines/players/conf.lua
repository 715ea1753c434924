function love.conf(t)
  t.modules.audio, t.modules.sound = false, false
  t.window.width, t.window.height = 64, 64
  t.gammacorrect = os.getenv("SPARKLOOM_HOST") == "love-linear"
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  return function() return 1 end
end
