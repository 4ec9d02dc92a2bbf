import { MIN_PASSPHRASE_CHARS } from '../../shared/upkeep'
import { wordsHook } from './index'

const WORDS = {
  about: {
    en: 'A backup is one encrypted file with all that is stored here: logins, secrets, tasks, monitors, runs and settings. It opens on another computer too.',
    zh: '备份是一个加密文件，包含这里保存的全部内容：登录状态、密钥、任务、监控、运行记录和设置。在另一台电脑上也能恢复。',
  },
  backUp: { en: 'Make a backup', zh: '创建备份' },
  passphrase: { en: 'Passphrase', zh: '口令' },
  passphraseHelp: {
    en: `At least ${MIN_PASSPHRASE_CHARS} characters. Without it, nobody can open the backup.`,
    zh: `至少 ${MIN_PASSPHRASE_CHARS} 个字符。没有它，任何人都无法打开备份。`,
  },
  again: { en: 'Once more', zh: '再输入一次' },
  differ: { en: 'The two differ.', zh: '两次输入不一致。' },
  save: { en: 'Save a backup…', zh: '保存备份…' },
  saving: { en: 'Saving…', zh: '正在保存…' },
  saved: { en: 'The backup is saved:', zh: '备份已保存：' },
  restore: { en: 'Restore a backup', zh: '恢复备份' },
  restoreHelp: {
    en: 'It is checked first. What is here now is set aside, not deleted, and the app restarts with monitors and schedules paused.',
    zh: '会先校验备份。现有数据会被移到一旁而不会删除，随后应用重启，监控和定时任务处于暂停状态。',
  },
  file: { en: 'Backup file', zh: '备份文件' },
  choose: { en: 'Choose…', zh: '选择…' },
  itsPassphrase: { en: 'Its passphrase', zh: '该备份的口令' },
  restart: { en: 'Restore and restart', zh: '恢复并重启' },
  checking: { en: 'Checking…', zh: '正在检查…' },
  daily: { en: 'Check for updates daily', zh: '每天检查更新' },
  dailyHelp: {
    en: 'Asks your npm registry or git repository. Nothing is installed.',
    zh: '会查询你的 npm 源或 git 仓库，不会安装任何内容。',
  },
  checkNow: { en: 'Check for updates', zh: '检查更新' },
  showFiles: { en: 'Show the files', zh: '显示文件' },
  backups: { en: 'Backups', zh: '备份与恢复' },
  diskFull: {
    en: 'The disk is full. Pages are stopped so that no login is lost, and all goes on once there is room.',
    zh: '磁盘已满。为避免丢失登录状态，页面已停止；腾出空间后会自动继续。',
  },
}

/** The texts of backups, updates and the home's notices. */
export const useUpkeepWords = wordsHook(WORDS)
