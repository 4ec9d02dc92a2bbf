import type { monitorsEn } from './monitors.en'

export const monitorsZh: typeof monitorsEn = { title: '监控', watch: '监控此页面' }
