-- How a world goes with LÖVE's graphics state. `cargo xtask engines` compares its pictures with the editor's.

local sparkloom, support = require("sparkloom"), require("support")
local graphics, near, picture = love.graphics, support.near, support.picture
local tests = {}

-- Each test is made with an effect that is drawn directly, and with one that goes off screen.
local function bothWays(name, test)
  for way, around in pairs({ directly = "", offScreen = support.GLOW }) do
    tests[name .. " " .. way] = function(world) test(world, support.load(world, nil, around)) end
  end
end

local function play(world, effect, x, y, options)
  local instance = effect:spawn(x, y, options)
  world:update(0.1)
  return instance
end

bothWays("it follows the transform", function(world, effect)
  play(world, effect, 10, 5)
  for _, scale in ipairs({ { 2, 2 }, { -1, 2 } }) do
    local x, y
    local at = picture(function()
      graphics.translate(32, 28)
      graphics.rotate(1)
      graphics.scale(unpack(scale))
      graphics.shear(0.2, 0)
      x, y = graphics.transformPoint(10, 5)
      world:draw()
    end)
    near(at(x, y), 1)
    near(at(63 - x, 63 - y), 0, 0.1)
  end
end)

bothWays("it follows the canvas's density and samples", function(world, effect)
  play(world, effect, 50, 10)
  local at = picture(function() world:draw() end, { dpiscale = 2, msaa = 4 })
  near(at(105, 25), 1)
  near(at(50, 10), 0, 0.1)
end)

bothWays("it follows the colour, the scissor and the stencil", function(world, effect)
  play(world, effect, 32, 32, { scale = 6 })
  local at = picture(function()
    graphics.stencil(function() graphics.rectangle("fill", 0, 0, 64, 32) end)
    graphics.setStencilTest("equal", 1)
    graphics.setScissor(0, 0, 32, 64)
    graphics.setColor(0, 1, 0)
    world:draw()
  end)
  near(select(2, at(25, 25)), 1)
  near(at(25, 25), 0)
  near(select(2, at(40, 25)), 0)
  near(select(2, at(25, 40)), 0)
end)

