-- `pairs`, kept from LuaJIT's compiler. Until April 2022, and so in LÖVE 11.4, that could turn a loop over a table
-- into x86-64 code that crashes.

---@generic K, V
---@param entries table<K, V>
---@param key? K
---@return K?, V?
local function nextEntry(entries, key)
  return next(entries, key)
end
jit.off(nextEntry)

---@generic K, V
---@param entries table<K, V>
---@return fun(entries: table<K, V>, key?: K): K, V
---@return table<K, V>
return function(entries)
  return nextEntry, entries
end
