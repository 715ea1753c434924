-- Instances, events, colliders and forces, in LÖVE's coordinates.

local sparkloom, support = require("sparkloom"), require("support")
local near, refused, pairs = support.near, support.refused, require("sparkloom.pairs")
local tests = {}

local function play(world, seconds)
  local events = {}
  for _ = 1, seconds * 60 do
    world:update(1 / 60)
    for _, event in ipairs(world:getEvents()) do
      events[event.type] = events[event.type] or event
    end
  end
  return events
end

tests["events name their instance, effect, cue and place"] = function(world)
  local emitter = support.SQUARE:gsub("100", "0.2")
  local effect = support.load(world, emitter, '"cues": [{ "time": 0.05, "name": "bang" }],')
  local instance = effect:spawn(10, 20, { events = true })
  local events = play(world, 1)
  for _, kind in ipairs({ "birth", "cue", "death", "finish" }) do
    assert(events[kind].instance == instance and events[kind].effect == effect)
  end
  assert(events.cue.cue == "bang" and events.birth.cue == nil and events.birth.x == 10 and events.birth.y == 20)
  assert(not instance:isAlive() and world:getInstanceCount() == 0)
end

tests["a wind blows particles down onto a floor"] = function(world)
  support.load(world):spawn(0, 0, { events = true })
  local wind = world:addForce("wind", { velocity = { 0, 200 }, strength = 10, affects = { "square" } })
  world:addCollider("plane", { normal = { 0, -1 }, lifeLoss = 0 }):setPose({ y = 50 })
  local hit = play(world, 1).hit
  near(hit.y, 50, 5)
  wind:remove()
  refused("force", function() wind:remove() end)
  refused('"blob" is not a collider kind; use plane,', function() world:addCollider("blob") end)
  refused("bonuce: there is no such option", function() world:addCollider("plane", { bonuce = 1 }) end)
end

tests["an instance is steered"] = function(world)
  local inputs = [["inputs": [{ "name": "power", "type": "number", "value": 0, "scales": ["alpha"] },
    { "name": "hue", "type": "color" }, { "name": "target", "type": "point" }],]]
  local instance = support.load(world, nil, inputs):spawn(0, 0, { keep = true })
  instance:setNumber("power", 1)
  instance:setColor("hue", 1, 1, 0)
  instance:setPoint("target", 1, 2)
  instance:setTint(0, 1, 1)
  instance:setMirrored(true)
  instance:setSpeed(2)
  instance:setPosition(5, 5)
  instance:moveTo(40, 10)
  instance:setPose({ y = 20 })
  play(world, 0.2)
  assert(table.concat({ instance:getPosition() }, " ") == "40 20 0")
  local red, green, blue = support.picture(function() world:draw() end)(40, 20)
  assert(red == 0 and green == 1 and blue == 0, table.concat({ red, green, blue }, " "))

  instance:emit("square", 1, 2)
  instance:burstAgain()
  play(world, 0.2)
  assert(instance:getParticleCount() == 3 and world:getParticleCount() == 3)
  instance:setPaused(true)
  instance:stop()
  refused("nothing", function() instance:setNumber("nothing", 1) end)
  refused("nothing", function() instance:switchForce("nothing", true) end)
end

tests["a budget and a quality hold particles back"] = function(world)
  local effect = support.load(world, (support.SQUARE:gsub('"count": 1', '"count": 1000')))
  world:setBudget(100)
  local limited = effect:spawn()
  play(world, 0.1)
  assert(limited:getParticleCount() <= 100)
  world:setBudget()
  world:setQuality(0.5)
  local halved = effect:spawn()
  play(world, 0.1)
  near(halved:getParticleCount(), 500, 60)
end

tests["every option of a collider and of a force reaches the library"] = function(world)
  local values = { vector = { 1, 2 }, number = 1, boolean = true, table = { "a" }, string = "inverseSquare" }
  for noun, types in pairs(require("sparkloom.objects").OPTIONS) do
    local options = {}
    for name, kind in pairs(types) do
      options[name] = values[kind]
    end
    local object = noun == "force" and world:addForce("attractor", options) or world:addCollider("box", options)
    object:remove()
    refused(noun, function() object:remove() end)
  end
end

tests["a mistaken argument is named"] = function(world)
  local effect = support.load(world)
  local instance = effect:spawn()
  refused("call 'update' with a colon", function() world.update(0.1) end)
  refused("#1 to 'update' (number expected, got nil)", function() world:update() end)
  refused("#2 to 'moveTo'", function() instance:moveTo(1) end)
  refused("rotation: there is no such option", function() effect:spawn(0, 0, { rotation = 1 }) end)
  refused("angle: number expected, got string", function() instance:setPose({ angle = "left" }) end)
  refused("position: { x, y }", function() world:addCollider("plane", { position = { x = 0, y = 1 } }) end)
  refused("a list of instances", function() world:draw(instance) end)
  refused("item 1 is not an instance", function() world:draw({ effect }) end)
end

tests["what is gone raises an error"] = function(world)
  local effect = support.load(world)
  local instance = effect:spawn()
  refused("not an instance of this world", function() sparkloom.newWorld():draw({ instance }) end)
  instance:remove()
  instance:draw()
  refused("instance", function() instance:moveTo(1, 1) end)
  refused("instance", function() instance:stop() end)
  assert(effect:release() and not effect:release())
  refused("effect", function() effect:spawn() end)
  assert(world:release() and not world:release() and not instance:isAlive())
  refused("world", function() world:update(0.1) end)
  refused("world", function() instance:draw() end)
  refused("world", function() world:load("written.json") end)
end

return tests
