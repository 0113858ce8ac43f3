local sqrt, birds = math.sqrt, {}
for i = 0, 59 do birds[i + 1] = { x = i * 37 % 101 + 0.0, y = i * 53 % 97 + 0.0, vx = 0.0, vy = 0.0 } end
for _ = 1, 2000 do
    for i = 1, #birds do
        local bird, px, py = birds[i], 0.0, 0.0
        for j = 1, #birds do
            local other = birds[j]
            local dx, dy = other.x - bird.x, other.y - bird.y
            local divisor = sqrt(dx * dx + dy * dy) + 1
            px, py = px + dx / divisor, py + dy / divisor
        end
        bird.vx, bird.vy = bird.vx * 0.99 + px * 0.01, bird.vy * 0.99 + py * 0.01
    end
    for i = 1, #birds do
        local bird = birds[i]
        bird.x, bird.y = bird.x + bird.vx, bird.y + bird.vy
    end
end
print(math.floor(birds[8].x * 1000))
