-- Writing a first bot

-- In cycles both tokens move at once, and each leaves a wall behind it. The
-- first that cannot move loses.
rules = {variant = "cycles", starts = "random", seed = 1}
d = duel.new(rules)
d

-- Where can X go?
d:moves()

-- A bot is a function. It gets the game, and returns a direction. This one
-- takes the first that is legal, and plays X against a built-in bot.
---@type fun(game: duel.Game): string
function first(game) return game:moves()[1] end
animate(duel.play(first, "safe", rules), {fps = 4})

-- It won! Is it any good? One game cannot say, so play a hundred, from varied
-- starts and with both colours.
duel.match(first, "safe", rules)

-- No better than its opponent, which wanders at random. And against a bot that
-- thinks?
duel.match(first, "voronoi", rules)

-- We need an idea. territory() counts the cells that X reaches first, and those
-- that O does.
d:territory()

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
---@param game duel.Game
---@param me string
---@return integer
function room(game, me)
  local x, o = game:territory()
  return me == "X" and x - o or o - x
end
---@type fun(game: duel.Game): string
function roomy(game) return best_by(room, game) end
duel.match(roomy, "voronoi", rules)

-- From hopeless to level. But it has not asked what the other may do in the same round. So
-- score each move by the worst that can come of it.
---@param game duel.Game
---@param me string
---@return number
function worst_case(game, me)
  local worst = math.huge
  for _, reply in ipairs(game:moves()) do
    worst = math.min(worst, room(game:after(reply), me))
  end
  return worst
end

-- The third bot, and the same match again.
---@type fun(game: duel.Game): string
function wary(game) return best_by(worst_case, game) end
duel.match(wary, "voronoi", rules)

-- Ahead, and by more than the error. That is how bots get better: have an idea,
-- and measure it. Put these functions in mine.lua, end it with "return wary",
-- and enter a tournament:
--   gridsh tournament mine.lua safe voronoi --variant cycles
-- Or play it yourself:
--   duel.play("human", wary, rules)
