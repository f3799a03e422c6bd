local parts = {}
for i = 1, 10000 do parts[i % 100 + 1] = ("%d:%s"):format(i, ("item" .. i):match("%d+"):sub(1, 2)) end
assert(#table.concat(parts) > 0)
