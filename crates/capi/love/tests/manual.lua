-- The manual's samples. The guide's is a whole game, and each later one adds to the game so far.

local graphics = love.graphics
local tests = {}

tests["each sample runs, and the fire is drawn"] = function()
  local source, pages = "", love.filesystem.read("native.md") .. love.filesystem.read("love.md")
  for sample in pages:gmatch("```lua\n(.-)```") do
    source = source .. sample
    local game = setmetatable({}, { __index = love })
    setfenv(assert(loadstring(source, "the manual")), setmetatable({ love = game }, { __index = _G }))()
    if game.mousemoved then
      game.mousemoved(240, 260)
    end
    for _ = 1, 60 do
      game.update(1 / 60)
    end
    local canvas = graphics.newCanvas(480, 320)
    canvas:renderTo(game.draw)
    local red, _, blue = canvas:newImageData():getPixel(240, 240)
    assert(red > 0.8 and red > blue, sample)
  end
  assert(source ~= "")
end

return tests
