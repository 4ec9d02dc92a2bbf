import { useTranslation } from 'react-i18next'
import { valueAt } from '../../../shared/dotted-paths'
import { Checkbox } from '../../common/field'
import { TextInput } from '../../templates/inputs'
import { SecretInput } from '../../templates/secret-input'
import { Labelled } from './controls'
import { type Draft, type FieldsProps, LOGIN_TEMPLATE, type Update } from './draft'

function Credentials({ login, update }: { login: NonNullable<Draft['login']>; update: Update }) {
  const { t } = useTranslation()
  const change = (changes: object): void => update({ login: { ...login, input: { ...login.input, ...changes } } })
  return (
    <div className="space-y-2 pl-6">
      <Labelled path="login.input.loginUrl" label={t('monitors.login.page')}>
        {(field) => <TextInput {...field} value={login.input.loginUrl} onChange={(loginUrl) => change({ loginUrl })} />}
      </Labelled>
      {(['username', 'password', 'totp'] as const).map((name) => (
        <Labelled key={name} path={`login.input.credentials.${name}`} label={t(`monitors.login.${name}`)}>
          {(field) => (
            <SecretInput
              {...field}
              type={name === 'username' ? undefined : 'password'}
              placeholder={name === 'username' ? undefined : t('monitors.login.chooseSecret')}
              isForCodes={name === 'totp'}
              value={valueAt(login.input, `credentials.${name}`)}
              onChange={(value) =>
                change({ credentials: Object.assign({}, login.input.credentials, { [name]: value || undefined }) })
              }
            />
          )}
        </Labelled>
      ))}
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
