local list = {}
for i = 1, 100000 do list[#list + 1] = i end
assert(#list == 100000)
