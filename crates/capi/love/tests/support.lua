-- What the tests share.

local support = {}

-- The fields of an emitter of one white square, 8 wide, that stands still.
support.SQUARE = [[
  "name": "square", "emission": { "duration": 0.1, "bursts": [{ "count": 1 }] }, "life": 100, "speed": 0, "size": 8,
  "look": { "texture": "builtin:square" }]]
support.GLOW = [["glow": { "threshold": 0.2, "strength": 0.5, "spread": 0.05 },]]

function support.json(emitter, around)
  return ('{ "version": 2, %s "emitters": [{ %s }] }'):format(around or "", emitter)
end

function support.load(world, emitter, around)
  assert(love.filesystem.write("written.json", support.json(emitter or support.SQUARE, around)))
  return world:load("written.json")
end

-- What a function draws on a black canvas of 64 by 64, as a function from a pixel to its colour.
function support.picture(draw, settings)
  local canvas = love.graphics.newCanvas(64, 64, settings)
  love.graphics.push("all")
  love.graphics.setCanvas({ canvas, stencil = true, depth = true })
  love.graphics.clear(0, 0, 0, 1, true, true)
  draw()
  love.graphics.pop()
  local pixels = canvas:newImageData()
  canvas:release()
  return function(x, y) return pixels:getPixel(x, y) end
end

function support.near(found, expected, tolerance)
  assert(math.abs(found - expected) <= (tolerance or 0.02), ("%s is not %s"):format(found, expected))
end

-- The call must raise an error that has these words, and names the test's own line.
function support.refused(words, call)
  local passes, problem = pcall(call)
  assert(not passes, "there was no error about " .. words)
  assert(problem:find(words, 1, true) and problem:match("^%a+%.lua:%d+: sparkloom: "), problem)
end

-- What a function prints.
function support.printed(call)
  local lines, own = {}, print
  print = function(line) lines[#lines + 1] = line end -- luacheck: ignore 121
  call()
  print = own -- luacheck: ignore 121
  return table.concat(lines, "\n")
end

return support
