-- List a tournament's games, or show one move by move.

local options, words = cli.parse{
  name = "gridsh replay",
  usage = "[OPTION...] LOG [N]\n[OPTION...] GAME.duel",
  summary = "List the games in the log of a tournament or a match, or show game N move by move.",
  options = {
    {name = "bot", value = "NAME", help = "list only this bot's games"},
    {name = "forfeits", help = "list only the games that were forfeited; with --bot, by that bot"},
    {name = "view", help = "step through the game full screen"},
    {name = "out", type = "output", kind = "duel", help = "save the game instead: .duel, .png, .svg, .gif or .html; with no N, the whole log as .html"},
    {name = "title", value = "TEXT", help = "the heading of an .html page"},
    {name = "rerun", value = "BOT", suggest = duel.bots(), help = "put game N's positions to this bot again, and show what it prints"},
    {name = "player", choices = {"X", "O"}, help = "the side that --rerun takes (default: the bot's own)"},
  },
  min = 1,
  max = 2,
}
local path = words[1]
local is_page = options.out ~= nil and options.out:lower():find("%.html$") ~= nil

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
      wanted = wanted and result.reason == "forfeit" and (not options.bot or players[result.winner] ~= options.bot)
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
  local history = game:history()
  if game:options().variant == "cycles" then
    for round = 1, #history / 2 do
      local x, o = history[2 * round - 1], history[2 * round]
      print(("Round %d: X %s, O %s"):format(round, x, o))
      show(position:move(x):move(o), {caption = false})
    end
    return
  end
  for number, direction in ipairs(history) do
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
    game:save(options.out, {title = is_page and (options.title or title) or nil})
  elseif options.view then
    view(game, {title = title})
  else
    print(title)
    step_through(game)
    if stderr and stderr ~= "" then
      local whose = game:result().winner == "draw" and "their" or game:turn() .. "'s"
      print(("The end of %s output:\n    %s"):format(whose, (stderr:gsub("\n", "\n    "))))
    end
    local result = game:result()
    print(result and outcome(result) or "The game is unfinished.")
  end
end

---@param number integer
local function rerun(number)
  local changed, failed = 0, false
  local answers, player = duel.rerun(path, number, options.rerun, {player = options.player, on_move = function(turn)
    local text = turn.answer or turn.why
    if turn.why then
      failed = true
    elseif turn.answer ~= turn.logged then
      changed = changed + 1
      text = ("%s, where the game had %s"):format(text, turn.logged or "a forfeit")
    end
    print(("Move %d: %s%s"):format(turn.move, text, turn.instructions and (" (%d instructions)"):format(turn.instructions) or ""))
    if turn.traceback then
      print(turn.traceback)
    end
  end})
  if failed then
    print(("As %s, the bot failed at move %d."):format(player, answers[#answers].move))
  else
    print(("As %s, the bot chose as in the game in %d of %d positions."):format(player, #answers - changed, #answers))
  end
end

if options.title and not is_page then
  cli.usage_error("--title is only for --out with an .html file")
elseif options.rerun and (not words[2] or options.view or options.out) then
  cli.usage_error("--rerun needs a log and a game's number, and takes no --view or --out")
elseif words[2] then
  local number = words[2]:match("^[1-9]%d*$") and tonumber(words[2]) or cli.usage_error("a game's number is a whole number from 1")
  if options.rerun then
    rerun(number --[[@as integer]])
  else
    present(duel.games(path, {first = number, last = number})[1] or error(("%s has no game %s"):format(path, words[2]), 0))
  end
elseif path:lower():match("%.duel$") then
  present(duel.load(path))
elseif options.view or options.out and not is_page then
  cli.usage_error("--view and --out need a game's number; only an .html file holds a whole log")
elseif is_page and (options.bot or options.forfeits) then
  cli.usage_error("a page holds every bot's games, so it takes no --bot or --forfeits")
elseif is_page then
  duel.save_page(path, options.out, {title = options.title})
else
  list()
end
