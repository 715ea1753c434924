-- The colliders and forces that a game adds to a world.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local coordinates, library = require(folder .. ".coordinates"), require(folder .. ".library")
local C, check = library.C, library.check

-- Options that are places or directions, and so have their y turned over. Every other is passed as it is.
local VECTORS = { position = true, normal = true, axis = true, velocity = true, ["end"] = true }

---@class sparkloom.WorldObject
---@field package _world sparkloom.World
---@field package _handle ffi.cdata*
---@field package _noun "collider"|"force"
local WorldObject = {}
WorldObject.__index = WorldObject

---Scales and turns it about the origin, as it was added, and then moves it.
---@param pose sparkloom.Pose
function WorldObject:setPose(pose)
  local move = C["sparkloom_move_" .. self._noun]
  check(move(self._world._handle, self._handle, coordinates.pose(nil, self._world._ySign, pose)))
end

function WorldObject:remove()
  check(C["sparkloom_remove_" .. self._noun](self._world._handle, self._handle))
end

---`lifeLoss` as `life_loss`.
---@param name string
---@return string
local function snakeCase(name)
  return (name:gsub("%u", "_%0"):lower())
end

---@param group string
---@param name string
---@return integer
local function constant(group, name)
  local isKnown, value = pcall(function() return C[("sparkloom_%s_%s"):format(group, snakeCase(name)):upper()] end)
  return isKnown and value or error(("sparkloom: %q is not a %s"):format(tostring(name), group:gsub("_", " ")), 3)
end

---@param world sparkloom.World
---@param noun "collider"|"force"
---@param kind string
---@param options? table<string, any>
---@return sparkloom.WorldObject
return function(world, noun, kind, options)
  local struct = ffi.new(noun == "force" and "SparkloomForce" or "SparkloomCollider")
  struct.kind, struct.is_3d = constant(noun .. "_kind", kind), world._ySign > 0
  -- The struct only points to this. The result holds it, so that it cannot be collected before the call.
  local affects
  for name, value in pairs(options or {}) do
    if not ffi.offsetof(struct, snakeCase(name)) and name ~= "angle" then
      error(("sparkloom: a %s has no option %q"):format(noun, name), 2)
    elseif VECTORS[name] then
      coordinates.set(struct[name], world._ySign, unpack(value))
    elseif name == "angle" then
      struct.rotation = world._ySign * math.deg(value)
    elseif name == "falloff" then
      struct.falloff = constant("falloff", value)
    elseif name == "affects" then
      affects = ffi.new("SparkloomText[?]", #value, value)
    else
      struct[snakeCase(name)] = value
    end
  end
  struct.affects, struct.affects_count = affects, affects and #options.affects or 0
  local handle = check(C["sparkloom_add_" .. noun](world._handle, struct))
  return setmetatable({ _world = world, _handle = handle, _noun = noun, _affects = affects }, WorldObject)
end
