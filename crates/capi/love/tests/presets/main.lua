-- The manual's picture: four presets, each stopped at a good moment. crates/examples/tests/examples/samples.rs runs it.

local sparkloom = require("sparkloom")

local PRESETS = {
  { name = "fire", x = 85, y = 245, scale = 1, seconds = 1.5 },
  { name = "portal", x = 260, y = 150, scale = 0.72, seconds = 1.5 },
  { name = "toon-explosion", x = 470, y = 155, scale = 0.5, seconds = 0.3 },
  { name = "tornado", x = 700, y = 250, scale = 58, seconds = 1.27 },
}

local worlds = {}

function love.load()
  love.window.setMode(800, 300)
  love.graphics.setBackgroundColor(0.06, 0.07, 0.11)
  for index, preset in ipairs(PRESETS) do
    local world = sparkloom.newWorld()
    world:load("effects/" .. preset.name .. ".json"):spawn(preset.x, preset.y, { scale = preset.scale, seed = 1 })
    for _ = 1, preset.seconds * 60 do
      world:update(1 / 60)
    end
    worlds[index] = world
  end
end

function love.draw()
  for _, world in ipairs(worlds) do
    world:draw()
  end
end
