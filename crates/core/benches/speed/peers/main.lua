-- The standard load as a ParticleSystem. Only its update is timed: LÖVE builds vertices as it draws.

function love.errorhandler(message)
  io.stderr:write(message)
end

function love.load(arguments)
  local count = tonumber(arguments[1])
  local particles = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(1, 1)), count * 2)
  particles:setEmissionRate(count / 1.5)
  particles:setParticleLifetime(1, 2)
  particles:setSpread(2 * math.pi)
  particles:setSpeed(50, 150)
  particles:setLinearAcceleration(0, 100, 0, 100)
  particles:setLinearDamping(0.5, 0.5)
  particles:setSpin(-math.pi / 2, math.pi / 2)
  particles:setSizes(12, 2)
  particles:setColors(1, 0.78, 0.24, 1, 0.9, 0.12, 0, 0)
  for _ = 1, 150 do
    particles:update(1 / 60)
  end
  local best, frames = math.huge, math.max(2, math.floor(400000 / count))
  for _ = 1, 5 do
    local start = love.timer.getTime()
    for _ = 1, frames do
      particles:update(1 / 60)
    end
    best = math.min(best, (love.timer.getTime() - start) / frames)
  end
  print("seconds " .. best)
  love.event.quit(0)
end
