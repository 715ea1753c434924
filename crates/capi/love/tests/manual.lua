-- The manual's samples. Each adds to the game that those before it make.

local graphics = love.graphics
local tests = {}

tests["each sample runs, and the fire is drawn"] = function()
  local source = ""
  for sample in love.filesystem.read("love.md"):gmatch("```lua\n(.-)```") do
    source = source .. sample
    local game = setmetatable({}, { __index = love })
    setfenv(assert(loadstring(source, "love.md")), setmetatable({ love = game }, { __index = _G }))()
    game.mousepressed(10, 10)
    for _ = 1, 60 do
      game.update(1 / 60)
    end
    local canvas = graphics.newCanvas(800, 600)
    canvas:renderTo(game.draw)
    local red, _, blue = canvas:newImageData():getPixel(400, 380)
    assert(red > 0.8 and red > blue, sample)
  end
  assert(source ~= "")
end

return tests
