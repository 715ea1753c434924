-- Checks what a game passes, so that a mistake is an error at the game's own line.

local pairs = require((...):match("^(.*)%.") .. ".pairs")

---A Lua type's name, with "?" after it if it may be nil; "vector"; or an optional table's fields.
---@alias sparkloom.Type string|table<string, string>

local arguments = {}

---What is wrong with a value, if anything.
---@param value any
---@param wanted sparkloom.Type
---@return string?
function arguments.problem(value, wanted)
  if wanted == "vector" then
    local isVector = type(value) == "table" and type(value[1]) == "number" and type(value[2]) == "number"
      and type(value[3] or 0) == "number"
    return not isVector and "{ x, y } or { x, y, z } expected" or nil
  elseif type(wanted) == "string" then
    local name = wanted:match("%a+")
    local fits = type(value) == name or value == nil and name ~= wanted
    return not fits and ("%s expected, got %s"):format(name, type(value)) or nil
  elseif type(value) ~= "table" then
    return arguments.problem(value, "table?")
  end
  for key, field in pairs(value) do
    local problem = not wanted[key] and "there is no such option" or arguments.problem(field, wanted[key])
    if problem then
      return ("%s: %s"):format(key, problem)
    end
  end
end

---Makes each method of a class check its `self`, and those that have a signature their arguments too.
---@param class table
---@param signatures table<string, sparkloom.Type[]>
function arguments.guard(class, signatures)
  for name, method in pairs(class) do
    local types = signatures[name] or {}
    class[name] = type(method) ~= "function" and method or function(self, ...)
      if getmetatable(self) ~= class then
        error(("sparkloom: call '%s' with a colon"):format(name), 2)
      end
      for index, wanted in ipairs(types) do
        local problem = arguments.problem(select(index, ...), wanted)
        if problem then
          error(("sparkloom: bad argument #%d to '%s' (%s)"):format(index, name, problem), 2)
        end
      end
      -- A tail call, so that the method's own errors still count their way to the game's line.
      return method(self, ...)
    end
  end
end

return arguments
