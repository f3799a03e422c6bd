-- Join the logs of a job's shards into one report.

local options, logs = cli.parse{
  name = "gridsh merge",
  usage = "[OPTION...] LOG...",
  summary = "Print the report that one unsharded tournament, match, census or sweep would have given. "
    .. "A sweep's report is its rows, as CSV, with any table in a cell as JSON.",
  options = {
    {name = "json", help = "print the report as JSON"},
  },
  min = 1,
}

local report, kind = merge(logs)
if options.json then
  print(json.encode(report))
elseif kind == "sweep" then
  for _, row in ipairs(report) do
    for name, value in pairs(row) do
      if type(value) == "table" then row[name] = json.encode(value) end
    end
  end
  io.write(csv.encode(report))
else
  print(report)
end
