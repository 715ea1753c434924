-- A world's vertices, instances and indices, as LÖVE's meshes.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local C, pairs = require(folder .. ".library").C, require(folder .. ".pairs")

-- LÖVE has its own names for the attributes at the first three locations.
local OWN_NAMES = { [0] = "VertexPosition", "VertexTexCoord", "VertexColor" }
local NUMBER_FORMATS = {
  [C.SPARKLOOM_NUMBER_FORMAT_FLOAT32] = "float",
  [C.SPARKLOOM_NUMBER_FORMAT_UNORM8] = "byte",
  [C.SPARKLOOM_NUMBER_FORMAT_UNORM16] = "unorm16",
}

---@class sparkloom.Mesh
---@field mesh love.Mesh
---@field format table[] Its attributes, as `newMesh` takes them.
---@field version? number That of the buffer whose items it holds.
---@field indexVersion? number

---@class sparkloom.Meshes
---@field byId table<integer, table<integer, sparkloom.Mesh>> By a buffer's id, and then by their capacity.
---@field staging? love.ByteData LÖVE uploads only from memory of its own.
local Meshes = {}
Meshes.__index = Meshes

---@return sparkloom.Meshes
function Meshes.new()
  return setmetatable({ byId = {} }, Meshes)
end

---@param count integer
---@return integer
local function powerOfTwoFrom(count)
  return 2 ^ select(2, math.frexp(count - 1))
end

---@param buffer ffi.cdata* A `SparkloomBuffer`.
---@param first integer
---@param count integer
---@return love.ByteData
function Meshes:stage(buffer, first, count)
  local bytes = count * tonumber(buffer.stride)
  if not self.staging or self.staging:getSize() < bytes then
    if self.staging then
      self.staging:release()
    end
    self.staging = love.data.newByteData(powerOfTwoFrom(bytes))
  end
  ffi.copy(self.staging:getFFIPointer(), ffi.cast("const char *", buffer.items) + first * buffer.stride, bytes)
  return self.staging
end

---LÖVE uploads all of a mesh however little has changed, so each size of call has a mesh that nearly fits.
---@param id integer
---@param buffer ffi.cdata* A `SparkloomBuffer`.
---@param count integer
---@return sparkloom.Mesh
function Meshes:fitting(id, buffer, count)
  self.byId[id] = self.byId[id] or {}
  local sizes, size = self.byId[id], powerOfTwoFrom(count)
  if not sizes[size] then
    local format = {}
    for index = 0, tonumber(buffer.attribute_count) - 1 do
      local attribute = buffer.attributes[index]
      local name = OWN_NAMES[attribute.location] or ffi.string(attribute.name)
      format[index + 1] = { name, NUMBER_FORMATS[tonumber(attribute.format)], attribute.components }
    end
    local usage = buffer.kind == C.SPARKLOOM_BUFFER_KIND_MODEL_VERTICES and "static" or "stream"
    sizes[size] = { mesh = love.graphics.newMesh(format, size, "triangles", usage), format = format }
  end
  return sizes[size]
end

---A mesh with what a call reads of one buffer.
---@param list ffi.cdata* A `SparkloomDrawList`.
---@param call ffi.cdata* A `SparkloomDrawCall`.
---@param id integer
---@return sparkloom.Mesh
function Meshes:filled(list, call, id)
  local buffer = list.buffers[id]
  -- LÖVE cannot start a draw at a later instance, so each call's instances go to the start of a mesh.
  local first = buffer.is_per_instance and call.first_instance or 0
  local count = buffer.is_per_instance and call.instance_count or tonumber(buffer.count)
  local own = self:fitting(id, buffer, count)
  if buffer.is_per_instance or own.version ~= buffer.version then
    own.mesh:setVertices(self:stage(buffer, first, count), 1, count)
    own.version = tonumber(buffer.version)
  end
  return own
end

---The mesh that a call draws.
---@param list ffi.cdata* A `SparkloomDrawList`.
---@param call ffi.cdata* A `SparkloomDrawCall`.
---@return love.Mesh
function Meshes:forCall(list, call)
  local own, indices = self:filled(list, call, call.vertex_buffers[0]), list.buffers[call.index_buffer]
  if own.indexVersion ~= indices.version then
    own.mesh:setVertexMap(self:stage(indices, 0, tonumber(indices.count)), "uint32", tonumber(indices.count))
    own.indexVersion = tonumber(indices.version)
  end
  own.mesh:setDrawRange(call.first_index + 1, call.index_count)
  for index = 1, tonumber(call.vertex_buffer_count) - 1 do
    local id = call.vertex_buffers[index]
    local beside, step = self:filled(list, call, id), list.buffers[id].is_per_instance and "perinstance" or "pervertex"
    for _, attribute in ipairs(beside.format) do
      own.mesh:attachAttribute(attribute[1], beside.mesh, step)
    end
  end
  return own.mesh
end

---Releases the models that the world no longer has.
---@param list ffi.cdata* A `SparkloomDrawList`.
function Meshes:update(list)
  for id, sizes in pairs(self.byId) do
    local buffer = list.buffers[id]
    for size, own in pairs(sizes) do
      if buffer.kind == C.SPARKLOOM_BUFFER_KIND_MODEL_VERTICES and own.version ~= buffer.version then
        own.mesh:release()
        sizes[size] = nil
      end
    end
  end
end

function Meshes:release()
  for _, sizes in pairs(self.byId) do
    for _, own in pairs(sizes) do
      own.mesh:release()
    end
  end
  if self.staging then
    self.staging:release()
  end
  self.byId, self.staging = {}, nil
end

return Meshes
