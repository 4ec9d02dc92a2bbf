export const schedulesEn = { title: 'Schedules', schedule: 'Schedule…' }
