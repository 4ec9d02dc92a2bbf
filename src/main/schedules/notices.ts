/** What the person is told of a scheduled task. */
import type { Alert } from '../../shared/alerts'
import type { ScheduleOutcome, ScheduleWait } from '../../shared/schedules'
import type { ScheduleRecord } from './schedule-store'

/** A sign-in address may hold a token, and alerts leave the machine. */
const withoutQuery = (url: string | undefined): string | undefined => url?.replace(/[?#;].*/s, '')

export function waitNotice({ id, name, authority }: ScheduleRecord, wait: ScheduleWait, space: string): Alert {
  const { url, tabId, message } = wait
  const about = {
    data: { name, space, waitingFor: wait.for },
    destination: { place: { section: 'schedules', id }, page: { spaceId: authority.spaceId, tabId, url } },
  } as const
  if (wait.for === 'sign_in') {
    const host = URL.parse(url ?? '')?.host
    return {
      ...about,
      event: 'signed_out',
      url: withoutQuery(url),
      title: { en: `${name}: please sign in`, zh: `${name}：请登录` },
      text: {
        en: `${host} asks to sign in. Sign in there in Browser Hand, in the Space "${space}", and the task goes on by itself.`,
        zh: `${host} 要求登录。请在 Browser Hand 的空间“${space}”中登录，任务随后会自动继续。`,
      },
    }
  }
  return {
    ...about,
    event: 'needs_person',
    title: { en: `${name} needs you`, zh: `${name}：需要你处理` },
    text:
      wait.for === 'approval'
        ? {
            en: `It waits in Browser Hand for your approval to ${message}.`,
            zh: `任务正在 Browser Hand 中等待你批准：${message}`,
          }
        : {
            en: `${message}\nIt waits in Browser Hand, in the Space "${space}".`,
            zh: `${message}\n任务正在 Browser Hand 的空间“${space}”中等待。`,
          },
  }
}

export function failureNotice({ id, name }: ScheduleRecord, outcome: ScheduleOutcome, isPaused: boolean): Alert {
  const { status, runId, error } = outcome
  const cause = [error?.message, error?.remedy].join('\n')
  return {
    event: 'failed',
    title:
      status === 'partial'
        ? { en: `${name} failed in part`, zh: `${name}：部分失败` }
        : { en: `${name} failed`, zh: `${name}：运行失败` },
    text: isPaused
      ? {
          en: `${cause}\nThe schedule is paused, so that it can't lock the account.`,
          zh: `${cause}\n为免账号被锁定，该定时任务已暂停。`,
        }
      : cause,
    data: { name, status, runId, error },
    destination: { place: { section: 'schedules', id, runId } },
  }
}
