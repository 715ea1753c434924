-- Sparkloom's particle effects in LÖVE 11.3 and later, drawn exactly as the editor shows them.
--
-- Copy this folder into your game, and put the C library in it. love.md in the manual describes each function.

local folder = (...):gsub("[./]init$", "")
local newWorld = require(folder .. ".world")

local sparkloom = {}

---A world in LÖVE's own coordinates: y is down, and angles run clockwise.
---@return sparkloom.World
function sparkloom.newWorld()
  return newWorld(false)
end

---A world in metres, with y up and angles anticlockwise. It is seen through `setCamera`.
---@return sparkloom.World
function sparkloom.newWorld3D()
  return newWorld(true)
end

return sparkloom
