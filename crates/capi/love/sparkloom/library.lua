-- Finds the C library, checks its version, and turns its failures into Lua errors.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local header = require(folder .. ".header")

local NAME = ({ Windows = "sparkloom_capi.dll", OSX = "libsparkloom_capi.dylib" })[ffi.os] or "libsparkloom_capi.so"

---@param path string
---@return boolean
local function isOnDisk(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close()
end

---The system cannot load a library from inside a packed game, so this copies it to the save folder.
---@param path string
---@return string
local function unpacked(path)
  local bytes, copy = assert(love.filesystem.read(path)), "unpacked-" .. NAME
  if love.filesystem.read(copy) ~= bytes then
    -- Writing over it would change the code of a game that is already running.
    love.filesystem.remove(copy)
    assert(love.filesystem.write(copy, bytes))
  end
  return love.filesystem.getSaveDirectory() .. "/" .. copy
end

---In this folder, or else at the top of the game, or else beside the game, or else wherever the system looks.
---@return string
local function find()
  for _, own in ipairs({ folder:gsub("%.", "/") .. "/" .. NAME, NAME }) do
    if love.filesystem.getInfo(own) then
      local path = love.filesystem.getRealDirectory(own) .. "/" .. own
      return isOnDisk(path) and path or unpacked(own)
    end
  end
  local beside = love.filesystem.getSourceBaseDirectory() .. "/" .. NAME
  return isOnDisk(beside) and beside or NAME
end

-- LuaJIT refuses to declare a type twice, as it would when a game reloads its code.
if not pcall(ffi.typeof, "SparkloomWorld") then
  ffi.cdef(header.declarations)
end

local path = find()
local isLoaded, C = pcall(ffi.load, path)
if not isLoaded then
  error(("sparkloom: cannot load %s; put it in the folder %s (%s)"):format(NAME, folder:gsub("%.", "/"), C), 0)
end
local hasVersion, version = pcall(function() return C.sparkloom_interface_version() end)
if not hasVersion or version < header.version then
  error(("sparkloom: %s is older than this module; use the library of the same release"):format(path), 0)
end

local library = { C = C }

---Gives the result of a call to the library. If that failed, it raises an error at the game's own line.
---@generic T
---@param result T
---@param depth? integer How many of this module's functions are between the game and here; 1 if absent.
---@return T
function library.check(result, depth)
  if C.sparkloom_status() ~= C.SPARKLOOM_STATUS_OK then
    error("sparkloom: " .. ffi.string(C.sparkloom_error()), 2 + (depth or 1))
  end
  return result
end

---Tells the programmer of something that does not stop the game.
---@param message string
function library.warn(message)
  print("sparkloom: " .. message)
end

return library
