-- A bot to copy. It plays the move that leaves it the most room.
--
--     gridsh duel --variant trails --o scripts/bots/roomy.lua
--     gridsh tournament --variant trails scripts/bots/roomy.lua safe voronoi
--
-- A bot file returns a function, which is given a copy of the game on each of
-- its turns and returns a direction. The file is loaded afresh for each game.

---Counts the cells that `me` can reach before the opponent does.
---@param game duel.Game
---@param me string "X" or "O"
---@return integer
local function room(game, me)
  local mine, theirs = game:distances(me), game:distances(game:turn())
  local cells = 0
  for y = 0, game:height() - 1 do
    for x = 0, game:width() - 1 do
      local distance = mine:at(x, y) -- nil if out of reach
      if distance and distance < (theirs:at(x, y) or math.huge) then
        cells = cells + 1
      end
    end
  end
  return cells
end

---Judges the game just after a move by `me`.
---@param game duel.Game
---@param me string
---@return number
local function merit(game, me)
  if game:over() then
    return game:result().winner == me and math.huge or 0
  end
  if game:distances(game:turn()):at(game:position(me)) == 1 then
    return -1 -- the opponent would capture
  end
  return room(game, me) + math.random() -- the fraction breaks ties
end

return function(game)
  local best, best_merit = nil, -math.huge
  for _, direction in ipairs(game:moves()) do
    local value = merit(game:after(direction), game:turn())
    if value > best_merit then
      best, best_merit = direction, value
    end
  end
  return best
end
