import type { handsEn } from './hands.en'

export const handsZh: typeof handsEn = { title: '助手' }
