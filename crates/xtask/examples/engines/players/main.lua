-- Films each case of plan.lua: a row of shots for each run.

local plan = require("plan")

function love.load()
  love.math.setRandomSeed(1)
  for _, case in ipairs(plan.cases) do
    local Effect = require("effects." .. case.name .. ".effect")
    local shots = love.graphics.newCanvas(plan.side * #case.frames, plan.side * plan.runs)
    love.graphics.setCanvas(shots)
    love.graphics.setScissor()
    love.graphics.clear(0, 0, 0, 1)
    for run = 1, plan.runs do
      local effect, frame = Effect.new(30, -20), 0
      for shot, due in ipairs(case.frames) do
        for _ = frame + 1, due do effect:update(1 / 60) end
        frame = due
        local left, top = (shot - 1) * plan.side, (run - 1) * plan.side
        love.graphics.setScissor(left, top, plan.side, plan.side)
        love.graphics.origin()
        love.graphics.translate(left + case.origin[1], top + case.origin[2])
        love.graphics.scale(case.zoom)
        love.graphics.translate(-30, 20)
        effect:draw()
      end
      effect:stop()
      for _ = 1, 600 do effect:update(0.1) end
      assert(effect:isFinished(), case.name .. " does not finish when it is stopped")
    end
    love.graphics.setCanvas()
    local file = assert(io.open(case.name .. ".png", "wb"))
    file:write(shots:newImageData():encode("png"):getString())
    file:close()
  end
  love.event.quit(0)
end
