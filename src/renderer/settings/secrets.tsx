import { KeyRound, Pencil, Plus, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { SecretInfo } from '../../shared/secrets'
import { call, request } from '../bridge'
import { Badge } from '../common/badge'
import { Button, IconButton } from '../common/button'
import { useCommand } from '../common/commands'
import { confirm } from '../common/confirm'
import { Empty } from '../common/empty'
import { ErrorBox } from '../common/error-box'
import { useLoaded } from '../common/hooks'
import { complain } from '../common/notices'
import { SecretForm } from './secret-form'

function SecretRow({ secret: { name, kind, sites, storage }, onEdit }: { secret: SecretInfo; onEdit(): void }) {
  const { t } = useTranslation()
  async function remove(): Promise<void> {
    const question = { title: t('gate.secrets.removeTitle', { name }), text: t('gate.secrets.removeText') }
    if (await confirm({ ...question, action: t('common.remove') })) await call('removeSecret', { name }).catch(complain)
  }
  return (
    <li aria-label={name} className="flex items-center gap-1.5 py-1.5">
      <div className="mr-auto min-w-0 select-text">
        <p className="truncate font-mono text-xs/5 font-medium">{name}</p>
        <p className="text-xs wrap-anywhere text-muted">{sites.join(', ') || t('gate.secrets.noSites')}</p>
      </div>
      {kind === 'totp' && <Badge tone="accent">{t('gate.secrets.kinds.totp')}</Badge>}
      <Badge tone={storage === 'plain' ? 'warn' : 'plain'}>{t(`gate.secrets.storage.${storage}`)}</Badge>
      <IconButton icon={Pencil} label={t('common.edit')} disabled={storage === 'environment'} onClick={onEdit} />
      <IconButton icon={Trash2} label={t('common.remove')} disabled={storage === 'environment'} onClick={remove} />
    </li>
  )
}

export function SecretSettings() {
  const { t } = useTranslation()
  const { value: secrets, error } = useCommand('secrets', 'listSecrets', {})
  const hasKeyring = useLoaded('', () => request('hasKeyring', {}))
  const [editing, setEditing] = useState<{ secret?: SecretInfo }>()
  if (error) return <ErrorBox error={error} />
  if (!secrets || hasKeyring === undefined) return null
  if (editing) {
    return <SecretForm {...editing} others={secrets} hasKeyring={hasKeyring} onDone={() => setEditing(undefined)} />
  }
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t('gate.secrets.add')}
    </Button>
  )
  if (secrets.length === 0) {
    return (
      <Empty icon={KeyRound} text={t('gate.secrets.about')}>
        {add}
      </Empty>
    )
  }
  return (
    <>
      <div className="mb-2 flex items-start gap-6">
        <p className="text-muted">{t('gate.secrets.about')}</p>
        {add}
      </div>
      <ul className="divide-y">
        {secrets.map((secret) => (
          <SecretRow key={secret.name} secret={secret} onEdit={() => setEditing({ secret })} />
        ))}
      </ul>
    </>
  )
}
