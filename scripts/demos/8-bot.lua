-- Writing a first bot

-- In the trails game each token leaves a wall. You lose if you cannot move, or
-- if the other lands on you.
d = duel.new{variant = "trails"}
d

-- It is X's turn. Where can it go?
d:moves()

-- A bot is a function. It gets the game, and returns a direction. This one
-- takes the first that is legal, and plays X against a built-in bot.
---@type fun(game: duel.Game): string
function first(game) return game:moves()[1] end
rules = {variant = "trails", seed = 1}
animate(duel.play(first, "safe", rules), {fps = 6})

-- It won! Is it any good? One game cannot say, so play a hundred, from varied
-- openings and with both colours.
duel.match(first, "safe", rules)

-- No better than its opponent, which wanders at random. We need an idea: count
-- the cells that we can reach before the other can.
---@param game duel.Game
---@param me string
---@return integer
function room(game, me)
  local mine = game:distances(me)
  local theirs = game:distances(me == "X" and "O" or "X")
  local count, far = 0, math.huge
  for y = 0, game:height() - 1 do
    for x = 0, game:width() - 1 do
      if (mine:at(x, y) or far) < (theirs:at(x, y) or far) then
        count = count + 1
      end
    end
  end
  return count
end

-- game:after(move) is the game as it would be. So try every move, and keep the
-- one with the best score.
---@param score fun(game: duel.Game, me: string): number
---@param game duel.Game
---@return string
function best_by(score, game)
  local best, most = nil, -math.huge
  for _, move in ipairs(game:moves()) do
    local value = score(game:after(move), game:turn())
    if value > most then best, most = move, value end
  end
  return best
end

-- Our second bot takes the move that leaves it the most room.
---@type fun(game: duel.Game): string
function roomy(game) return best_by(room, game) end
duel.match(roomy, "safe", rules)

-- Hardly better, and within the error. Watch it lose, to learn why.
animate(duel.play(roomy, "voronoi", rules), {fps = 3})

-- It stepped next to its opponent, and was caught. So rule such moves out.
---@param game duel.Game
---@param me string
---@return number
function safe_room(game, me)
  if game:over() then return game:result().winner == me and 1000 or -1 end
  local gap = game:distances(game:turn()):at(game:position(me))
  return gap == 1 and -1 or room(game, me)
end

-- The third bot, and the same match again.
---@type fun(game: duel.Game): string
function wary(game) return best_by(safe_room, game) end
duel.match(wary, "safe", rules)

-- That is how bots get better: measure, watch a loss, and mend it. Put these
-- functions in mine.lua, end it with "return wary", and enter a tournament:
--   gridsh tournament mine.lua safe voronoi --variant trails
