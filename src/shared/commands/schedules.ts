export const scheduleCommands = {}
