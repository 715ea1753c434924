-- One playing copy of an effect.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local coordinates, library = require(folder .. ".coordinates"), require(folder .. ".library")
local arguments = require(folder .. ".arguments")
local C, check = library.C, library.check

---@class sparkloom.Instance
---@field package _world sparkloom.World
---@field package _handle ffi.cdata*
local Instance = {}
Instance.__index = Instance

---The game gets the same table for an instance for as long as it holds one, so it may keep its own fields there.
---@param world sparkloom.World
---@param handle ffi.cdata* A `SparkloomInstance`.
---@return sparkloom.Instance
local function instanceOf(world, handle)
  local key = tostring(handle.id)
  local instance = world._instances[key]
    or setmetatable({ _world = world, _handle = ffi.new("SparkloomInstance", handle.id) }, Instance)
  world._instances[key] = instance
  return instance
end

---@param self sparkloom.Instance
---@return ffi.cdata* state A `SparkloomState`.
local function stateOf(self)
  return C.sparkloom_state(self._world._handle, self._handle)
end

---False once it has finished or been removed. Every other method but `draw` then raises an error.
---@return boolean
function Instance:isAlive()
  return stateOf(self).exists
end

---@return number x, number y, number z
function Instance:getPosition()
  local state = check(stateOf(self))
  return state.pose.position[0], self._world._ySign * state.pose.position[1], state.pose.position[2]
end

---@return integer
function Instance:getParticleCount()
  return tonumber((check(stateOf(self)).particles))
end

---Moves it during the next update, leaving particles along the way.
---@param x number
---@param y number
---@param z? number
function Instance:moveTo(x, y, z)
  local state = check(stateOf(self))
  coordinates.set(state.pose.position, self._world._ySign, x, y, z)
  check(C.sparkloom_move(self._world._handle, self._handle, state.pose))
end

---Puts it somewhere at once.
---@param x number
---@param y number
---@param z? number
function Instance:setPosition(x, y, z)
  local state = check(stateOf(self))
  coordinates.set(state.pose.position, self._world._ySign, x, y, z)
  check(C.sparkloom_teleport(self._world._handle, self._handle, state.pose))
end

---Moves, turns and scales it during the next update. What is left out stays as it is.
---@param pose sparkloom.Pose
function Instance:setPose(pose)
  local state = check(stateOf(self))
  check(C.sparkloom_move(self._world._handle, self._handle, coordinates.pose(state.pose, self._world._ySign, pose)))
end

---@param red number
---@param green number
---@param blue number
---@param alpha? number
function Instance:setTint(red, green, blue, alpha)
  check(C.sparkloom_set_tint(self._world._handle, self._handle, red, green, blue, alpha or 1))
end

---@param isMirrored boolean
function Instance:setMirrored(isMirrored)
  check(C.sparkloom_set_mirrored(self._world._handle, self._handle, isMirrored))
end

---@param speed number From 0 to 100.
function Instance:setSpeed(speed)
  check(C.sparkloom_set_speed(self._world._handle, self._handle, speed))
end

---@param isPaused boolean
function Instance:setPaused(isPaused)
  check(C.sparkloom_set_paused(self._world._handle, self._handle, isPaused))
end

---@param input string
---@param value number
function Instance:setNumber(input, value)
  check(C.sparkloom_set_number(self._world._handle, self._handle, input, value))
end

---@param input string
---@param red number
---@param green number
---@param blue number
function Instance:setColor(input, red, green, blue)
  red, green, blue = love.math.colorToBytes(red, green, blue)
  check(C.sparkloom_set_color(self._world._handle, self._handle, input, (red * 256 + green) * 256 + blue))
end

---@param input string
---@param x number
---@param y number
---@param z? number
function Instance:setPoint(input, x, y, z)
  check(C.sparkloom_set_point(self._world._handle, self._handle, input, x, self._world._ySign * y, z or 0))
end

---@param force string
---@param isOn boolean
function Instance:switchForce(force, isOn)
  check(C.sparkloom_switch_force(self._world._handle, self._handle, force, isOn))
end

---Emits one particle now, where its emitter would put it unless a place is given.
---@param emitter string
---@param x? number
---@param y? number
---@param z? number
function Instance:emit(emitter, x, y, z)
  local launch = ffi.new("SparkloomLaunch", { has_position = x ~= nil })
  if x then
    coordinates.set(launch.position, self._world._ySign, x, y or 0, z)
  end
  check(C.sparkloom_emit(self._world._handle, self._handle, emitter, launch))
end

function Instance:burstAgain()
  check(C.sparkloom_burst_again(self._world._handle, self._handle))
end

---Ends what would go on for ever, and lets the rest play out.
function Instance:stop()
  check(C.sparkloom_stop(self._world._handle, self._handle))
end

---Removes it at once, with its particles.
function Instance:remove()
  check(C.sparkloom_remove(self._world._handle, self._handle))
end

---Draws it alone, so that it can go between the game's own sprites.
function Instance:draw()
  return self._world:draw({ self })
end

arguments.guard(Instance, {
  moveTo = { "number", "number", "number?" },
  setPosition = { "number", "number", "number?" },
  setPose = { coordinates.POSE },
  setTint = { "number", "number", "number", "number?" },
  setMirrored = { "boolean" },
  setSpeed = { "number" },
  setPaused = { "boolean" },
  setNumber = { "string", "number" },
  setColor = { "string", "number", "number", "number" },
  setPoint = { "string", "number", "number", "number?" },
  switchForce = { "string", "boolean" },
  emit = { "string", "number?", "number?", "number?" },
})

return instanceOf
