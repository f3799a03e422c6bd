local sum = 0
for i = 1, 300000 do sum = sum + i * 0.5 - i / 3 end
assert(sum > 0)
