-- An effect, read through `love.filesystem` with all the files that it names.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local coordinates, library = require(folder .. ".coordinates"), require(folder .. ".library")
local arguments, instanceOf = require(folder .. ".arguments"), require(folder .. ".instance")
local pairs = require(folder .. ".pairs")
local C, check = library.C, library.check

---@class sparkloom.SpawnOptions: sparkloom.Pose
---@field seed? integer If absent, each instance is different.
---@field priority? integer Over budget, higher priorities get their particles first.
---@field events? boolean Whether its particles' births, hits and deaths are events.
---@field keep? boolean Whether it stays after it has finished, until it is removed.

---@class sparkloom.Effect
---@field package _world sparkloom.World
---@field package _handle ffi.cdata*
---@field package _path string
---@field package _stamps table<string, string> How each of its files was when it was read.
local Effect = {}
Effect.__index = Effect

---Changes when a file does. The second result says whether it may change again without that showing.
---@param path string
---@return string, boolean
local function stamp(path)
  local info = love.filesystem.getInfo(path) or {}
  -- A file's time is in whole seconds.
  return ("%s %s"):format(info.modtime, info.size), info.modtime == os.time()
end

---@param self sparkloom.Effect
local function giveFiles(self)
  self._stamps = {}
  while true do
    local wanted = check(C.sparkloom_wanted_file(self._world._handle, self._path), 2)
    if wanted == nil then
      return
    end
    local path = ffi.string(wanted)
    self._stamps[path] = stamp(path)
    local bytes = love.filesystem.read(path)
    check(C.sparkloom_give_file(self._world._handle, path, bytes, bytes and #bytes or 0), 2)
  end
end

---@param self sparkloom.Effect
local function printWarnings(self)
  local problem = C.sparkloom_reload_problem(self._world._handle)
  while problem ~= nil do
    library.warn(ffi.string(problem))
    problem = C.sparkloom_reload_problem(self._world._handle)
  end
end

---Starts an instance, which is removed when it has finished.
---@param x? number
---@param y? number
---@param options? sparkloom.SpawnOptions
---@return sparkloom.Instance
function Effect:spawn(x, y, options)
  options = options or {}
  local spawn = ffi.new("SparkloomSpawn", {
    priority = options.priority, seed = options.seed, has_seed = options.seed ~= nil,
    events = options.events, keep = options.keep,
  })
  coordinates.set(spawn.pose.position, self._world._ySign, x or 0, y or 0)
  coordinates.pose(spawn.pose, self._world._ySign, options)
  return instanceOf(self._world, (check(C.sparkloom_spawn(self._world._handle, self._handle, spawn))))
end

---Whether it is in metres, and so needs a `scale` in a world of pixels.
---@return boolean
function Effect:is3D()
  return check(C.sparkloom_effect_info(self._world._handle, self._handle)).is_3d
end

---Reads its files again, and changes the instances that are playing. After an error it stays as it was.
function Effect:reload()
  giveFiles(self)
  check(C.sparkloom_replace_given(self._world._handle, self._handle, self._path))
  printWarnings(self)
end

---Removes it and all of its instances. Its textures are freed at the next draw.
---@return boolean wasLoaded
function Effect:release()
  self._world._effects[tostring(self._handle.id)] = nil
  return C.sparkloom_unload(self._world._handle, self._handle)
end

local SPAWN_OPTIONS = { seed = "number", priority = "number", events = "boolean", keep = "boolean" }
arguments.guard(Effect, {
  spawn = { "number?", "number?", setmetatable(SPAWN_OPTIONS, { __index = coordinates.POSE }) },
})

local effects = {}

---@param world sparkloom.World
---@param path string
---@return sparkloom.Effect
function effects.load(world, path)
  local self = setmetatable({ _world = world, _path = path }, Effect)
  giveFiles(self)
  self._handle = check(C.sparkloom_load_given(world._handle, path))
  world._effects[tostring(self._handle.id)] = self
  printWarnings(self)
  return self
end

---@param effect sparkloom.Effect
function effects.reloadIfChanged(effect)
  for path, old in pairs(effect._stamps) do
    local new, isUnsettled = stamp(path)
    if new ~= old and not isUnsettled then
      local isReloaded, problem = pcall(effect.reload, effect)
      return isReloaded or print(problem)
    end
  end
end

return effects
