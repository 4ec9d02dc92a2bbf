import { memo } from 'react'
import { useTranslation } from 'react-i18next'
import { activityOf, isDeed } from '../../shared/activity'
import type { ActivityEntry, Happening, Verdict } from '../../shared/gate'
import { spelledOut } from '../../shared/person-wording'
import { Badge, type Tone } from '../common/badge'
import { clockTime, dayAndTime } from '../common/format'
import { COMMAND_WORDS } from '../i18n/commands'
import { activityText, handName, phrase, taskName, worded } from '../i18n/index'
import { useSay } from './wording'

const VERDICT_TONES: Record<Verdict, Tone> = {
  once: 'good',
  job: 'good',
  always: 'good',
  approve_all: 'warn',
  withdrawn: 'plain',
  deny: 'bad',
  expired: 'bad',
  approve_none: 'bad',
  nobody_there: 'bad',
}

function commandText(name: string, subject = ''): string {
  if (isDeed(name)) return activityText(activityOf(name, subject))
  const words = COMMAND_WORDS.get(name)
  const what = name === 'runTemplate' ? taskName(subject) : name === 'execHand' ? handName(subject) : subject
  return `${words ? worded(words) : name} ${what}`
}

function useTelling(what: Happening): { text: string; badge?: string; tone?: Tone; reason?: string } {
  const { t } = useTranslation()
  const say = useSay()
  switch (what.kind) {
    case 'approval':
      return {
        text: say.deed(what.ask),
        badge: t(`gate.activity.verdicts.${what.verdict}`),
        tone: VERDICT_TONES[what.verdict],
      }
    case 'revoked':
      return { text: say.deed(what.ask), badge: t('gate.activity.revoked') }
    case 'role':
      return { text: t(what.role === 'operator.read' ? 'gate.activity.lowered' : 'gate.activity.raised') }
    case 'control':
      return { text: t(`gate.activity.control.${what.change}`) }
    case 'command': {
      const { name, subject, error, reason } = what
      const badge = error && t(reason ? 'gate.activity.refused' : 'gate.activity.failed')
      return {
        text: spelledOut(commandText(name, subject)),
        badge,
        tone: reason ? 'bad' : 'warn',
        reason: reason ? phrase(reason) : error && t(`errors.${error}.title`),
      }
    }
  }
}

export const ActivityRow = memo(({ entry: { time, who, space, what, count } }: { entry: ActivityEntry }) => {
  const say = useSay()
  const { text, badge, tone, reason } = useTelling(what)
  return (
    <div className="border-b px-4 py-1.5 wrap-anywhere select-text">
      <div className="flex items-start gap-2">
        <p title={text} className="mr-auto line-clamp-2">
          {text}
          {count > 1 && <span className="ml-1.5 text-xs text-muted tabular-nums">×{count}</span>}
        </p>
        {badge && <Badge tone={tone}>{badge}</Badge>}
      </div>
      {reason && <p className="text-xs text-muted">{reason}</p>}
      <div className="flex gap-2 text-xs text-muted">
        <span title={say.chain(who)} className="mr-auto truncate">
          {[say.who(who), space?.name].filter(Boolean).join(' · ')}
        </span>
        <time className="shrink-0 tabular-nums">{dayAndTime(time) + clockTime(time).slice(-3)}</time>
      </div>
    </div>
  )
})
