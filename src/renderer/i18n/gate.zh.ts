import type { gateEn } from './gate.en'

export const gateZh: typeof gateEn = { title: '审批' }
