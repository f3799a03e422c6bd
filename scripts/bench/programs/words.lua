-- Sorting and strings: counts made-up words, and ranks them.
local seed, counts, ranked = 1, {}, {}
for _ = 1, 200000 do
  local word = ""
  for _ = 1, 3 do
    seed = seed * 16807 % 2147483647
    local at = seed % 32 + 1
    word = word .. ("abcdefghijklmnopqrstuvwxyz012345"):sub(at, at)
  end
  counts[word] = (counts[word] or 0) + 1
end
for word in pairs(counts) do table.insert(ranked, word) end
table.sort(ranked, function(a, b)
  if counts[a] ~= counts[b] then return counts[a] > counts[b] end
  return a < b
end)
print(#ranked, ranked[1], counts[ranked[1]])
