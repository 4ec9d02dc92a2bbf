export const hands = ``
