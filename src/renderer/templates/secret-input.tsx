import { KeyRound, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { isSecretReference } from '../../shared/secrets'
import { IconButton } from '../common/button'
import { useCommand } from '../common/commands'
import { Menu, MenuItem } from '../common/menu'
import { dialogAtom, store } from '../state'
import { type InputProps, TextInput } from './inputs'

interface SecretInputProps extends Omit<InputProps, 'onChange'> {
  type?: 'password'
  placeholder?: string
  /** It takes the key of one-time codes. */
  isForCodes?: boolean
  onChange(value: unknown): void
}

function Choices({ isForCodes = false, onChange }: Pick<SecretInputProps, 'isForCodes' | 'onChange'>) {
  const { t } = useTranslation()
  const { value: secrets = [] } = useCommand('secrets', 'listSecrets', {})
  return (
    <>
      {secrets
        .filter(({ kind }) => !isForCodes || kind === 'totp')
        .map(({ name, sites }) => (
          <MenuItem key={name} label={name} hint={sites[0]} onSelect={() => onChange({ secret: name })} />
        ))}
      <MenuItem
        label={t('form.manageSecrets')}
        onSelect={() => store.set(dialogAtom, { kind: 'settings', section: 'secrets' })}
      />
    </>
  )
}

/** A text, or a saved secret in its place. */
export function SecretInput({ isForCodes, ...field }: SecretInputProps) {
  const { t } = useTranslation()
  const { value, label, onChange } = field
  if (isSecretReference(value)) {
    const clear = <IconButton look="plain" icon={X} label={t('form.dropSecret')} onClick={() => onChange('')} />
    return <TextInput {...field} type="text" readOnly value={t('form.secret', { name: value.secret })} tools={clear} />
  }
  const chooser = (
    <Menu
      align="end"
      trigger={<IconButton look="plain" icon={KeyRound} label={t('form.useSecret')} aria-description={label} />}
    >
      <Choices isForCodes={isForCodes} onChange={onChange} />
    </Menu>
  )
  return <TextInput {...field} tools={chooser} />
}
