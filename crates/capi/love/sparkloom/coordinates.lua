-- From a game's coordinates and radians to the library's, in which y is up and angles are degrees anticlockwise.

local ffi = require("ffi")

local coordinates = {}

---@class sparkloom.Pose
---@field x? number
---@field y? number
---@field z? number
---@field angle? number Radians round z.
---@field tilt? number In 3D, radians round x.
---@field yaw? number In 3D, radians round y.
---@field scale? number

coordinates.POSE =
  { x = "number", y = "number", z = "number", angle = "number", tilt = "number", yaw = "number", scale = "number" }

-- To the library a scale of 0 stands for 1, and a game that shrinks an effect to nothing does not mean that.
local SMALLEST_SCALE = 1e-6

---Sets three numbers of the library's.
---@param vector ffi.cdata*
---@param ySign integer -1 if the game's y is down.
---@param x number
---@param y number
---@param z? number
function coordinates.set(vector, ySign, x, y, z)
  vector[0], vector[1], vector[2] = x, ySign * y, z or 0
end

---Changes those parts of a `SparkloomPose` that the game gives.
---@param pose? ffi.cdata* If absent, the origin.
---@param ySign integer
---@param given? sparkloom.Pose
---@return ffi.cdata*
function coordinates.pose(pose, ySign, given)
  pose, given = pose or ffi.new("SparkloomPose"), given or {}
  local old = pose.position
  coordinates.set(old, ySign, given.x or old[0], given.y or ySign * old[1], given.z or old[2])
  pose.rotation = given.angle and ySign * math.deg(given.angle) or pose.rotation
  pose.tilt = given.tilt and ySign * math.deg(given.tilt) or pose.tilt
  pose.yaw = given.yaw and math.deg(given.yaw) or pose.yaw
  pose.scale = given.scale and math.max(SMALLEST_SCALE, given.scale) or pose.scale
  return pose
end

return coordinates
