-- Works in Neovim, set up as the manual says, on the files that lsp_test.c has made. It prints "done", or what failed.
local root = vim.env.TEST_FOLDER
local patience_ms = 60000

local function expect(actual, wanted)
  assert(vim.deep_equal(actual, wanted), vim.inspect(actual) .. " is not " .. vim.inspect(wanted))
end

local function attached()
  local _, client = next((vim.lsp.get_clients or vim.lsp.buf_get_clients)(vim.lsp.get_clients and { bufnr = 0 } or 0))
  return client and client.initialized and client
end

local function edit(path)
  vim.cmd("edit " .. vim.fn.fnameescape(path))
  assert(vim.wait(patience_ms, attached), "no server for " .. path)
  return vim.api.nvim_get_current_buf()
end

-- `line` counts from 1, and `before` is the text to the left of the place.
local function ask(method, line, before)
  local position = { line = line - 1, character = select(2, vim.str_utfindex(before)) }
  local parameters = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = position }
  local _, response = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, patience_ms))
  assert(not response.error, vim.inspect(response.error))
  return response.result
end

local function labels(items)
  return vim.tbl_map(function(item) return item.label end, items)
end

local function wait_for_problem(buffer, part)
  local function holds()
    local first = vim.diagnostic.get(buffer)[1]
    return part and first and first.message:find(part, 1, true) or not part and not first
  end
  assert(vim.wait(patience_ms, holds), "waited for " .. tostring(part) .. ": " .. vim.inspect(vim.diagnostic.get()))
  return vim.diagnostic.get(buffer)[1]
end

local function set_line(line, text)
  vim.api.nvim_buf_set_lines(0, line - 1, line, true, { text })
end

local function colour_at(line, column)
  return vim.fn.synIDattr(vim.fn.synID(line, column, true), "name")
end

local function work()
  local main = edit(root .. "/colony/units/main.mir")
  expect({ colour_at(1, 1), colour_at(1, 8), colour_at(3, 9), colour_at(3, 15) },
    { "mirrorKeyword", "mirrorType", "mirrorCall", "mirrorString" })

  -- Neovim turns the server's UTF-16 columns into bytes.
  local before = '        print("é€🤖" + '
  local problem = wait_for_problem(main, "unknown name 'nope'")
  expect({ problem.lnum, problem.col, problem.end_col }, { 2, #before, #before + 4 })

  set_line(3, before .. "Site().")
  expect(labels(ask("completion", 3, before .. "Site().")), { "name" })
  set_line(3, before .. "Site().name)")
  wait_for_problem(main, nil)
  expect(ask("hover", 3, before .. "Site().n").contents.value, "```mirror\nvar name: string\n```\nIts \\*name\\*.")

  -- Another file's unsaved text counts, and stops counting once it is dropped.
  vim.lsp.util.jump_to_location(ask("definition", 3, before .. "Site().n"), "utf-16")
  expect(vim.api.nvim_buf_get_name(0), root .. "/colony/site #2.mir")
  expect(vim.api.nvim_win_get_cursor(0), { 3, #"    var " })
  set_line(3, "    var title = 1")
  wait_for_problem(main, "has no member 'name'")
  vim.cmd("bwipeout!")
  wait_for_problem(main, nil)

  vim.fn.writefile({ "class Site { }" }, root .. "/colony/site #2.mir")
  wait_for_problem(main, "has no member 'name'")

  vim.api.nvim_set_current_buf(main)
  set_line(3, "        sleep(1); await Move(home)")
  expect(wait_for_problem(main, "does not wait").severity, vim.diagnostic.severity.WARN)
  edit(vim.uri_to_fname(ask("definition", 3, "        sleep(1); await M").uri))
  local line = vim.fn.search("await moveTo")
  assert(ask("hover", line, vim.fn.getline(line):match(".*await m")).contents.value:find("fn moveTo"))

  wait_for_problem(edit(root .. "/alone.mir"), "unknown type 'Site'")
  wait_for_problem(edit(root .. "/mission/referee.mir"), "unknown name 'missing'")
end

local is_done, trouble = xpcall(work, debug.traceback)
io.stdout:write(is_done and "done" or trouble)
vim.cmd("qall!")
