local total, log = 0, ""
for i = 0, 599999 do
    local line = "unit " .. i % 500 .. " has " .. i % 9000 / 8 .. " MJ at " .. i % 777 / 10 .. " m; "
    log = #log > 2000 and line or log .. line
    total = total + #log
end
print(total)
