export const handCommands = {}
