-- Describes LÖVE's current canvas, transform and colour to the library.

local ffi = require("ffi")
local graphics = love.graphics

-- LÖVE transforms points as 32-bit floats. A long step keeps the axes exact far from the origin.
local STEP = 65536

---@class sparkloom.Camera
---@field view number[] Sixteen numbers, row by row.
---@field projection number[] The same, as OpenGL has it, with +y toward the top of the picture.
---@field depthTest? boolean Whether particles are tested against the current depth buffer.
---@field depthTexture? love.Texture The depth of solid things, which hide particles and which soft ones fade into.

local target = ffi.new("SparkloomTarget")

---The first of the canvases that are drawn to, its mipmap level, and whether it can be drawn as a picture.
---@return love.Canvas?, integer, boolean
local function currentCanvas()
  local canvas, level = graphics.getCanvas(), 1
  if type(canvas) == "table" then
    canvas, level = canvas[1] and canvas[1][1], canvas[1] and canvas[1].mipmap
  end
  return canvas, level, canvas ~= nil and level == 1 and canvas:getTextureType() == "2d" and canvas:isReadable()
end

---@param columns ffi.cdata*
---@param rows number[]
local function transpose(columns, rows)
  for index = 0, 15 do
    columns[index] = rows[index % 4 * 4 + math.floor(index / 4) + 1]
  end
end

---Gives a `SparkloomTarget`, which lasts until the next call, and the canvas if there is one.
---@param ySign integer -1 if the game's y is down.
---@param camera? sparkloom.Camera
---@return ffi.cdata*, love.Canvas?
return function(ySign, camera)
  local canvas, level, canCopy = currentCanvas()
  ffi.fill(target, ffi.sizeof(target))
  local view, tint = target.view, target.tint
  view.pixels[0], view.pixels[1] = (canvas or graphics).getPixelDimensions(canvas, level)
  tint[0], tint[1], tint[2], tint[3] = graphics.getColor()
  target.has_tint, target.is_linear = true, graphics.isGammaCorrect()
  target.is_bottom_up, target.has_scene_color = canvas == nil, canCopy
  if camera then
    transpose(view.view_from_world, camera.view)
    transpose(view.clip_from_view, camera.projection)
    view.has_matrices, target.has_signed_depth = true, true
    target.has_depth_buffer, target.has_scene_depth = camera.depthTest == true, camera.depthTexture ~= nil
  else
    local scale, transform = (canvas or graphics).getDPIScale(canvas) / 2 ^ (level - 1), target.transform
    local x, y = graphics.transformPoint(0, 0)
    local rightX, rightY = graphics.transformPoint(STEP, 0)
    local upX, upY = graphics.transformPoint(0, ySign * STEP)
    transform[0], transform[1] = (rightX - x) / STEP * scale, (rightY - y) / STEP * scale
    transform[2], transform[3] = (upX - x) / STEP * scale, (upY - y) / STEP * scale
    transform[4], transform[5], target.has_transform = x * scale, y * scale, true
  end
  return target, canvas
end
