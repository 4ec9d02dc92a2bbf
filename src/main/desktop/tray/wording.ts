import type { Language } from '../../../shared/settings'

const en = {
  open: 'Open Browser Hand',
  quit: 'Quit',
  pauseAll: 'Pause All Monitors and Schedules',
  checkNow: 'Check Now',
  show: 'Show',
  signIn: 'Sign In…',
  markRead: 'Mark All as Read',
  otherMonitors: 'Other Monitors',
  more: (count: number) => `${count} More in the Window…`,
  unread: (count: number) => `${count} unread`,
  waiting: (count: number) => `${count} waiting for you`,
  moreAlerts: (count: number) => `More alerts: ${count}`,
  review: 'Review…',
  showPage: 'Show the Page',
  handBack: 'Hand Back',
  takeOver: 'Take Over',
  takenOver: 'you have taken over',
  states: {
    new: 'not checked yet',
    baseline: 'no change',
    unchanged: 'no change',
    changed: 'changed',
    signed_out: 'signed out',
    failed: 'failed',
    paused: 'paused',
  },
  goesOn: 'Browser Hand is still running',
  goesOnText: 'Monitors, schedules and tasks go on. To stop them, choose Quit in the tray or in the File menu.',
}

const zh: typeof en = {
  open: '打开 Browser Hand',
  quit: '退出',
  pauseAll: '暂停所有监控和定时任务',
  checkNow: '立即检查',
  show: '查看',
  signIn: '去登录…',
  markRead: '全部标为已读',
  otherMonitors: '其他监控',
  more: (count) => `窗口中还有 ${count} 项…`,
  unread: (count) => `${count} 条未读`,
  waiting: (count) => `${count} 项等你处理`,
  moreAlerts: (count) => `另有 ${count} 条提醒`,
  review: '查看详情…',
  showPage: '显示页面',
  handBack: '交还',
  takeOver: '接管',
  takenOver: '你已接管',
  states: {
    new: '尚未检查',
    baseline: '无变化',
    unchanged: '无变化',
    changed: '有变化',
    signed_out: '登录已失效',
    failed: '检查失败',
    paused: '已暂停',
  },
  goesOn: 'Browser Hand 仍在运行',
  goesOnText: '监控、定时任务和其他任务会继续运行。要停止，请在托盘或“文件”菜单中选择“退出”。',
}

export type TrayWords = typeof en

export const TRAY_WORDS: Record<Language, TrayWords> = { en, zh }
