export const webhookCommands = {}
