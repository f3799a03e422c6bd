-- Writing a first bot

-- In the trails game each token leaves a wall, and whoever cannot move loses.
rules = {variant = "trails", seed = 1}
d = duel.new{variant = "trails"}
d:moves()

-- A bot is a function. It gets the game, and returns a direction. This one
-- takes the first that is legal.
---@param game duel.Game
---@return string
function first(game)
  return game:moves()[1]
end
animate(duel.play(first, "safe", rules))

-- Is it any good? One game cannot say, so play a match: the same openings with
-- both colours. A difference in Elo of 0 means an equal opponent.
duel.match(first, "safe", rules)

-- To do better, look ahead. game:after(move) is the game as it would be. First,
-- count the cells that a player would reach before the other.
---@param game duel.Game
---@param me string
---@return integer
function territory(game, me)
  local mine, theirs = game:distances(me), game:distances(me == "X" and "O" or "X")
  local count = 0
  for cell = 0, game:width() * game:height() - 1 do
    local x, y = cell % game:width(), math.floor(cell / game:width())
    if (mine:at(x, y) or math.huge) < (theirs:at(x, y) or math.huge) then count = count + 1 end
  end
  return count
end

-- Then take the move that leaves us the most, unless it lets them win at once.
---@param game duel.Game
---@return string
function roomy(game)
  local best, most = nil, -math.huge
  for _, move in ipairs(game:moves()) do
    local after = game:after(move)
    if after:over() then return move end
    local score = territory(after, game:turn())
    for _, reply in ipairs(after:moves()) do
      if after:after(reply):over() then score = -1 end
    end
    if score > most then best, most = move, score end
  end
  return best
end
animate(duel.play(roomy, "safe", rules))

-- And the match again.
duel.match(roomy, "safe", rules)

-- Put such a function in a file that ends with "return roomy", and it can enter
-- a tournament:
--   gridsh tournament mine.lua safe voronoi --variant trails
