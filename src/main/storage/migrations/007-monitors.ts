export const monitors = ``
