import { KeyRound } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { valueAt } from '../../../shared/dotted-paths'
import { isSecretReference } from '../../../shared/secrets'
import { IconButton } from '../../common/button'
import { useCommand } from '../../common/commands'
import { Checkbox } from '../../common/field'
import { goTo } from '../../destinations'
import { TextInput } from '../../templates/inputs'
import { Labelled, NameChoice } from './controls'
import { type Draft, type FieldsProps, LOGIN_TEMPLATE, type Update } from './draft'

function Credentials({ login, update }: { login: NonNullable<Draft['login']>; update: Update }) {
  const { t } = useTranslation()
  const { value: secrets = [] } = useCommand('secrets', 'listSecrets', {})
  const [username, password] = ['username', 'password'].map((name) => valueAt(login.input, `credentials.${name}`))
  const change = (changes: object): void => update({ login: { ...login, input: { ...login.input, ...changes } } })
  return (
    <div className="space-y-2 pl-6">
      <Labelled path="login.input.loginUrl" label={t('monitors.login.page')}>
        {(field) => <TextInput {...field} value={login.input.loginUrl} onChange={(loginUrl) => change({ loginUrl })} />}
      </Labelled>
      <div className="flex gap-2">
        <Labelled path="login.input.credentials.username" label={t('page.username')}>
          {(field) => (
            <TextInput
              {...field}
              placeholder={isSecretReference(username) ? username.secret : undefined}
              value={isSecretReference(username) ? '' : username}
              onChange={(typed) => change({ credentials: { username: typed, password } })}
            />
          )}
        </Labelled>
        <Labelled path="login.input.credentials.password" label={t('monitors.login.secret')}>
          {(field) => (
            <div className="flex gap-1">
              <NameChoice
                {...field}
                names={secrets.filter(({ kind }) => kind === 'text').map(({ name }) => name)}
                value={isSecretReference(password) ? password.secret : ''}
                onChange={(secret) => change({ credentials: { username, password: secret && { secret } } })}
              />
              <IconButton
                look="plain"
                icon={KeyRound}
                label={t('monitors.login.addSecret')}
                onClick={() => goTo({ settings: 'secrets' })}
              />
            </div>
          )}
        </Labelled>
      </div>
    </div>
  )
}

export function LoginFields({ draft: { login, url, keepAlive }, update }: FieldsProps) {
  const { t } = useTranslation()
  return (
    <>
      <Checkbox
        label={t('monitors.login.again')}
        help={t('monitors.login.againHelp')}
        checked={login !== undefined}
        onChange={(isOn) =>
          update({ login: isOn ? { template: LOGIN_TEMPLATE, input: { loginUrl: url } } : undefined })
        }
      />
      {login?.template === LOGIN_TEMPLATE && <Credentials login={login} update={update} />}
      {login && login.template !== LOGIN_TEMPLATE && <code className="block pl-6 text-xs">{login.template}</code>}
      <Checkbox
        label={t('monitors.login.keepAlive')}
        help={t('monitors.login.keepAliveHelp')}
        checked={keepAlive !== undefined}
        onChange={(isOn) => update({ keepAlive: isOn ? { minutes: '10', url: '' } : undefined })}
      />
      {keepAlive && (
        <div className="grid grid-cols-[1fr_2fr] gap-2 pl-6">
          <Labelled path="keepAlive.interval" label={t('monitors.login.minutes')}>
            {(field) => (
              <TextInput
                {...field}
                inputMode="decimal"
                value={keepAlive.minutes}
                onChange={(minutes) => update({ keepAlive: { ...keepAlive, minutes } })}
              />
            )}
          </Labelled>
          <Labelled path="keepAlive.url" label={t('monitors.login.visit')}>
            {(field) => (
              <TextInput
                {...field}
                placeholder={url}
                value={keepAlive.url}
                onChange={(typed) => update({ keepAlive: { ...keepAlive, url: typed } })}
              />
            )}
          </Labelled>
        </div>
      )}
    </>
  )
}
