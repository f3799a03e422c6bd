-- Rank duel bots by a round robin.

local options, bots = cli.parse{
  name = "gridsh tournament",
  usage = "[OPTION...] BOT BOT...\n[OPTION...] --against BOT BOT...\n[OPTION...] --check BOT...",
  summary = "Have every bot play every other, and rank them. "
    .. "A bot is a built-in (" .. table.concat(duel.bots(), ", ") .. "), a .lua file, 'cmd:PROGRAM ARG...', "
    .. "or a folder that holds bot.lua, bot.py or a file named command.",
  epilogue = "Example:\n  gridsh tournament --variant cycles --log week1.jsonl --csv marks.csv class/*/",
  options = {
    {name = "size", type = "size", help = "the board's size (default 10x10)"},
    {name = "variant", choices = {"classic", "trails", "cycles"}, help = "classic by default, but it is cycles that tells bots apart"},
    {name = "directions", value = "N", choices = {"4", "8"}, help = "ways to move (default 8 in classic, and otherwise 4)"},
    {name = "max-moves", type = "integer", help = "moves in all before a draw (default: one for each cell)"},
    {name = "arena", value = "FILE", type = "string", repeats = true, help = "play in this maze; pairs of games take several in turn"},
    {name = "starts", choices = {"fixed", "random"}, help = "where the bots begin (default random in cycles, unless a maze marks it)"},
    {name = "wrap", help = "join the edges"},
    {name = "keys", choices = {"qwerty", "azerty"}, help = "the layout that game:press uses"},
    {name = "games", type = "integer", help = "games for each two bots, an even number (default 100)"},
    {name = "opening", type = "integer", help = "random moves that start each game (default 4, but 0 in cycles)"},
    {name = "against", value = "BOT", type = "string", repeats = true, suggest = duel.bots(), help = "a fixed opponent; every bot then plays only those"},
    {name = "sprt", value = "ELO0,ELO1", help = "with two bots, stop once it is clear which advantage the first has"},
    {name = "instructions", type = "integer", default = 5000000, help = "what a .lua bot may run for each move"},
    {name = "seconds", type = "number", default = 1, help = "what a program may take for each move"},
    {name = "memory", value = "SIZE", default = "256MiB", help = "what a bot may hold, such as 500MB or 2GiB"},
    {name = "check", help = "only try each bot for a few moves, and list those that fail"},
    {name = "skip-broken", help = "leave out the bots that cannot be loaded, rather than stop"},
    {name = "jobs", type = "integer", help = "games to play at once (default: one for each core)"},
    {name = "log", value = "FILE", help = "record each game; running again with the same log resumes"},
    {name = "reuse", value = "FILE", help = "copy from this earlier log of cycles the games between unchanged bots"},
    {name = "shard", value = "I/N", help = "play only part I of N, for 'gridsh merge' to join"},
    {name = "json", help = "print the report as JSON"},
    {name = "csv", type = "output", kind = "csv", help = "also save the standings as CSV"},
  },
  choices = duel.bots(),
  min = 1,
}

if #bots < 2 and #options.against == 0 and not options.check then
  cli.usage_error("it takes two bots or more, or else --against or --check")
elseif options.games and (options.games < 2 or options.games % 2 == 1) then
  cli.usage_error("--games must be even and at least 2, since each start is played with both colours")
elseif options.shard and not options.seed and not options.reuse and not (options.log and io.open(options.log)) then
  cli.usage_error("--shard needs a --seed, the same for all the shards")
elseif options.reuse and options.variant ~= "cycles" then
  cli.usage_error("--reuse needs --variant cycles; in the others a game depends on who else plays")
end

---The options that duel.check, duel.match and duel.tournament share, and some more.
---@type fun(more: table): table
local settings
do
  local size, arenas = options.size or {}, {}
  for i, path in ipairs(options.arena) do
    arenas[i] = maze.load(path)
  end
  function settings(more)
    more.width, more.height, more.directions = size.width, size.height, tonumber(options.directions)
    more.arenas = arenas[1] and arenas
    for _, name in ipairs{"variant", "max_moves", "starts", "wrap", "keys", "instructions", "seconds", "memory", "jobs"} do
      more[name] = options[name]
    end
    return more
  end
end

---@return {elo0: number, elo1: number}?
local function sequential_test()
  if not options.sprt then
    return nil
  end
  local elo0, elo1 = options.sprt:match("^(.-),(.*)$")
  local test = {elo0 = elo0 and tonumber(elo0), elo1 = elo1 and tonumber(elo1)}
  if not (test.elo0 and test.elo1) then
    cli.usage_error("--sprt takes two Elo advantages, such as 0,10")
  elseif #bots ~= 2 or #options.against > 0 or options.csv then
    cli.usage_error("--sprt compares exactly two bots, and has no standings for --csv")
  end
  return test
end

---Lists the bots that fail their trial, and exits with status 1 if any does.
local function check()
  local everyone = {unpack(bots)}
  for _, opponent in ipairs(options.against) do
    everyone[#everyone + 1] = opponent
  end
  local verdicts, lines, failed = duel.check(everyone, settings{}), {}, 0
  for _, verdict in ipairs(verdicts) do
    if not verdict.passed then
      failed = failed + 1
      lines[#lines + 1] = verdict.name .. ": " .. verdict.why
      for line in verdict.stderr:gmatch("[^\n]+") do
        lines[#lines + 1] = "    " .. line
      end
    end
  end
  lines[#lines + 1] = ("%d passed, %d failed"):format(#verdicts - failed, failed)
  print(options.json and json.encode(verdicts) or table.concat(lines, "\n"))
  os.exit(failed > 0 and 1 or 0)
end

-- A rehearsal between bots that resign at once tells a wrong option from a run that fails.
local function resign() end
local contest = settings{opening = options.opening, shard = options.shard, sprt = sequential_test()}
contest.games, contest.seed = 2 * math.max(1, #options.arena), 0
local _, cause = cli.try(duel.match, resign, resign, contest)
if cause then
  cli.usage_error(cause)
elseif options.check then
  check()
end
contest.games, contest.seed, contest.log, contest.reuse = options.games, options.seed, options.log, options.reuse

local report
if options.sprt then
  report = duel.match(bots[1], bots[2], contest)
else
  contest.skip_broken, contest.against = options.skip_broken, options.against
  report = duel.tournament(bots, contest)
end

print(options.json and json.encode(report) or report)
if options.csv then
  local rows, columns = (report --[[@as duel.Tournament]]):marks()
  csv.save(options.csv, rows, {columns = columns})
end
