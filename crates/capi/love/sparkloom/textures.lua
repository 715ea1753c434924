-- A world's textures, as LÖVE's images and canvases.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local C, pairs = require(folder .. ".library").C, require(folder .. ".pairs")

local FORMATS = {
  [C.SPARKLOOM_TEXTURE_KIND_IMAGE] = "rgba8",
  [C.SPARKLOOM_TEXTURE_KIND_TABLE] = "rgba32f",
  [C.SPARKLOOM_TEXTURE_KIND_BYTE_TARGET] = "rgba8",
  [C.SPARKLOOM_TEXTURE_KIND_HALF_FLOAT_TARGET] = "rgba16f",
}

---@class sparkloom.Texture
---@field version number
---@field texture? love.Texture
---@field depthstencil? love.Canvas
---@field [1]? love.Canvas With this, the whole table is what `setCanvas` takes.

---@class sparkloom.Textures
---@field byId table<integer, sparkloom.Texture>
---@field onRelease fun(texture: love.Texture)
local Textures = {}
Textures.__index = Textures

---@param onRelease fun(texture: love.Texture) Called before a texture is released.
---@return sparkloom.Textures
function Textures.new(onRelease)
  return setmetatable({ byId = {}, onRelease = onRelease }, Textures)
end

---@param width integer
---@param height integer
---@param format string
---@return love.Canvas
local function newCanvas(width, height, format)
  local canvas = love.graphics.newCanvas(width, height, { format = format, dpiscale = 1 })
  canvas:setFilter("linear", "linear", 1)
  return canvas
end

---@param source ffi.cdata* A `SparkloomGpuTexture`.
---@return sparkloom.Texture
local function upload(source)
  local own, format = { version = tonumber(source.version) }, FORMATS[tonumber(source.kind)]
  if source.pixels ~= nil then
    local isImage = source.kind == C.SPARKLOOM_TEXTURE_KIND_IMAGE
    local data = love.image.newImageData(source.width, source.height, format)
    ffi.copy(data:getFFIPointer(), source.pixels, data:getSize())
    own.texture = love.graphics.newImage(data, { linear = true, mipmaps = isImage })
    data:release()
    own.texture:setFilter(isImage and "linear" or "nearest", isImage and "linear" or "nearest", 1)
    if isImage then
      own.texture:setMipmapFilter("linear", 0)
      own.texture:setWrap("repeat")
    end
  elseif format then
    own.texture = newCanvas(source.width, source.height, format)
    own[1] = own.texture
    own.depthstencil = source.has_depth and newCanvas(source.width, source.height, "depth24") or nil
  end
  return own
end

---@param id integer
---@param new? sparkloom.Texture
function Textures:replace(id, new)
  local old = self.byId[id]
  if old and old.texture then
    self.onRelease(old.texture)
    old.texture:release()
  end
  if old and old.depthstencil then
    old.depthstencil:release()
  end
  self.byId[id] = new
end

---@param list ffi.cdata* A `SparkloomDrawList`.
function Textures:update(list)
  for id = C.SPARKLOOM_OWN_TEXTURE_SCENE_DEPTH + 1, tonumber(list.texture_count) - 1 do
    local source, own = list.textures[id], self.byId[id]
    if not own or own.version ~= source.version then
      self:replace(id, upload(source))
    end
  end
end

---The canvas to copy the game's own into.
---@param canvas love.Canvas
---@return love.Canvas
function Textures:sceneCopy(canvas)
  local id, width, height = C.SPARKLOOM_OWN_TEXTURE_SCENE_COLOR, canvas:getPixelDimensions()
  local copy = self.byId[id] and self.byId[id].texture
  local format = canvas:getFormat()
  if not (copy and copy:getWidth() == width and copy:getHeight() == height and copy:getFormat() == format) then
    copy = newCanvas(width, height, format)
    self:replace(id, { version = 0, texture = copy })
  end
  return copy
end

function Textures:release()
  for id in pairs(self.byId) do
    self:replace(id, nil)
  end
end

return Textures
