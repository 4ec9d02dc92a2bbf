export const controlCommands = {}
