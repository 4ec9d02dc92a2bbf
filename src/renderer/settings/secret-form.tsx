import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { type SecretInfo, secretKey, secretName } from '../../shared/secrets'
import { call } from '../bridge'
import { Button } from '../common/button'
import { useAttempt } from '../common/commands'
import { ErrorBox } from '../common/error-box'
import { Checkbox, SelectField, TextField } from '../common/field'
import { focusAndSelect } from '../common/hooks'
import { phrase } from '../i18n/index'

const KINDS = ['text', 'totp'] as const

interface SecretFormProps {
  /** The one to change. Without it the form adds one. */
  secret?: SecretInfo
  others: SecretInfo[]
  hasKeyring: boolean
  onDone(): void
}

export function SecretForm({ secret, others, hasKeyring, onDone }: SecretFormProps) {
  const { t } = useTranslation()
  const [name, setName] = useState(secret?.name ?? '')
  const [kind, setKind] = useState(secret?.kind ?? 'text')
  const [value, setValue] = useState('')
  const [sites, setSites] = useState(secret?.sites.join(', ') ?? '')
  const [plain, setPlain] = useState(false)
  const { attempt, isBusy, error } = useAttempt()

  const isTaken = !secret && others.some((other) => secretKey(other.name) === secretKey(name))
  const isMisnamed = name !== '' && !secretName.safeParse(name).success
  const nameProblem = isTaken ? t('gate.secrets.taken') : isMisnamed ? t('gate.secrets.misnamed') : undefined
  const needsConsent = !hasKeyring && secret?.storage !== 'plain'
  const isComplete = name && !nameProblem && (value || secret) && (plain || !needsConsent)
  const problemOf = (field: string) => (error?.field === field ? phrase(error.message) : undefined)

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    const change = { name, value: value || undefined, sites: [sites], totp: kind === 'totp', plain }
    if (await attempt(() => call('setSecret', change))) onDone()
  }

  return (
    <form className="space-y-3" onSubmit={save}>
      <div className="flex gap-3">
        <TextField
          ref={secret ? undefined : focusAndSelect}
          label={t('gate.secrets.name')}
          placeholder="PORTAL_PASSWORD"
          disabled={Boolean(secret)}
          problem={nameProblem}
          value={name}
          onChange={(typed) => setName(typed.trim())}
        />
        <SelectField
          label={t('gate.secrets.kind')}
          options={KINDS.map((one) => ({ value: one, label: t(`gate.secrets.kinds.${one}`) }))}
          disabled={Boolean(secret)}
          value={kind}
          onChange={(chosen) => setKind(chosen)}
        />
      </div>
      <TextField
        ref={secret && focusAndSelect}
        type="password"
        label={t(`gate.secrets.value.${kind}`)}
        placeholder={secret && t('gate.secrets.unchanged')}
        help={t(`gate.secrets.valueHelp.${kind}`)}
        problem={problemOf('value')}
        value={value}
        onChange={setValue}
      />
      <TextField
        label={t('gate.secrets.sites')}
        placeholder="portal.example.com"
        help={t('gate.secrets.sitesHelp')}
        problem={problemOf('sites')}
        value={sites}
        onChange={setSites}
      />
      {needsConsent && (
        <Checkbox
          label={t('gate.secrets.plain')}
          help={t('gate.secrets.plainHelp')}
          checked={plain}
          onChange={setPlain}
        />
      )}
      {error && !problemOf('value') && !problemOf('sites') && <ErrorBox error={error} />}
      <div className="flex justify-end gap-2">
        <Button onClick={onDone}>{t('common.cancel')}</Button>
        <Button type="submit" look="primary" disabled={isBusy || !isComplete}>
          {t('common.save')}
        </Button>
      </div>
    </form>
  )
}
