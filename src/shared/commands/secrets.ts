export const secretCommands = {}
