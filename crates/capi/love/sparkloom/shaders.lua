-- A world's shaders. Each is compiled when a call first needs it.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local C, pairs = require(folder .. ".library").C, require(folder .. ".pairs")

local VECTOR_BYTES = 16

---@class sparkloom.Program
---@field shader love.Shader
---@field params love.ByteData
---@field textures table<string, love.Texture> What the shader holds, by the names of its uniforms.

---@class sparkloom.Shaders
---@field programs table<integer, sparkloom.Program>
---@field blank? love.Image
local Shaders = {}
Shaders.__index = Shaders

---@return sparkloom.Shaders
function Shaders.new()
  return setmetatable({ programs = {} }, Shaders)
end

---The shader of a call, with its parameters and textures set.
---@param call ffi.cdata* A `SparkloomDrawCall`.
---@param textures table<integer, sparkloom.Texture>
---@param sceneDepth? love.Texture
---@return love.Shader
function Shaders:forCall(call, textures, sceneDepth)
  local program = self.programs[call.program]
  if not program then
    local text = ffi.string(C.sparkloom_shader(C.SPARKLOOM_LANGUAGE_LOVE))
    local shader = love.graphics.newShader("#pragma language glsl3\n" .. ffi.string(call.defines) .. text)
    local params = love.data.newByteData(tonumber(call.param_count) * VECTOR_BYTES)
    program = { shader = shader, params = params, textures = {} }
    self.programs[call.program] = program
  end
  ffi.copy(program.params:getFFIPointer(), call.params, program.params:getSize())
  program.shader:send("sparkloom_params", program.params)
  for index = 0, tonumber(call.binding_count) - 1 do
    local binding = call.bindings[index]
    local name = ffi.string(binding.name)
    local isDepth = binding.texture == C.SPARKLOOM_OWN_TEXTURE_SCENE_DEPTH
    local texture = isDepth and sceneDepth or textures[binding.texture].texture
    -- The driver drops the uniforms that a program never reads.
    if program.textures[name] ~= texture and program.shader:hasUniform(name) then
      program.shader:send(name, texture)
      program.textures[name] = texture
    end
  end
  return program.shader
end

---A shader keeps a texture in memory until it is sent another.
---@param texture love.Texture
function Shaders:forget(texture)
  for _, program in pairs(self.programs) do
    for name, held in pairs(program.textures) do
      if held == texture then
        self.blank = self.blank or love.graphics.newImage(love.image.newImageData(1, 1))
        program.shader:send(name, self.blank)
        program.textures[name] = nil
      end
    end
  end
end

function Shaders:release()
  for _, program in pairs(self.programs) do
    program.shader:release()
    program.params:release()
  end
  if self.blank then
    self.blank:release()
  end
  self.programs, self.blank = {}, nil
end

return Shaders
