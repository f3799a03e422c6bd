-- Play the duel, against a person or a bot.

local players = {"human", unpack(duel.bots())}

local options = cli.parse{
  name = "gridsh duel",
  summary = "X and O take turns to move one cell, and whoever steps onto the other wins. "
    .. "In cycles both move at once and leave walls, and whoever is trapped first loses. "
    .. "A player is human, a built-in bot (" .. table.concat(duel.bots(), ", ") .. "), a .lua file, a folder or 'cmd:PROGRAM ARG...'.",
  epilogue = [[
Keys:  q w e    azerty:  a z e    number pad:  7 8 9    and the arrows;
       a s d             q s d                 4   6    u takes a move back
       z x c             w x c                 1 2 3]],
  options = {
    {name = "x", value = "PLAYER", default = "human", suggest = players, help = "who plays X, and moves first"},
    {name = "o", value = "PLAYER", default = "human", suggest = players, help = "who plays O"},
    {name = "size", type = "size", help = "the board's size (default 10x10)"},
    {name = "variant", choices = {"classic", "trails", "cycles"}, help = "the rules (default classic); trails and cycles leave walls behind"},
    {name = "directions", value = "N", choices = {"4", "8"}, help = "ways to move (default 8 in classic, and otherwise 4)"},
    {name = "max-moves", type = "integer", help = "moves in all before a draw (default: one for each cell)"},
    {name = "arena", value = "FILE", help = "play in this maze"},
    {name = "starts", choices = {"fixed", "random"}, help = "begin in the corners or on the maze's marks (the default), or at random"},
    {name = "wrap", help = "join the edges"},
    {name = "keys", choices = {"qwerty", "azerty"}, help = "the keyboard's layout"},
    {name = "load", value = "FILE", help = "carry on a saved game, under its own rules"},
    {name = "out", type = "output", kind = "duel", help = "save the game, finished or not: .duel, .png, .svg, .gif or .html"},
  },
  max = 0,
}

---@return duel.Game
local function first_position()
  local size = options.size or {}
  local rules = {
    width = size.width, height = size.height, variant = options.variant, directions = tonumber(options.directions),
    max_moves = options.max_moves, wrap = options.wrap, keys = options.keys, arena = options.arena and maze.load(options.arena),
    starts = options.starts,
  }
  if options.load then
    if next(rules) then
      cli.usage_error("a saved game has its own rules, so --load takes only --x, --o and --out")
    end
    return duel.load(options.load)
  end
  rules.seed = options.seed
  local game, cause = cli.try(duel.new, rules)
  return game or cli.usage_error(cause --[[@as string]])
end

local position = first_position()
local only_bots = options.x:lower() ~= "human" and options.o:lower() ~= "human"

---A person's game is drawn by duel.play itself.
---@param game duel.Game
local function follow(game)
  position = game
  if only_bots then
    show(game, {caption = false})
  end
  if options.out and (options.out:match("%.duel$") or #game:history() == 0) then
    game:save(options.out) -- so that Ctrl-C loses nothing, and a bad name shows at once
  end
end

---@param game duel.Game
---@return string?
local function explanation(game)
  local result = assert(game:result())
  local loser = result.winner == "X" and "O" or "X"
  if result.reason == "forfeit" then
    return (result.winner == "draw" and "Both forfeit: " or loser .. " forfeits: ") .. result.why
  elseif result.reason == "trapped" then
    return result.winner == "draw" and "Neither can move." or loser .. " cannot move."
  elseif result.reason == "collision" then
    return "Both moved to the same cell."
  end
end

follow(position)
local game, cause = cli.try(duel.play, options.x, options.o, {from = position, seed = options.seed, on_move = follow})
if options.out then
  (game or position):save(options.out)
end
if not game then
  error(cause, 0)
end

local result = game:result()
if explanation(game) then
  print(explanation(game))
end
print(("%s after %d move%s."):format(result.winner == "draw" and "Draw" or result.winner .. " wins", result.moves, result.moves == 1 and "" or "s"))
