export const monitorCommands = {}
