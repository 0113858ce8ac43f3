local sin, cos, atan, sum, seed = math.sin, math.cos, math.atan, 0.0, 44
for i = 0, 1999999 do
    seed = seed * 16807 % 2147483647
    local angle = seed / 2147483647 * 6
    sum = sum + (sin(angle) * cos(i * 0.01) + atan(angle - 3, i % 7 - 2.5))
end
print(math.floor(sum))
