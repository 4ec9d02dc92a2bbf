import { useTranslation } from 'react-i18next'
import { type Grant, type KnownCaller, role } from '../../shared/gate'
import { Badge } from '../common/badge'
import { Button } from '../common/button'
import { Select } from '../common/field'
import { useTopic } from '../common/hooks'
import { send } from '../common/notices'
import { Section } from '../common/panel'
import { RelativeTime } from '../common/time'
import { useSay } from '../gate/wording'

function GrantRow({ grant: { id, who, space, ask, lasts, grantedAt } }: { grant: Grant }) {
  const { t } = useTranslation()
  const say = useSay()
  return (
    <li className="flex items-center gap-2 py-1.5">
      <div className="mr-auto min-w-0 wrap-anywhere select-text">
        <p>{say.deed(ask)}</p>
        <p className="text-xs text-muted">
          {[say.chain(who), space?.name].filter(Boolean).join(' · ')} · <RelativeTime time={grantedAt} />
        </p>
      </div>
      <Badge tone={lasts === 'always' ? 'accent' : 'plain'}>{t(`gate.access.lasts.${lasts}`)}</Badge>
      <Button onClick={() => void send('revokeGrant', { id })}>{t('gate.access.revoke')}</Button>
    </li>
  )
}

function CallerRow({ caller }: { caller: KnownCaller }) {
  const { t } = useTranslation()
  const name = useSay().who({ ...caller, through: [] })
  return (
    <li>
      <label className="flex items-center justify-between gap-2 py-1.5">
        <span className="truncate">{name}</span>
        <Select
          className="w-44! shrink-0"
          options={role.options.map((value) => ({
            value,
            label: t(value === 'operator.read' ? 'gate.access.reads' : 'gate.access.writes'),
          }))}
          value={caller.role}
          onChange={(chosen) => void send('setRole', { id: caller.id, role: chosen })}
        />
      </label>
    </li>
  )
}

export function AccessSettings() {
  const { t } = useTranslation()
  const access = useTopic('grants', () => send('access', {}))
  if (!access) return null
  const { grants, callers } = access
  return (
    <div className="-mt-1.5 space-y-4">
      <Section title={t('gate.access.callers')}>
        <p className="text-xs text-muted">{t('gate.access.callersHelp')}</p>
        <ul className="divide-y">
          {callers.map((caller) => (
            <CallerRow key={caller.id} caller={caller} />
          ))}
        </ul>
      </Section>
      <Section title={t('gate.access.grants')}>
        {grants.length === 0 && <p className="text-xs text-muted">{t('gate.access.noGrants')}</p>}
        <ul className="divide-y">
          {grants.map((grant) => (
            <GrantRow key={grant.id} grant={grant} />
          ))}
        </ul>
      </Section>
    </div>
  )
}
