-- Mark students' Lua files against a list of cases.

local options, files = cli.parse{
  name = "gridsh grade",
  usage = "[OPTION...] SPEC FILE...",
  summary = "Run every case of the marking file SPEC on every FILE, each in a capped worker that has no files. "
    .. "SPEC returns a list of {name=, points=, check=}. A case passes if its check, given the function that FILE returns, "
    .. "raises nothing. The exit status is 0 whatever the marks.",
  epilogue = "Example:\n  gridsh grade spec.lua class/*/astar.lua --csv marks.csv",
  options = {
    {name = "instructions", type = "integer", help = "what a file may run in each call (default 20000000)"},
    {name = "seconds", type = "number", help = "what each call may take (default: far more than its instructions need)"},
    {name = "memory", value = "SIZE", help = "what a file may hold, such as 500MB or 2GiB (default 256MiB)"},
    {name = "allow", value = "METHOD", choices = {"solve", "distances", "follow_wall", "statistics"}, repeats = true,
      help = "let the files call solve, distances, follow_wall or statistics; may be repeated"},
    {name = "jobs", type = "integer", help = "cases to run at once (default: one for each core)"},
    {name = "log", value = "FILE", help = "record each mark; running again with the same log resumes"},
    {name = "shard", value = "I/N", help = "mark only part I of N, for 'gridsh merge' to join"},
    {name = "json", help = "print the marks as JSON"},
    {name = "csv", type = "output", kind = "csv", help = "also save the marks as CSV"},
  },
  min = 2,
}
local spec = table.remove(files, 1)

local settings = {}
for _, name in ipairs{"instructions", "seconds", "memory", "allow", "jobs", "shard", "seed"} do
  settings[name] = options[name]
end

-- Marking no files tells a wrong option from a run that fails.
local _, cause = cli.try(grade, {{check = function() end}}, {}, settings)
if cause then
  cli.usage_error(cause)
elseif options.shard and options.csv then
  cli.usage_error("a shard has only some of the marks, so give --csv to gridsh merge instead")
end
settings.log = options.log

-- The marking file may require its neighbours, as a script may.
package.path = (spec:match("^.*[/\\]") or "./") .. "?.lua;" .. package.path

local report = grade(spec, files, settings)
if options.csv then
  local rows, columns = report:marks()
  csv.save(options.csv, rows, {columns = columns})
end
print(options.json and json.encode(report) or report)
