-- Reading through love.filesystem, and reloading.

local support = require("support")
local tests = {}

tests["an effect brings its images, models and nested effects"] = function(world)
  local nests = [["groups": [{ "name": "a", "effect": "conformance/sprite.json" },
    { "name": "b", "effect": "conformance/model-2d.json" }],]]
  assert(support.printed(function() support.load(world, nil, nests):spawn() end) == "")
  world:update(0.1)
  assert(world:getParticleCount() > 2)
end

tests["a bad file raises an error with its name and line"] = function(world)
  support.refused("nowhere.json", function() world:load("nowhere.json") end)
  love.filesystem.write("bad.json", support.json('\n"life": true'))
  support.refused("bad.json:2:", function() world:load("bad.json") end)
  love.filesystem.write("bad.json", "")
  support.refused("bad.json", function() world:load("bad.json") end)
  love.filesystem.write("bad.json", support.json('"look": { "texture": "lost.png" }'))
  support.refused("lost.png", function() world:load("bad.json") end)
  assert(support.printed(function() support.load(world, '"sped": 1') end):find("sped"))
end

tests["a saved file is reloaded, and a broken one leaves the effect playing"] = function(world)
  local instance = support.load(world):spawn()
  world:setHotReload(true)
  local function save(emitter, isTakenIn)
    love.filesystem.write("written.json", support.json(emitter))
    -- Only so that a failure does not wait for ever.
    for _ = 1, 3000 do
      love.timer.sleep(0.02)
      if isTakenIn(support.printed(function() world:update(0.02) end)) then
        return
      end
    end
    error("the file was not read again")
  end
  save((support.SQUARE:gsub('"count": 1', '"count": 20')), function() return instance:getParticleCount() == 20 end)
  save('"life": true', function(printed) return printed:find("written.json:1:") end)
  assert(instance:getParticleCount() == 20)
end

return tests
