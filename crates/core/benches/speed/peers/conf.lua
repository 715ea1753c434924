function love.conf(settings)
  settings.modules.audio = false
  settings.modules.sound = false
end
