-- Runs every test in real LÖVE. crates/capi/tests/capi/love.rs sets this folder up.

function love.load()
  local failures, count = 0, 0
  for _, file in ipairs({ "drawing", "playing", "files", "manual" }) do
    for name, test in pairs(require(file)) do
      local world = require("sparkloom").newWorld()
      local passes, problem = xpcall(test, debug.traceback, world)
      love.graphics.reset()
      world:release()
      count = count + 1
      if not passes then
        io.stderr:write(("%s: %s: %s\n"):format(file, name, problem))
        failures = failures + 1
      end
    end
  end
  love.event.quit((failures > 0 or count == 0) and 1 or 0)
end
