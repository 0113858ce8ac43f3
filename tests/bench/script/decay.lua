local sum = 0.0
for i = 1, 2999999 do
    local distance = i * 0.37 % 500
    sum = sum + (0.99 ^ distance + distance ^ 2 / 100000)
end
print(math.floor(sum))
