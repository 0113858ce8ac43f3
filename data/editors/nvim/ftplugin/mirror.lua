-- One language server serves every buffer: it finds each file's colony by itself.
vim.bo.commentstring = "// %s"
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.smartindent = true
vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"

local config = { name = "mirror44", cmd = { vim.g.mirror44_lab or "mirror44-lab", "lsp" } }
if vim.lsp.start then
  vim.lsp.start(config, { reuse_client = function(client) return client.name == config.name end })
else
  local client = vim.g.mirror44_client and vim.lsp.get_client_by_id(vim.g.mirror44_client)
  vim.g.mirror44_client = client and client.id or vim.lsp.start_client(config)
  if vim.g.mirror44_client then
    vim.lsp.buf_attach_client(0, vim.g.mirror44_client)
  end
end

vim.keymap.set("n", "K", vim.lsp.buf.hover, { buffer = true })
vim.keymap.set("n", "gd", vim.lsp.buf.definition, { buffer = true })
