-- What the benchmarks in this folder share: timing, running other programs, and
-- the table of results. They need a POSIX shell.
--
-- A target is a ratio to a peer measured in the same run, since machines differ.
-- Noise only ever adds time, so each side's best of several turns is kept.

local bench = {}

---Quotes a word for the shell.
---@param word string|number
---@return string
function bench.quote(word)
  return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

---Runs a program, and raises an error if it fails.
---@param words (string|number)[] the program and its arguments
---@param environment? table<string, string|number> variables to set for it
---@return string output what it wrote to stdout and stderr
---@return number seconds the time from start to exit
function bench.run(words, environment)
  local parts = {}
  for name, value in pairs(environment or {}) do
    parts[#parts + 1] = name .. "=" .. bench.quote(value)
  end
  for _, word in ipairs(words) do
    parts[#parts + 1] = bench.quote(word)
  end
  local command = table.concat(parts, " ")
  local start = clock()
  -- Closing a pipe does not give the exit status in Lua 5.1.
  local pipe = assert(io.popen(command .. ' 2>&1; echo "/$?"'))
  local output, status = pipe:read("*a"):match("^(.*)/(%d+)\n$")
  pipe:close()
  if status ~= "0" then
    error(("%s failed: %s"):format(command, output), 0)
  end
  return output, clock() - start
end

---Returns the command that started the gridsh that is running this script.
---@return string
function bench.executable()
  local first = 0
  while arg[first - 1] do
    first = first - 1
  end
  return arg[first]
end

---Runs the gridsh that is running this script, as `bench.run` does.
---@param arguments (string|number)[]
---@param environment? table<string, string|number>
---@return string output
---@return number seconds
function bench.gridsh(arguments, environment)
  return bench.run({ bench.executable(), unpack(arguments) }, environment)
end

---Says whether a program is on the PATH.
---@param program string
---@return boolean
function bench.installed(program)
  return (pcall(bench.run, { "command", "-v", program }))
end

---Times one call.
---@param work function
---@return number seconds
---@return any result the first that `work` returns
function bench.time(work)
  local start = clock()
  local result = work()
  return clock() - start, result
end

---Gives each contender several turns, in rotation, so that a busy spell falls on all alike.
---@param rounds integer
---@param contenders (fun(): number, any)[] each returns its seconds, and its answer if it has one
---@return number[] seconds each contender's best
---@return any[] answers each contender's last
function bench.race(rounds, contenders)
  local best, answers = {}, {}
  for _ = 1, rounds do
    for i, contender in ipairs(contenders) do
      local seconds, answer = contender()
      best[i], answers[i] = math.min(seconds, best[i] or math.huge), answer
    end
  end
  return best, answers
end

---Returns a contender for `bench.race` that is a whole process. Its answer is a
---population and, where GNU time is installed, the most memory that it held.
---@param words (string|number)[] a command that prints the population last
---@return fun(): number, {population: string, mebibytes: number?}
function bench.process(words)
  local time = "/usr/bin/time"
  local can_weigh = pcall(bench.run, { time, "-f", "%M", "true" })
  return function()
    local output, seconds = bench.run(can_weigh and { time, "-f", "peak %M", unpack(words) } or words)
    local kibibytes = output:match("peak (%d+)%s*$")
    local population = output:gsub("peak %d+%s*$", ""):match("([%d,.e+]+)%s*$"):gsub(",", "")
    return seconds, { population = population, mebibytes = kibibytes and kibibytes / 1024 }
  end
end

---Raises an error unless two contenders gave the same answer.
---@param what string
---@param ours any
---@param theirs any
function bench.agree(what, ours, theirs)
  if ours == nil or ours ~= theirs then
    error(("%s: got %s, but the peer got %s"):format(what, tostring(ours), tostring(theirs)), 0)
  end
end

---Returns the most memory that this process has held, where the system tells (Linux).
---@return number? bytes
function bench.peak_memory()
  local file = io.open("/proc/self/status")
  if not file then
    return nil
  end
  local kibibytes = file:read("*a"):match("VmHWM:%s*(%d+)")
  file:close()
  return kibibytes and kibibytes * 1024
end

local missed = 0

---@param work string
---@param measured string
---@param target string
---@param verdict string
---@param detail? string
local function print_row(work, measured, target, verdict, detail)
  print((("%-49s %9s %10s  %-7s %s"):format(work, measured, target, verdict, detail or ""):gsub(" +$", "")))
  io.stdout:flush()
end

---Starts a table of results.
---@param title string
function bench.heading(title)
  print_row(title, "measured", "target", "")
end

---@class bench.Row
---@field work string what was measured
---@field value number
---@field unit? string follows the value and the target; "x" by default
---@field at_least? number the target, when more is better
---@field at_most? number the target, when less is better
---@field detail? string the figures behind the value

---Prints a result beside its target, if it has one.
---@param row bench.Row
function bench.row(row)
  local unit = row.unit or "x"
  local digits = row.value >= 100 and 0 or row.value >= 10 and 1 or 2
  local target, verdict = "", ""
  if row.at_least or row.at_most then
    local met = row.value >= (row.at_least or -math.huge) and row.value <= (row.at_most or math.huge)
    target = (row.at_least and ">= " .. row.at_least or "<= " .. row.at_most) .. unit
    verdict = met and "met" or "MISSED"
    missed = missed + (met and 0 or 1)
  end
  print_row(row.work, ("%." .. digits .. "f%s"):format(row.value, unit), target, verdict, row.detail)
end

---Prints a row that cannot be measured on this machine.
---@param work string
---@param why string
function bench.skip(work, why)
  print_row(work, "", "", "skipped", why)
end

---Ends the script, with status 1 if a target was missed.
function bench.finish()
  os.exit(missed == 0 and 0 or 1)
end

return bench
