-- An alpha-beta bot to copy. It looks a few moves ahead, and judges where they
-- lead by territory.
--
--     gridsh duel --variant cycles --starts random --o scripts/bots/lookahead.lua
--     gridsh tournament --variant cycles scripts/bots/lookahead.lua safe voronoi

local DEPTH = 4 -- moves, so two rounds of cycles
local WIN = 1e7 -- more than any territory

---@type table<integer, integer> X's lead in each position that has been judged, by hash
local leads = {}

---What a position is worth to the player on turn.
---@param game duel.Game
---@param depth integer the moves left to search, so that an early win is worth more
---@return number
local function judge(game, depth)
  if game:over() then
    local worth = {[game:turn()] = WIN + depth, [game:opponent()] = -WIN - depth, draw = 0}
    return worth[game:result().winner]
  end
  local hash = game:hash()
  if not leads[hash] then
    local x, o = game:territory()
    leads[hash] = x - o
  end
  return game:turn() == "X" and leads[hash] or -leads[hash]
end

---In cycles this lets the opponent answer a move that it could not really see,
---so the bot prepares for the worst.
---@param game duel.Game
---@param depth integer
---@param alpha number what the player on turn can get already
---@param beta number the most that its opponent will allow
---@return number value
---@return string? move
local function search(game, depth, alpha, beta)
  if depth == 0 or game:over() then
    return judge(game, depth)
  end
  local best
  for _, move in ipairs(game:moves()) do
    local value = -search(game:move(move), depth - 1, -beta, -alpha)
    game:undo()
    if value > alpha then alpha, best = value, move end
    if alpha >= beta then break end
  end
  return alpha, best
end

return function(game)
  leads = {}
  local _, move = search(game, DEPTH, -math.huge, math.huge)
  return move
end
