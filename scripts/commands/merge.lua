-- Join the logs of a job's shards into one report.

local options, logs = cli.parse{
  name = "gridsh merge",
  usage = "[OPTION...] LOG...",
  summary = "Print the report that one unsharded tournament, match, census or sweep would have given. "
    .. "A sweep's report is its rows, as CSV.",
  options = {
    {name = "json", help = "print the report as JSON"},
  },
  min = 1,
}

local report, kind = merge(logs)
if options.json then
  print(json.encode(report))
elseif kind == "sweep" then
  io.write(csv.encode(report))
else
  print(report)
end
