std = "luajit+love"
max_line_length = 120
exclude_files = { "crates/capi/love/sparkloom/header.lua" }
-- From LÖVE 11.3, which luacheck does not know.
read_globals = { "love.math.colorToBytes" }
-- The module has a `pairs` of its own, which says why.
files["crates/capi/love/sparkloom"] = { not_globals = { "pairs" } }
