-- List a tournament's games, or show one move by move.

local options, words = cli.parse{
  name = "gridsh replay",
  usage = "[OPTION...] LOG [N]\n[OPTION...] GAME.duel",
  summary = "List the games in the log of a tournament or a match, or show game N move by move.",
  options = {
    {name = "bot", value = "NAME", help = "list only this bot's games"},
    {name = "forfeits", help = "list only the games that were forfeited; with --bot, by that bot"},
    {name = "view", help = "step through the game full screen"},
    {name = "out", value = "FILE", help = "save the game instead: .duel, .png, .svg or .gif"},
  },
  min = 1,
  max = 2,
}
local path = words[1]

---@param result {winner: string, reason: string, moves: integer, why: string?}
---@return string
local function outcome(result)
  return ("%s after %d move%s (%s%s)"):format(
    result.winner == "draw" and "Draw" or result.winner .. " wins", result.moves, result.moves == 1 and "" or "s",
    result.reason, result.why and ": " .. result.why or "")
end

local function list()
  local listed, seen, names = 0, {}, {}
  duel.games(path, {where = function(game)
    local players, result = game:players(), game:result()
    for _, name in ipairs{players.X, players.O} do
      if not seen[name] then
        seen[name], names[#names + 1] = true, name
      end
    end
    local wanted = not options.bot or players.X == options.bot or players.O == options.bot
    if options.forfeits then
      wanted = result.reason == "forfeit" and (not options.bot or players[game:turn()] == options.bot)
    end
    if wanted then
      print(("%6d  X %-14s  O %-14s  %s"):format(game:number(), players.X, players.O, outcome(result)))
      listed = listed + 1
    end
  end})
  if options.bot and not seen[options.bot] and #names > 0 then
    error(("%s has no game by '%s'; its bots are %s"):format(path, options.bot, table.concat(names, ", ")), 0)
  elseif listed == 0 then
    io.stderr:write("There are no such games in the log.\n")
  end
end

---@param game duel.Game
local function step_through(game)
  local position = duel.new(game:options())
  show(position, {caption = false})
  for number, direction in ipairs(game:history()) do
    print(("Move %d: %s %s"):format(number, position:turn(), direction))
    show(position:move(direction), {caption = false})
  end
end

---@param game duel.Game
local function present(game)
  local players, stderr = game:players(), game:over() and game:result().stderr
  local title = game:number() and "Game " .. game:number() or "Saved game"
  if players then
    title = ("%s: X is %s, O is %s"):format(title, players.X, players.O)
  end
  if options.out then
    game:save(options.out)
  elseif options.view then
    view(game, {title = title})
  else
    print(title)
    step_through(game)
    if stderr and stderr ~= "" then
      print(("The end of %s's output:\n    %s"):format(game:turn(), (stderr:gsub("\n", "\n    "))))
    end
    print(game:over() and outcome(game:result()) or "The game is unfinished.")
  end
end

if words[2] then
  local number = words[2]:match("^[1-9]%d*$") and tonumber(words[2]) or cli.usage_error("a game's number is a whole number from 1")
  local game = duel.games(path, {first = number, last = number})[1] or error(("%s has no game %s"):format(path, words[2]), 0)
  present(game)
elseif path:lower():match("%.duel$") then
  present(duel.load(path))
elseif options.view or options.out then
  cli.usage_error("--view and --out need a game's number")
else
  list()
end
