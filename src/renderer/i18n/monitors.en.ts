export const monitorsEn = { title: 'Monitors', watch: 'Watch this' }
