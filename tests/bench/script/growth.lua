local sum = 0.0
for i = 1, 4999999 do sum = sum + (i * 0.37) ^ 1.5 end
print(math.floor(sum / 1000000))
