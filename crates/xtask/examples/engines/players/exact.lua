-- Draws each picture of plan.txt with the Lua module. exact/host.rs describes the files.

local sparkloom = require("sparkloom")
local graphics = love.graphics

local isOnScreen = os.getenv("SPARKLOOM_HOST") == "love-screen"

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  file:write(bytes)
  file:close()
end

local function loadImage(path, side, format)
  local bytes = love.filesystem.read(path)
  return bytes and graphics.newImage(love.image.newImageData(side, side, format, bytes))
end

-- The sixteen numbers after `first`, from columns to rows.
local function matrix(numbers, first)
  local rows = {}
  for index = 0, 15 do
    rows[index + 1] = numbers[first + index % 4 * 4 + math.floor(index / 4) + 1]
  end
  return rows
end

local function draw(world, stem, side, is3D, camera)
  local canvas = not isOnScreen and graphics.newCanvas(side, side) or nil
  if isOnScreen and graphics.getWidth() ~= side then
    love.window.setMode(side, side)
  end
  graphics.setCanvas(canvas)
  graphics.origin()
  graphics.draw(loadImage(stem .. ".background", side, "rgba8"))
  if is3D then
    local depth = loadImage(stem .. ".depth", side, "r32f")
    world:setCamera({ view = matrix(camera, 0), projection = matrix(camera, 16), depthTexture = depth })
  else
    graphics.translate(side / 2, side / 2)
    graphics.scale(side / camera[3], side / camera[4])
    graphics.translate(-camera[1], camera[2])
  end
  -- A world reports each shortfall only once, and here each picture needs its own report.
  world._shortfalls = {}
  print = function(message) write(stem .. ".shortfall", message) end -- luacheck: ignore 121
  world:draw()
  graphics.setCanvas()
  local function save(picture) write(stem .. ".picture", picture:getString()) end
  if canvas then
    save(canvas:newImageData())
  else
    graphics.captureScreenshot(save)
    graphics.present()
  end
end

function love.load()
  assert(graphics.isGammaCorrect() == (os.getenv("SPARKLOOM_HOST") == "love-linear"))
  -- Two worlds draw them all, so their textures and meshes are freed and their ids used again.
  local worlds = { [false] = sparkloom.newWorld(), [true] = sparkloom.newWorld3D() }
  for line in love.filesystem.lines("plan.txt") do
    local words = {}
    for word in line:gmatch("%S+") do
      words[#words + 1] = tonumber(word) or word
    end
    local stem, path, seed, seconds, side, is3D = unpack(words)
    local world = worlds[is3D == 1]
    local effect = world:load(path)
    effect:spawn(0, 0, { seed = seed })
    -- A world shortens a long frame. This step is exact in binary, so the sum is too.
    for left = seconds, 0, -1 / 64 do
      world:update(math.min(left, 1 / 64))
    end
    draw(world, stem, side, is3D == 1, { unpack(words, 7) })
    effect:release()
  end
  love.event.quit(0)
end
