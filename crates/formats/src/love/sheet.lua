-- A baked effect for LÖVE 11, exported by Sparkloom. Keep its images in the same folder.
--
--   local Effect = require("path.to.this")
--   local effect = Effect.new(x, y)
--   effect:update(dt)   -- also draw(), move(x, y), stop() and isFinished()

local sheet = --[[DATA]] {}

local folder = (... or ""):gsub("%.", "/"):match("^(.*/)") or ""
local width, height = unpack(sheet.size)
local images, quad = {}, nil

local Effect = {}
Effect.__index = Effect

function Effect.new(x, y)
  for _, layer in ipairs(sheet.layers) do
    for _, page in ipairs(layer.pages) do
      images[page] = images[page] or love.graphics.newImage(folder .. page)
      images[page]:setFilter(sheet.hard and "nearest" or "linear")
    end
  end
  quad = quad or love.graphics.newQuad(0, 0, 1, 1, 1, 1)
  return setmetatable({ x = x or 0, y = y or 0, frame = 0, loops = sheet.loops }, Effect)
end

function Effect:update(dt)
  self.frame = self.frame + dt * sheet.fps
  if self.loops then self.frame = self.frame % #sheet.frames end
end

function Effect:draw()
  local frame = sheet.frames[math.floor(self.frame) + 1]
  if not frame then return end
  love.graphics.push("all")
  for _, layer in ipairs(sheet.layers) do
    local image = images[layer.pages[frame[1] + 1]]
    quad:setViewport(frame[2], frame[3], width, height, image:getDimensions())
    love.graphics.setBlendMode(layer.added and "add" or "alpha")
    local scale, pivot = sheet.scale, sheet.pivot
    love.graphics.draw(image, quad, self.x, self.y, 0, scale, scale, pivot[1] * width, pivot[2] * height)
  end
  love.graphics.pop()
end

function Effect:move(x, y)
  self.x, self.y = x, y
end

-- Lets a loop play to its end.
function Effect:stop()
  self.loops = false
end

function Effect:isFinished()
  return self.frame >= #sheet.frames
end

return Effect
