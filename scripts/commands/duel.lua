-- Play the duel, against a person or a bot.

local players = {"human", unpack(duel.bots())}

local options = cli.parse{
  name = "gridsh duel",
  summary = "X and O take turns to move one cell, and whoever steps onto the other wins. "
    .. "A player is human, a built-in bot (" .. table.concat(duel.bots(), ", ") .. "), a .lua file or 'cmd:PROGRAM ARG...'.",
  epilogue = [[
Keys:  q w e    azerty:  a z e    number pad:  7 8 9    and the arrows
       a s d             q s d                 4   6
       z x c             w x c                 1 2 3]],
  options = {
    {name = "x", value = "PLAYER", default = "human", suggest = players, help = "who plays X, and moves first"},
    {name = "o", value = "PLAYER", default = "human", suggest = players, help = "who plays O"},
    {name = "size", type = "size", help = "the board's size (default 10x10)"},
    {name = "variant", choices = {"classic", "trails"}, help = "with trails, each cell left behind becomes a wall"},
    {name = "directions", value = "N", choices = {"4", "8"}, help = "ways to move (default 8, or 4 with trails)"},
    {name = "max-moves", type = "integer", help = "moves in all before a draw (default: one for each cell)"},
    {name = "arena", value = "FILE", help = "play in this maze"},
    {name = "wrap", help = "join the edges"},
    {name = "keys", choices = {"qwerty", "azerty"}, help = "the keyboard's layout"},
    {name = "load", value = "FILE", help = "carry on a saved game, under its own rules"},
    {name = "out", value = "FILE", help = "save the game, finished or not: .duel, .png, .svg or .gif"},
  },
  max = 0,
}

---@return duel.Game
local function first_position()
  local size = options.size or {}
  local rules = {
    width = size.width, height = size.height, variant = options.variant, directions = tonumber(options.directions),
    max_moves = options.max_moves, wrap = options.wrap, keys = options.keys, arena = options.arena and maze.load(options.arena),
  }
  if options.load then
    if next(rules) then
      cli.usage_error("a saved game has its own rules, so --load takes only --x, --o and --out")
    end
    return duel.load(options.load)
  end
  local game, cause = cli.try(duel.new, rules)
  return game or cli.usage_error(cause)
end

local position = first_position()
local at_keyboard = term.is_terminal("stdin")
local input_ended = false

---@param game duel.Game
local function display(game)
  position = game
  show(game, {caption = false})
  if options.out and (options.out:match("%.duel$") or #game:history() == 0) then
    game:save(options.out) -- so that Ctrl-C loses nothing, and a bad name shows at once
  end
end

local blank = {[" "] = true, enter = true, tab = true}

---A person is a bot that asks the keyboard, until it gets a legal move.
---@param game duel.Game
---@return string? direction
local function human(game)
  if at_keyboard then
    local keys = game:options().keys == "azerty" and "aze/qsd/wxc" or "qwe/asd/zxc"
    io.stderr:write(("%s to play move %d of %d (%s or arrows)\n"):format(game:turn(), #game:history() + 1, game:options().max_moves, keys))
  end
  while not input_ended do
    local key = term.read_key()
    input_ended = key == nil
    if key and not blank[key] then
      local _, cause = cli.try(game.press, game, key)
      if not cause then
        return table.remove(game:history())
      end
      io.stderr:write(cause, "\n")
    end
  end
end

_G.human = human -- a function is named after the global that holds it

---@param name string
local function player(name)
  return name:lower() == "human" and human or name
end

display(position)
local game = duel.play(player(options.x), player(options.o), {from = position, seed = options.seed, on_move = display})
if options.out then
  (input_ended and position or game):save(options.out)
end
if input_ended then
  error(("the input ended before the game did, with %s to play move %d"):format(position:turn(), #position:history() + 1), 0)
end

local result = game:result()
if result.reason == "forfeit" then
  print(("%s forfeits: %s"):format(game:turn(), result.why))
elseif result.reason == "trapped" then
  print(game:turn() .. " cannot move.")
end
print(("%s after %d move%s."):format(result.winner == "draw" and "Draw" or result.winner .. " wins", result.moves, result.moves == 1 and "" or "s"))
