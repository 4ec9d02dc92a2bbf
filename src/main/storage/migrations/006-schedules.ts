export const schedules = ``
