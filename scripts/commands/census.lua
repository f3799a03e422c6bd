-- Count the objects that random Life soups leave behind.

local options = cli.parse{
  name = "gridsh census",
  usage = "[OPTION...]",
  summary = "Run random 16x16 soups until they settle, and count the objects that they leave. "
    .. "Each is listed with the first soup that made it, which life.soup makes again from its name.",
  options = {
    {name = "soups", type = "integer", value = "N", default = 10000, help = "how many soups to run"},
    {name = "root", value = "TEXT", help = "name the soups TEXT0, TEXT1 and so on (default: drawn at random)"},
    {name = "rule", value = "RULE", default = "B3/S23", suggest = life.rules(), help = "the rule to follow"},
    {name = "symmetry", value = "NAME", help = "give the soups one of Catagolue's symmetries, such as D8_1 (default C1, which is none)"},
    {name = "jobs", type = "integer", value = "N", help = "how many workers to run (default: one for each core)"},
    {name = "log", value = "FILE", help = "record the work as it goes; running again with the same FILE resumes"},
    {name = "shard", value = "I/N", help = "do only part I of N, for gridsh merge to join; needs --root"},
    {name = "json", help = "print the report as JSON"},
  },
  max = 0,
}

if options.soups < 0 then
  cli.usage_error("--soups must be 0 or more, not " .. options.soups)
elseif options.jobs and options.jobs < 1 then
  cli.usage_error("--jobs must be 1 or more, not " .. options.jobs)
elseif options.shard and not (options.root or options.seed or options.log) then
  cli.usage_error("--shard needs a --root, the same for all the shards of a census")
end
local _, cause = cli.try(life.soup, "", {symmetry = options.symmetry})
if cause then
  cli.usage_error("--symmetry: " .. cause)
end

local report = life.census{
  soups = options.soups,
  root = options.root,
  seed = not options.root and options.seed or nil,
  rule = options.rule,
  symmetry = options.symmetry,
  jobs = options.jobs,
  log = options.log,
  shard = options.shard,
}
print(options.json and json.encode(report) or report)
