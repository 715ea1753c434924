-- A particle effect for LÖVE 11, exported by Sparkloom. Keep its images in the same folder.
--
--   local Effect = require("path.to.this")
--   local effect = Effect.new(x, y)
--   effect:update(dt)   -- also draw(), move(x, y), stop() and isFinished()

local layers = --[[DATA]] {}

local folder = (... or ""):gsub("%.", "/"):match("^(.*/)") or ""
local images = {}
local random = love.math.random

local function between(range)
  return range[1] + (range[2] - range[1]) * random()
end

local function valueAt(points, t)
  for i = 2, #points do
    local a, b = points[i - 1], points[i]
    if t <= b[1] then return a[2] + (b[2] - a[2]) * (t - a[1]) / (b[1] - a[1]) end
  end
  return points[#points][2]
end

-- How many births a pulse owes between two times. A stream's are fractional.
local function due(pulse, from, to)
  local count, period = 0, pulse.period
  local first = period and math.max(0, math.floor((from - pulse.start) / period) - 1) or 0
  local last = period and math.floor((to - pulse.start) / period) or 0
  for cycle = first, last do
    local start = pulse.start + cycle * (period or 0)
    if pulse.rate then
      local duration = pulse.duration or math.huge
      local a, b = math.max(from - start, 0), math.min(to - start, duration)
      if b > a then count = count + (b - a) * valueAt(pulse.rate, (a + b) / 2 / duration) end
    else
      local function before(time)
        if time <= start then return 0 end
        return pulse.every > 0 and math.min(math.ceil((time - start) / pulse.every), pulse.times) or 1
      end
      for _ = before(from) + 1, before(to) do
        if random() < pulse.chance then count = count + random(pulse.count[1], pulse.count[2]) end
      end
    end
  end
  return count
end

local function newSystem(layer, variant)
  local key = layer.image .. tostring(layer.hard)
  images[key] = images[key] or love.graphics.newImage(folder .. layer.image)
  local image = images[key]
  image:setFilter(layer.hard and "nearest" or "linear")
  local columns = layer.grid[1]
  local width, height = image:getWidth() / columns, image:getHeight() / layer.grid[2]
  local quads = {}
  for i, cell in ipairs(variant.cells) do
    local x, y = cell % columns * width, math.floor(cell / columns) * height
    quads[i] = love.graphics.newQuad(x, y, width, height, image:getDimensions())
  end
  local system = love.graphics.newParticleSystem(image, layer.room)
  system:setQuads(quads)
  system:setOffset(width / 2, height / 2)
  system:setSizes(unpack(variant.sizes))
  system:setColors(unpack(variant.colors))
  system:setInsertMode(layer.insert)
  system:setParticleLifetime(unpack(layer.life))
  system:setSpeed(unpack(layer.speed))
  system:setLinearAcceleration(layer.gravityX[1], layer.gravityY[1], layer.gravityX[2], layer.gravityY[2])
  system:setRadialAcceleration(unpack(layer.radial))
  system:setTangentialAcceleration(unpack(layer.tangential))
  system:setLinearDamping(unpack(layer.damping))
  system:setRotation(unpack(layer.rotation))
  system:setRelativeRotation(layer.aligned)
  return system
end

local function count(state)
  local total = 0
  for _, system in ipairs(state.systems) do total = total + system:getCount() end
  return total
end

-- A system reads its settings at each birth, so each particle can be given its own.
local function bear(state, x, y)
  local layer, launch = state.layer, state.layer.launch
  local system = state.systems[state.born % #state.systems + 1]
  local direction = between(launch.angle)
  x, y = x + launch.at[1], y + launch.at[2]
  if launch.spots then
    local spot = launch.spots[launch.inOrder and state.born % #launch.spots + 1 or random(#launch.spots)]
    x, y, direction = x + spot[1], y + spot[2], direction + spot[3]
  elseif launch.ring then
    local radius = between({ launch.ring[1] ^ launch.power, launch.ring[2] ^ launch.power }) ^ (1 / launch.power)
    radius = math.max(radius, 0.01)
    system:setEmissionArea("borderellipse", radius, radius * launch.squash, launch.turn, launch.outward)
  else
    system:setEmissionArea("uniform", launch.box[1] / 2, launch.box[2] / 2, launch.turn)
  end
  local spin = between(layer.spin)
  system:setSpin(spin, spin)
  system:setPosition(x, y)
  system:setDirection(direction)
  system:emit(1)
  state.born = state.born + 1
end

local function step(self, state, dt)
  local layer, from = state.layer, state.time
  local dx, dy = self.x - self.lastX, self.y - self.lastY
  state.time = from + dt
  -- Newborns are half a frame old on average, so they are born half way through it.
  for _, system in ipairs(state.systems) do system:update(dt / 2) end
  if not self.stopped then
    for _, pulse in ipairs(layer.births.pulses) do state.owed = state.owed + due(pulse, from, state.time) end
    state.owed = state.owed + layer.births.perDistance * math.sqrt(dx * dx + dy * dy)
    local births = math.floor(state.owed + 1e-6)
    state.owed = state.owed - births
    for i = 1, math.min(births, layer.room - count(state)) do
      local back = 1 - i / births
      if layer.follow then bear(state, 0, 0) else bear(state, self.x - dx * back, self.y - dy * back) end
    end
  end
  for _, system in ipairs(state.systems) do system:update(dt / 2) end
end

local Effect = {}
Effect.__index = Effect

function Effect.new(x, y)
  local self = setmetatable({ x = x or 0, y = y or 0, lastX = x or 0, lastY = y or 0, states = {} }, Effect)
  for i, layer in ipairs(layers) do
    local state = { layer = layer, systems = {}, time = 0, owed = 0, born = 0 }
    for j, variant in ipairs(layer.variants) do state.systems[j] = newSystem(layer, variant) end
    for _ = 1, math.floor(layer.births.prewarm * 60 + 0.5) do step(self, state, 1 / 60) end
    self.states[i] = state
  end
  return self
end

function Effect:update(dt)
  for _, state in ipairs(self.states) do step(self, state, dt) end
  self.lastX, self.lastY = self.x, self.y
end

function Effect:draw()
  love.graphics.push("all")
  for _, state in ipairs(self.states) do
    love.graphics.setBlendMode(state.layer.blend)
    for _, system in ipairs(state.systems) do
      if state.layer.follow then love.graphics.draw(system, self.x, self.y) else love.graphics.draw(system) end
    end
  end
  love.graphics.pop()
end

function Effect:move(x, y)
  self.x, self.y = x, y
end

-- Ends the births. Live particles finish their lives.
function Effect:stop()
  self.stopped = true
end

function Effect:isFinished()
  for _, state in ipairs(self.states) do
    local births = state.layer.births
    if count(state) > 0 or (births.perDistance > 0 and not self.stopped) then return false end
    for _, pulse in ipairs(self.stopped and {} or births.pulses) do
      local length = pulse.rate and (pulse.duration or math.huge) or pulse.every * (pulse.times - 1)
      if pulse.period or state.time <= pulse.start + length then return false end
    end
  end
  return true
end

return Effect
