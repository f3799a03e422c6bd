-- Join the logs of a job's shards into one report.

local options, logs = cli.parse{
  name = "gridsh merge",
  usage = "[OPTION...] LOG...",
  summary = "Print the report that one unsharded tournament, match, census, sweep or grading would have given. "
    .. "A sweep's report is its rows, as CSV, with any table in a cell as JSON.",
  options = {
    {name = "json", help = "print the report as JSON"},
    {name = "csv", type = "output", kind = "csv", help = "also save the standings, the marks, the census's objects or the sweep's rows as CSV"},
  },
  min = 1,
}

local report, kind = merge(logs)
if options.csv and kind == "match" then
  cli.usage_error("a match has no standings for --csv")
end

---The report as a table for a spreadsheet. A sweep's rows are changed in place.
---@return table[] rows
---@return string[]? columns
local function tabulate()
  if kind == "census" then
    return report.objects, {"apgcode", "name", "kind", "period", "count", "soup"}
  elseif kind ~= "sweep" then
    return report:marks()
  end
  for _, row in ipairs(report) do
    for name, value in pairs(row) do
      if type(value) == "table" then row[name] = json.encode(value) end
    end
  end
  return report
end

if options.json then
  print(json.encode(report))
elseif kind == "sweep" then
  io.write(csv.encode((tabulate())))
else
  print(report)
end
if options.csv then
  local rows, columns = tabulate()
  csv.save(options.csv, rows, {columns = columns})
end
