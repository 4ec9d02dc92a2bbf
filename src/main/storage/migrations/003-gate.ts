export const gate = ``
