-- gridsh dump 1
-- To restore these variables, type .load and this file's name at the prompt.
do
local debug = require("debug")
local life = require("life")
local maze = require("maze")
local duel = require("duel")
local v, variables = {}, {}
local function fill(t, fields, offset)
  for key, value in next, fields do rawset(t, offset and offset + key or key, value) end
end
local function compile(chunk, line, source)
  return assert(loadstring(("\n"):rep(line - 1) .. source, "=" .. chunk))
end
local function slot(f, name)
  for i = 1, debug.getinfo(f, "u").nups do
    if debug.getupvalue(f, i) == name then return f, i end
  end
end
local function set(f, name, value) debug.setupvalue(f, select(2, slot(f, name)), value) end
local function share(f, name, other, its) debug.upvaluejoin(f, select(2, slot(f, name)), slot(other, its)) end
local function part(run) run() end

part(function()
life.define_rule{name = "Fade", text = [[
@RULE Fade

@TREE
num_states=3
num_neighbors=4
num_nodes=5
1 0 2 0
2 0 0 0
3 1 1 1
4 2 2 2
5 3 3 3

@COLORS
0 0 0 0
1 255 0 0
2 255 255 0
]]}
v[1] = life.parse([[
#CXRLE Pos=-2,-1
#C gridsh 1 border=forever_dead
x = 4, y = 3, rule = Fade:P4,3
$.AB!
@RULE Fade

@TREE
num_states=3
num_neighbors=4
num_nodes=5
1 0 2 0
2 0 0 0
3 1 1 1
4 2 2 2
5 3 3 3

@COLORS
0 0 0 0
1 255 0 0
2 255 255 0
]])
variables.fading = v[1]
v[2] = life.parse([[
[M2] (gridsh)
#R B3/S23
#G 100
$$$....*$.....*$...***$
4 0 0 1 0
5 0 0 0 2
6 3 0 0 0
7 0 0 4 0
]])
variables.far = v[2]
v[3] = duel.parse([[
{
  "format": "gridsh duel",
  "version": 1,
  "options": {
    "width": 4,
    "height": 4,
    "variant": "classic",
    "directions": 8,
    "max_moves": 16,
    "wrap": false,
    "keys": "qwerty"
  },
  "history": "2"
}
]])
variables.game = v[3]
v[4] = life.parse([[
#CXRLE Pos=-3,-2 Gen=2
#C gridsh 1 border=mirror
x = 6, y = 5, rule = B3/S23:P6,5
2$4bo$3b2o!
]]):set_color(1, "#ff0000")
variables.grid = v[4]
v[5] = maze.parse([[
S3.
##G
]])
variables.m = v[5]
v[6] = compile("sitting.lua", 14, "local count return function() return count end")()
variables.peek = v[6]
set(v[6], "count", 10)
v[7] = (function(items, priorities)
  local h = heap()
  for i, priority in ipairs(priorities) do
    if items[i] ~= nil then h:push(items[i], priority) end
  end
  return h
end)({"sooner", "later"}, {1, 2})
variables.queue = v[7]
v[8] = {}
variables.ring = v[8]
fill(v[8], {name = "ring", world = v[4], next = v[8]})
v[9] = compile("sitting.lua", 13, "local count return function() count = count + 1 end")()
variables.up = v[9]
share(v[9], "count", v[6], "count")
v[10] = maze.parse([[
S3.
##G
]])
v[11] = (function(m, moves, facing)
  local w, ways = m:walker(), {n = "north", e = "east", s = "south", w = "west"}
  local function face(way) while w:facing() ~= way do w:turn("left") end return w end
  for move in moves:gmatch(".") do face(ways[move]):forward() end
  return face(facing)
end)(v[10], "", "north")
variables.walker = v[11]
_G.fading = variables.fading
_G.far = variables.far
_G.game = variables.game
_G.grid = variables.grid
_G.m = variables.m
_G.peek = variables.peek
_G.queue = variables.queue
_G.ring = variables.ring
_G.up = variables.up
_G.walker = variables.walker
end)
end
