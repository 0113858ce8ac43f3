local text, total = "the quick brown miner hauls a heavy load over the lazy gunner and back to its base ", 0
local sub, find = string.sub, string.find
for round = 0, 19999 do
    local words, word = {}, ""
    for i = 1, #text do
        local letter = sub(text, i, i)
        if letter == " " then words[#words + 1] = word; word = "" else word = word .. letter end
    end
    table.sort(words)
    for _, each in ipairs(words) do
        if sub(each, 1, 1) == "h" or find(each, "er", 1, true) then total = total + #each end
    end
    total = total + #words[round % #words + 1]
end
print(total)
