const vscode = require("vscode");

/**
 * Offers the bundled binary to VS Code as an MCP server.
 * @param {import("vscode").ExtensionContext} context
 */
exports.activate = (context) => {
  const program = context.asAbsolutePath(process.platform === "win32" ? "bin/readback.exe" : "bin/readback");
  /** @type {import("vscode").EventEmitter<void>} */
  const changed = new vscode.EventEmitter();
  context.subscriptions.push(
    changed,
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("readback")) changed.fire();
    }),
    vscode.lm.registerMcpServerDefinitionProvider("readback", {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions() {
        /** @type {string[]} */
        const flags = vscode.workspace.getConfiguration("readback").get("flags", []);
        return [new vscode.McpStdioServerDefinition("Readback", program, ["serve", ...flags], {}, context.extension.packageJSON.version)];
      },
    }),
  );
};
