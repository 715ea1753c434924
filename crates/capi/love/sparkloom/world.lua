-- A world: it plays and draws every effect of a game.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local library, Painter = require(folder .. ".library"), require(folder .. ".painter")
local effects, instanceOf = require(folder .. ".effect"), require(folder .. ".instance")
local objects, describeTarget = require(folder .. ".objects"), require(folder .. ".target")
local arguments, pairs = require(folder .. ".arguments"), require(folder .. ".pairs")
local C, check = library.C, library.check

local EVENT_TYPES = { [0] = "birth", "hit", "death", "finish", "reload", "cue" }
local SECONDS_BETWEEN_FILE_CHECKS = 0.25

---@class sparkloom.Event
---@field type "birth"|"hit"|"death"|"finish"|"reload"|"cue"
---@field instance sparkloom.Instance
---@field effect sparkloom.Effect
---@field cue? string
---@field x number
---@field y number
---@field z number
---@field vx number
---@field vy number
---@field vz number

---@class sparkloom.World
---@field package _handle ffi.cdata*
---@field package _ySign integer -1 if the game's y is down.
---@field package _effects table<string, sparkloom.Effect>
---@field package _instances table<string, sparkloom.Instance> Those that the game holds.
---@field package _painter sparkloom.Painter
---@field package _camera? sparkloom.Camera
---@field package _nextFileCheck? number Absent while hot reload is off.
---@field package _shortfalls table<string, boolean> Those that have been printed.
local World = {}
World.__index = World

---@param path string
---@return sparkloom.Effect
function World:load(path)
  return effects.load(self, path)
end

---@param seconds number
function World:update(seconds)
  if self._nextFileCheck and love.timer.getTime() >= self._nextFileCheck then
    self._nextFileCheck = love.timer.getTime() + SECONDS_BETWEEN_FILE_CHECKS
    for _, effect in pairs(self._effects) do
      effects.reloadIfChanged(effect)
    end
  end
  check(C.sparkloom_update(self._handle, seconds))
end

---Draws with the current canvas, transform and colour: these instances in their order, or else all.
---@param instances? sparkloom.Instance[]
function World:draw(instances)
  local target, canvas = describeTarget(self._ySign, self._camera)
  local list
  if instances and instances._handle then
    error("sparkloom: 'draw' takes a list of instances; for one, call its own 'draw'", 2)
  elseif instances then
    local handles = ffi.new("SparkloomInstance[?]", #instances)
    for index, instance in ipairs(instances) do
      if type(instance) ~= "table" or instance._world ~= self or not instance.isAlive then
        error(("sparkloom: item %d is not an instance of this world"):format(index), 2)
      end
      handles[index - 1] = instance._handle
    end
    list = check(C.sparkloom_draw_list_instances(self._handle, target, handles, #instances))
  else
    list = check(C.sparkloom_draw_list(self._handle, target))
  end
  local shortfall = list.shortfall ~= nil and ffi.string(list.shortfall)
  if shortfall and not self._shortfalls[shortfall] then
    self._shortfalls[shortfall] = true
    library.warn(shortfall .. "; draw to a canvas instead")
  end
  self._painter:draw(list, canvas, self._camera and self._camera.depthTexture)
end

---Sees the world through a camera, or with nothing through LÖVE's transform. The table is read at each draw.
---@param camera? sparkloom.Camera
function World:setCamera(camera)
  for _, name in ipairs(camera and { "view", "projection" } or {}) do
    if type(camera[name]) ~= "table" or #camera[name] ~= 16 then
      error(("sparkloom: a camera's %s must be a table of 16 numbers"):format(name), 2)
    end
  end
  self._camera = camera
end

---What happened during the latest update.
---@return sparkloom.Event[]
function World:getEvents()
  local lent, events = check(C.sparkloom_events(self._handle)), {}
  for index = 1, tonumber(lent.count) do
    local event = lent.items[index - 1]
    local position, velocity = event.position, event.velocity
    local cue = event.kind == C.SPARKLOOM_EVENT_KIND_CUE and C.sparkloom_cue_name(self._handle, event.effect, event.cue)
    events[index] = {
      type = EVENT_TYPES[tonumber(event.kind)],
      instance = instanceOf(self, event.instance),
      effect = self._effects[tostring(event.effect.id)],
      cue = cue and cue ~= nil and ffi.string(cue) or nil,
      x = position[0], y = self._ySign * position[1], z = position[2],
      vx = velocity[0], vy = self._ySign * velocity[1], vz = velocity[2],
    }
  end
  return events
end

---@param kind "plane"|"segment"|"circle"|"box"
---@param options? table<string, any>
---@return sparkloom.WorldObject
function World:addCollider(kind, options)
  return objects.add(self, "collider", kind, options)
end

---@param kind "vortex"|"attractor"|"wind"|"turbulence"
---@param options? table<string, any>
---@return sparkloom.WorldObject
function World:addForce(kind, options)
  return objects.add(self, "force", kind, options)
end

---Whether each update takes in changes to the effects' files.
---@param isOn boolean
function World:setHotReload(isOn)
  self._nextFileCheck = isOn and 0 or nil
end

---@param particles? integer The most that are alive at once; if absent, no limit.
function World:setBudget(particles)
  if particles and particles < 0 then
    error("sparkloom: a budget cannot be negative", 2)
  end
  check(C.sparkloom_set_budget(self._handle, particles and ffi.new("SparkloomBudget", { particles = particles })))
end

---@param quality number From 0 to 1.
function World:setQuality(quality)
  check(C.sparkloom_set_quality(self._handle, quality))
end

---@return integer
function World:getParticleCount()
  return tonumber((check(C.sparkloom_particle_count(self._handle))))
end

---@return integer
function World:getInstanceCount()
  return tonumber((check(C.sparkloom_instance_count(self._handle))))
end

---Frees all that it holds now, which the garbage collector would do later.
---@return boolean wasHeld
function World:release()
  self._painter:release()
  self._effects = {}
  return C.sparkloom_world_free(ffi.gc(self._handle, nil))
end

arguments.guard(World, {
  load = { "string" },
  update = { "number" },
  draw = { "table?" },
  setCamera = { "table?" },
  addCollider = { "string", objects.OPTIONS.collider },
  addForce = { "string", objects.OPTIONS.force },
  setBudget = { "number?" },
  setQuality = { "number" },
})

---@param is3D boolean
---@return sparkloom.World
local function new(is3D)
  local major, minor = love.getVersion()
  if major < 11 or major == 11 and minor < 3 then
    error("sparkloom: this needs LÖVE 11.3 or later", 2)
  end
  local supported = love.graphics.getSupported()
  if not (supported.glsl3 and supported.instancing) then
    error("sparkloom: this needs OpenGL 3.3 or OpenGL ES 3, which this graphics driver lacks", 2)
  end
  return setmetatable({
    _handle = ffi.gc(check(C.sparkloom_world_new()), C.sparkloom_world_free),
    _ySign = is3D and 1 or -1,
    _effects = {},
    _instances = setmetatable({}, { __mode = "v" }),
    _painter = Painter.new(),
    _shortfalls = {},
  }, World)
end

return new