bothWays("it leaves the state as it was", function(world, effect)
  play(world, effect, 32, 32)
  local function state()
    local values = { graphics.getCanvas() }
    for _, name in ipairs({ "Shader", "BlendMode", "Color", "ColorMask", "Scissor", "StencilTest", "DepthMode",
      "MeshCullMode", "FrontFaceWinding", "StackDepth" }) do
      for _, value in ipairs({ graphics["get" .. name]() }) do
        values[#values + 1] = value
      end
    end
    values[#values + 1] = graphics.transformPoint(3, 4)
    for index, value in ipairs(values) do
      values[index] = tostring(value)
    end
    return table.concat(values, " ")
  end
  local at = picture(function()
    graphics.setShader(graphics.newShader("vec4 effect(vec4 a, Image b, vec2 c, vec2 d) { return vec4(0.0); }"))
    graphics.setBlendMode("subtract")
    graphics.setColor(1, 0.5, 0.25)
    graphics.setColorMask(true, false, true, true)
    graphics.setScissor(1, 2, 60, 60)
    graphics.setDepthMode("less", true)
    graphics.setMeshCullMode("back")
    graphics.translate(1, 1)
    local before = state()
    world:draw()
    assert(state() == before, state() .. " was " .. before)
  end)
  near(at(33, 33), 1)
  near(select(2, at(33, 33)), 0)
end)

bothWays("an instance goes between the game's own sprites", function(world, effect)
  local behind, inFront = play(world, effect, 10, 32), play(world, effect, 50, 32)
  local at = picture(function()
    behind:draw()
    graphics.setColor(0, 0, 1)
    graphics.rectangle("fill", 0, 0, 64, 64)
    graphics.setColor(1, 1, 1)
    inFront:draw()
  end)
  near(at(10, 32), 0)
  near(at(50, 32), 1)
end)

tests["a list is drawn in its order, even within one effect"] = function(world)
  local effect = support.load(world, support.SQUARE .. ', "color": "#ff0000", "position": [4, 0] }, { '
    .. support.SQUARE:gsub('"square"', '"blue"') .. ', "color": "#0000ff", "position": [-4, 0]')
  local left, right = play(world, effect, 28, 32), play(world, effect, 36, 32)
  near(picture(function() world:draw({ left, right }) end)(32, 32), 0)
  near(picture(function() world:draw({ right, left }) end)(32, 32), 1)
end

tests["3D effects, glow and distortion turn with the transform"] = function(world)
  for name, scale in pairs({ ["snow-globe"] = 15, plasma = 15, shockwave = 15, portal = 0.2 }) do
    local effect = world:load("effects/" .. name .. ".json")
    assert(effect:is3D() == (scale > 1), name)
    play(world, effect, 0, 0, { scale = scale })
    world:update(0.1)
    local function turned(angle)
      return picture(function()
        graphics.translate(32, 32)
        graphics.rotate(angle)
        graphics.rectangle("fill", -32, -2, 64, 4)
        world:draw()
      end)
    end
    local upright, quarter, sum = turned(0), turned(math.pi / 2), 0
    for index = 0, 64 * 64 - 1 do
      local x, y = index % 64, math.floor(index / 64)
      sum = sum + math.abs(select(3, upright(x, y)) - select(3, quarter(63 - y, x)))
    end
    near(sum / 64 / 64 * 255, 0, 0.5)
    effect:release()
  end
end

tests["a scale of 0 draws nothing"] = function(world)
  play(world, support.load(world), 32, 32, { scale = 0 })
  near(picture(function() world:draw() end)(32, 32), 0)
end

tests["angles run clockwise"] = function(world)
  local effect = support.load(world, support.SQUARE .. ', "position": [20, 0]')
  play(world, effect, 32, 32, { angle = math.pi / 2 })
  near(picture(function() world:draw() end)(32, 52), 1)
end

tests["the game's depth buffer hides 3D particles"] = function()
  local world = sparkloom.newWorld3D()
  local effect = support.load(world, support.SQUARE, '"space": "3d",')
  play(world, effect, -0.5, 0.5, { z = -1, scale = 0.05 })
  play(world, effect, 4, 4, { z = -8, scale = 0.4 })
  -- From 0.5 to infinity, so a depth of 0.75 is 2 away.
  local projection = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0 }
  local camera = { view = { love.math.newTransform():getMatrix() }, projection = projection }
  world:setCamera(camera)
  for _, depthTest in ipairs({ false, true }) do
    camera.depthTest = depthTest
    local at = picture(function()
      graphics.clear(0, 0, 0, 1, true, 0.75)
      world:draw()
    end)
    near(at(16, 16), 1)
    near(at(48, 16), depthTest and 0 or 1)
  end
  world:release()
end

tests["the screen's shortfall is printed once"] = function(world)
  play(world, support.load(world, (support.SQUARE:gsub('"look": {', '%0 "distortion": 4,'))), 32, 32)
  assert(support.printed(function() picture(function() world:draw() end) end) == "")
  assert(support.printed(function() world:draw() end):find("distortion is not drawn"))
  assert(support.printed(function() world:draw() end) == "")
end

tests["all textures are freed"] = function()
  local function textureBytes()
    collectgarbage()
    collectgarbage()
    return graphics.getStats().texturememory
  end
  local function use(world)
    local effect = world:load("conformance/sprite.json")
    play(world, effect, 32, 32)
    play(world, support.load(world, nil, support.GLOW), 32, 32)
    picture(function() world:draw() end)
    return effect
  end
  picture(function() end)
  local before, world = textureBytes(), sparkloom.newWorld()
  local effect = use(world)
  local withImage = textureBytes()
  effect:release()
  picture(function() world:draw() end)
  assert(before < textureBytes() and textureBytes() < withImage)
  world:release()
  assert(graphics.getStats().texturememory == before)
  use(sparkloom.newWorld())
  assert(textureBytes() == before)
end

return tests
