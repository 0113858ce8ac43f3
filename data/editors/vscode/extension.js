const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

exports.activate = (context) => {
  const server = { command: workspace.getConfiguration("mirror").get("lab"), args: ["lsp"] };
  const client = new LanguageClient("mirror", "Mirror", server, { documentSelector: [{ language: "mirror" }] });
  context.subscriptions.push(client);
  return client.start();
};
