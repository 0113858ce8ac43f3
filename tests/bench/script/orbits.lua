local total = 0
for first = 1, 199999 do
    local n = first
    while n ~= 1 do
        if n % 2 == 0 then n = n // 2 else n = 3 * n + 1 end
        total = total + 1
    end
end
for row = 0, 399 do
    for column = 0, 399 do
        local cx, cy, x, y, steps = column / 200 - 1.5, row / 200 - 1, 0.0, 0.0, 0
        while steps < 200 and x * x + y * y < 4 do
            x, y = x * x - y * y + cx, 2 * x * y + cy
            steps = steps + 1
        end
        total = total + steps
    end
end
print(total)
