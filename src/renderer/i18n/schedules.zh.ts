import type { schedulesEn } from './schedules.en'

export const schedulesZh: typeof schedulesEn = { title: '定时任务', schedule: '定时…' }
