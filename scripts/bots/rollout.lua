-- A Monte Carlo bot to copy. It plays the move that wins most often when both
-- sides then play at random, and thinks for as long as its budget allows.
--
--     gridsh tournament --variant cycles scripts/bots/rollout.lua safe

local PLAYOUTS = 30 -- for each move; more play better, and take longer

return function(game)
  local me, moves = game:turn(), game:moves()
  local worth, points = {[me] = 1, draw = 0.5, [game:opponent()] = 0}, {}
  local spare = game:budget() / 2
  for _ = 1, PLAYOUTS do
    for _, move in ipairs(moves) do
      points[move] = (points[move] or 0) + worth[game:after(move):playout()]
    end
    if game:budget() < spare then break end
  end
  table.sort(moves, function(a, b) return points[a] > points[b] end)
  return moves[1]
end
