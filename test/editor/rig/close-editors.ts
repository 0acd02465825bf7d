/** Closes every editor, and drops unsaved changes without a question. */
export async function closeEditors({ commands, window, workspace }: typeof import('vscode')) {
  // Closing a changed notebook would ask.
  for (const notebook of workspace.notebookDocuments.filter(({ isDirty }) => isDirty)) await notebook.save();
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
  await commands.executeCommand('notifications.clearAll');
}
