-- The colliders and forces that a game adds to a world.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local coordinates, library = require(folder .. ".coordinates"), require(folder .. ".library")
local arguments, pairs = require(folder .. ".arguments"), require(folder .. ".pairs")
local C, check = library.C, library.check

local objects = {}

objects.OPTIONS = {
  collider = {
    position = "vector", normal = "vector", ["end"] = "vector", size = "vector", angle = "number", radius = "number",
    container = "boolean", bounce = "number", friction = "number", lifeLoss = "number", die = "boolean",
    givesSpeed = "boolean", affects = "table",
  },
  force = {
    position = "vector", axis = "vector", velocity = "vector", strength = "number", radius = "number", hold = "number",
    killRadius = "number", gust = "number", period = "number", falloff = "string", octaves = "number",
    affects = "table",
  },
}
local NAMES = {
  collider_kind = { "plane", "segment", "circle", "box" },
  force_kind = { "vortex", "attractor", "wind", "turbulence" },
  falloff = { "none", "linear", "inverseSquare" },
}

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

arguments.guard(WorldObject, { setPose = { coordinates.POSE } })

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
  for _, known in ipairs(NAMES[group]) do
    if name == known then
      return C[("sparkloom_%s_%s"):format(group, snakeCase(name)):upper()]
    end
  end
  error(("sparkloom: %q is not a %s; use %s"):format(name, group:gsub("_", " "), table.concat(NAMES[group], ", ")), 3)
end

---@param world sparkloom.World
---@param noun "collider"|"force"
---@param kind string
---@param options? table<string, any>
---@return sparkloom.WorldObject
function objects.add(world, noun, kind, options)
  local struct = ffi.new(noun == "force" and "SparkloomForce" or "SparkloomCollider")
  struct.kind, struct.is_3d = constant(noun .. "_kind", kind), world._ySign > 0
  -- The struct only points to this. The result holds it, so that it cannot be collected before the call.
  local affects
  for name, value in pairs(options or {}) do
    if objects.OPTIONS[noun][name] == "vector" then
      coordinates.set(struct[name], name == "size" and 1 or world._ySign, unpack(value))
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

return objects
