export const secrets = ``
