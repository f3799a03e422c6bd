-- Rank duel bots by a round robin.

local options, bots = cli.parse{
  name = "gridsh tournament",
  usage = "[OPTION...] BOT BOT...",
  summary = "Have every bot play every other, and rank them. "
    .. "A bot is a built-in (" .. table.concat(duel.bots(), ", ") .. "), a .lua file or 'cmd:PROGRAM ARG...'.",
  epilogue = "Example:\n  gridsh tournament --variant trails --log class.jsonl class/*/bot.lua 'cmd:python3 eve/bot.py' voronoi",
  options = {
    {name = "size", type = "size", help = "the board's size (default 10x10)"},
    {name = "variant", choices = {"classic", "trails"}, help = "classic by default, but it is trails that tells bots apart"},
    {name = "directions", value = "N", choices = {"4", "8"}, help = "ways to move (default 8, or 4 with trails)"},
    {name = "max-moves", type = "integer", help = "moves in all before a draw (default: one for each cell)"},
    {name = "arena", value = "FILE", help = "play in this maze"},
    {name = "wrap", help = "join the edges"},
    {name = "keys", choices = {"qwerty", "azerty"}, help = "the layout that game:press uses"},
    {name = "games", type = "integer", help = "games for each two bots, an even number (default 100)"},
    {name = "opening", type = "integer", default = 4, help = "random moves that start each game"},
    {name = "sprt", value = "ELO0,ELO1", help = "with two bots, stop once it is clear which advantage the first has"},
    {name = "instructions", type = "integer", default = 5000000, help = "what a .lua bot may run for each move"},
    {name = "seconds", type = "number", default = 1, help = "what a cmd: bot may take for each move"},
    {name = "memory", value = "SIZE", default = "256MiB", help = "what a bot may hold, such as 500MB or 2GiB"},
    {name = "skip-broken", help = "leave out the bots that cannot be loaded, rather than stop"},
    {name = "jobs", type = "integer", help = "games to play at once (default: one for each core)"},
    {name = "log", value = "FILE", help = "record each game; running again with the same log resumes"},
    {name = "shard", value = "I/N", help = "play only part I of N, for 'gridsh merge' to join"},
    {name = "json", help = "print the report as JSON"},
    {name = "csv", value = "FILE", help = "also save the standings as CSV"},
  },
  choices = duel.bots(),
  min = 2,
}

local size = options.size or {}
local settings = {
  width = size.width, height = size.height, variant = options.variant, directions = tonumber(options.directions),
  max_moves = options.max_moves, wrap = options.wrap, keys = options.keys, arena = options.arena and maze.load(options.arena),
}
for _, name in ipairs{"opening", "instructions", "seconds", "memory", "jobs", "shard"} do
  settings[name] = options[name]
end
if options.games and (options.games < 2 or options.games % 2 == 1) then
  cli.usage_error("--games must be even and at least 2, since each opening is played with both colours")
elseif options.shard and not options.seed and not (options.log and io.open(options.log)) then
  cli.usage_error("--shard needs a --seed, the same for all the shards")
end
if options.sprt then
  local elo0, elo1 = options.sprt:match("^(.-),(.*)$")
  settings.sprt = {elo0 = elo0 and tonumber(elo0), elo1 = elo1 and tonumber(elo1)}
  if not (settings.sprt.elo0 and settings.sprt.elo1) then
    cli.usage_error("--sprt takes two Elo advantages, such as 0,10")
  elseif #bots ~= 2 or options.csv then
    cli.usage_error("--sprt compares exactly two bots, and has no standings for --csv")
  end
end

-- A rehearsal between bots that resign at once tells a wrong option from a run that fails.
local function resign() end
settings.games, settings.seed = 2, 0
local _, cause = cli.try(duel.match, resign, resign, settings)
if cause then
  cli.usage_error(cause)
end
settings.games, settings.seed, settings.log = options.games, options.seed, options.log

local report
if options.sprt then
  report = duel.match(bots[1], bots[2], settings)
else
  settings.skip_broken = options.skip_broken
  report = duel.tournament(bots, settings)
end

print(options.json and json.encode(report) or report)
if options.csv then
  csv.save(options.csv, report.standings, {columns = {"name", "points", "wins", "losses", "draws", "forfeits", "elo", "error"}})
end
