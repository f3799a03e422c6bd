-- Arrays: sifts primes, and multiplies matrices.
local primes = 0
for _ = 1, 10 do
  local composite = {}
  for i = 1, 200000 do composite[i] = false end
  for i = 2, #composite do
    if not composite[i] then
      primes = primes + 1
      for multiple = i * i, #composite, i do composite[multiple] = true end
    end
  end
end
local size, a, trace = 200, {}, 0
for i = 1, size do
  a[i] = {}
  for j = 1, size do a[i][j] = (i - j) / size end
end
for i = 1, size do
  local row = a[i]
  for j = 1, size do
    local sum = 0
    for k = 1, size do sum = sum + row[k] * a[k][j] end
    if i == j then trace = trace + sum end
  end
end
print(primes, math.floor(trace))
