import { useAtomValue } from 'jotai'
import { Code, Crosshair } from 'lucide-react'
import { use, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Picked, PickGoal } from '../../../shared/picker'
import { withParameters } from '../../../shared/sign-parameters'
import { isLasting, type LastingTarget, type Signs } from '../../../shared/signs'
import { IconButton } from '../../common/button'
import { notify, send } from '../../common/notices'
import { activePaneAtom } from '../../state'
import { FormContext } from '../../templates/form-context'
import { pickOnPage, SelectorInput } from '../../templates/selector-input'
import { namesIn } from '../names'
import { targetText, WithChips } from '../step-words'
import { repicked, withName, withRowText } from '../targets'
import { StepContext } from './step-context'
import { Labelled, ValueInput } from './value-input'

interface TargetInputProps {
  path: string
  label: string
  value: unknown
  goal: PickGoal
  onChange(target: unknown): void
}

/** The signs that say which of several like elements is meant, and so may be a parameter. */
function KeySigns({ path, target, onChange }: { target: LastingTarget } & Pick<TargetInputProps, 'path' | 'onChange'>) {
  const { t } = useTranslation()
  const { signs } = target
  const field = (old: string, put: (text: string) => Signs) => ({
    value: old,
    onParameter: (name: string) => onChange(withParameters(target, { [name]: old })),
    onChange: (text: string) => onChange({ signs: put(text) }),
  })
  const isNamed = signs.name !== undefined && !/box$|^spinbutton$/.test(signs.role ?? '')
  return (
    <>
      {isNamed && (
        <ValueInput
          path={`${path}.name`}
          label={t('editor.signs.name')}
          {...field(signs.name ?? '', (name) => withName(signs, name))}
        />
      )}
      {signs.row?.map((key, index) => (
        <ValueInput
          key={index}
          path={`${path}.row.${index}`}
          label={t('editor.signs.row')}
          parameter={{ label: key.column ?? t('editor.signs.key') }}
          {...field(key.text, (text) => withRowText(signs, index, text))}
        />
      ))}
    </>
  )
}

/** The element of a step: one that was picked, in words, or else a selector. */
export function TargetInput({ path, label, value, goal, onChange }: TargetInputProps) {
  const { t } = useTranslation()
  const pane = useAtomValue(activePaneAtom)
  const { address } = use(FormContext)
  const { defaults } = use(StepContext)
  const [isPicking, setPicking] = useState(false)

  function take({ target, selector }: Picked): void {
    const next = target && repicked(value, target, defaults)
    if (!next && namesIn(value).size > 0)
      notify(t('editor.picked'), [t('editor.lostNames', { names: [...namesIn(value)].join(', ') })])
    onChange(next ?? target ?? selector)
  }

  async function pick(): Promise<void> {
    if (isPicking || !pane) return send('cancelPick', {})
    setPicking(true)
    const picked = await pickOnPage(pane, pane.tab?.url.startsWith('http') ? '' : address, goal)
    setPicking(false)
    if (picked) take(picked)
  }

  if (value === undefined || typeof value === 'string') {
    return (
      <Labelled label={label}>
        <SelectorInput {...{ path, label, value, goal, onChange }} onPicked={take} />
      </Labelled>
    )
  }
  return (
    <>
      <Labelled label={label}>
        <p className="py-1 wrap-anywhere">
          <WithChips text={targetText(value)} />
        </p>
        <IconButton icon={Code} label={t('editor.useSelector')} onClick={() => onChange('')} />
        <IconButton
          look={isPicking ? 'primary' : 'plain'}
          icon={Crosshair}
          label={t('picker.pick', { label })}
          aria-pressed={isPicking}
          disabled={!pane}
          onClick={pick}
        />
      </Labelled>
      {isLasting(value) && <KeySigns path={path} target={value} onChange={onChange} />}
    </>
  )
}
