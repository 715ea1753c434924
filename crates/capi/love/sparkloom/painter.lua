-- Makes the calls of a draw list, and leaves LÖVE's graphics state as it found it.

local folder = (...):match("^(.*)%.")
local C = require(folder .. ".library").C
local Meshes, Shaders = require(folder .. ".meshes"), require(folder .. ".shaders")
local Textures = require(folder .. ".textures")
local graphics = love.graphics

-- Each pass is LÖVE's blend mode, and whether it writes colour and alpha. LÖVE's multiply and subtract do not give
-- the alpha that an off-screen layer needs, so that is drawn apart.
local ALPHA_OVER = { "alpha", false, true }
local PASSES = {
  [C.SPARKLOOM_BLEND_MODE_OVER] = { { "alpha", true, true } },
  [C.SPARKLOOM_BLEND_MODE_MULTIPLY] = { { "multiply", true, false }, ALPHA_OVER },
  [C.SPARKLOOM_BLEND_MODE_SCREEN] = { { "screen", true, true } },
  [C.SPARKLOOM_BLEND_MODE_SUBTRACT] = { { "subtract", true, false }, ALPHA_OVER },
  [C.SPARKLOOM_BLEND_MODE_OVER_COLOR] = { { "alpha", true, false } },
  [C.SPARKLOOM_BLEND_MODE_REPLACE] = { { "replace", true, true } },
  [C.SPARKLOOM_BLEND_MODE_REPLACE_ALPHA] = { { "replace", false, true } },
}
local GAMES_OWN = C.SPARKLOOM_OWN_TEXTURE_SCENE_COLOR

---@class sparkloom.Painter
---@field textures sparkloom.Textures
---@field meshes sparkloom.Meshes
---@field shaders sparkloom.Shaders
---@field target integer The id of the texture that is being drawn to.
local Painter = {}
Painter.__index = Painter

---@return sparkloom.Painter
function Painter.new()
  local shaders = Shaders.new()
  local textures = Textures.new(function(texture) shaders:forget(texture) end)
  return setmetatable({ textures = textures, meshes = Meshes.new(), shaders = shaders, target = GAMES_OWN }, Painter)
end

---Saves the game's state, and draws to a canvas of ours without its scissor, stencil and colour mask.
---@param canvas love.Canvas|table
local function leaveGame(canvas)
  graphics.push("all")
  graphics.setScissor()
  graphics.setStencilTest()
  graphics.setColorMask()
  graphics.setCanvas(canvas)
end

---@param id integer
function Painter:setTarget(id)
  if id == self.target then
    return
  elseif id == GAMES_OWN then
    -- Only `pop` brings back all of the game's setup: `getCanvas` leaves out its `stencil` and `depth` flags.
    graphics.pop()
  elseif self.target == GAMES_OWN then
    leaveGame(self.textures.byId[id])
  else
    graphics.setCanvas(self.textures.byId[id])
  end
  self.target = id
end

---@param canvas love.Canvas
function Painter:copyScene(canvas)
  self:setTarget(GAMES_OWN)
  leaveGame(self.textures:sceneCopy(canvas))
  graphics.setShader()
  graphics.setDepthMode()
  graphics.setBlendMode("replace", "premultiplied")
  local width, height = canvas:getPixelDimensions()
  graphics.draw(canvas, 0, 0, 0, width / canvas:getWidth(), height / canvas:getHeight())
  graphics.pop()
end

---@param list ffi.cdata* A `SparkloomDrawList`.
---@param canvas? love.Canvas
---@param sceneDepth? love.Texture
function Painter:makeCalls(list, canvas, sceneDepth)
  self.textures:update(list)
  self.meshes:update(list)
  local red, green, blue, alpha = graphics.getColorMask()
  for index = 0, tonumber(list.call_count) - 1 do
    local call = list.calls[index]
    if call.copies_scene then
      self:copyScene(canvas)
    end
    self:setTarget(call.target)
    if call.clears then
      graphics.setColorMask()
      graphics.clear(0, 0, 0, 0, false, list.has_reversed_depth and 0 or 1)
    end
    local isOurs, nearer = call.target ~= GAMES_OWN, list.has_reversed_depth and "gequal" or "lequal"
    -- The shader needs OpenGL's own winding, which LÖVE turns over on a canvas.
    graphics.setFrontFaceWinding((isOurs or canvas) and "cw" or "ccw")
    graphics.setDepthMode(call.depth == C.SPARKLOOM_DEPTH_MODE_IGNORE and "always" or nearer,
      call.depth == C.SPARKLOOM_DEPTH_MODE_TEST_AND_WRITE)
    graphics.setShader(self.shaders:forCall(call, self.textures.byId, sceneDepth))
    local mesh = self.meshes:forCall(list, call)
    for _, pass in ipairs(PASSES[tonumber(call.blend)]) do
      local mode, hasColor, hasAlpha = unpack(pass)
      graphics.setBlendMode(mode, "premultiplied")
      graphics.setColorMask(hasColor and (isOurs or red), hasColor and (isOurs or green), hasColor and (isOurs or blue),
        hasAlpha and (isOurs or alpha))
      graphics.drawInstanced(mesh, call.instance_count)
    end
  end
end

---@param list ffi.cdata* A `SparkloomDrawList`.
---@param canvas? love.Canvas The game's own, unless it draws to the screen.
---@param sceneDepth? love.Texture
function Painter:draw(list, canvas, sceneDepth)
  local depth = graphics.getStackDepth()
  graphics.push("all")
  graphics.origin()
  graphics.setColor(1, 1, 1, 1)
  graphics.setMeshCullMode("none")
  graphics.setWireframe(false)
  local isDrawn, problem = pcall(self.makeCalls, self, list, canvas, sceneDepth)
  while graphics.getStackDepth() > depth do
    graphics.pop()
  end
  self.target = GAMES_OWN
  if not isDrawn then
    error("sparkloom: cannot draw: " .. tostring(problem), 0)
  end
end

function Painter:release()
  self.shaders:release()
  self.meshes:release()
  self.textures:release()
end

return Painter
