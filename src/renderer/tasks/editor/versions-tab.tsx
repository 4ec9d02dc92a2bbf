import { History } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { cellText } from '../../../shared/results'
import { call } from '../../bridge'
import { Badge } from '../../common/badge'
import { Button } from '../../common/button'
import { useCommand } from '../../common/commands'
import { useLoaded } from '../../common/hooks'
import { complain } from '../../common/notices'
import { RelativeTime } from '../../common/time'
import { type Change, changesBetween } from '../changes'
import { discardDraft } from '../saving'
import { LineWords } from './step-list'

const MOST_SHOWN = 200
/** The note that the main process gives, before the version's number. */
const RESTORED = /^Restored version(?= \d+$)/

export function ChangeLine({ kind, children }: Pick<Change<unknown>, 'kind'> & { children: ReactNode }) {
  const { t } = useTranslation()
  const isAdded = kind === 'added'
  return (
    <li className={`flex min-h-6 items-center gap-2 px-2 ${isAdded ? 'bg-good/10' : 'bg-bad/10'}`}>
      <span aria-label={t(`editor.versions.${kind}`)} className={`w-2 shrink-0 ${isAdded ? 'text-good' : 'text-bad'}`}>
        {isAdded ? '+' : '−'}
      </span>
      {children}
    </li>
  )
}

function Changes({ id, version, earlier }: { id: string; version: number; earlier?: number }) {
  const { t } = useTranslation()
  const changes = useLoaded(version, async () => {
    const before = earlier === undefined ? undefined : await call('readTask', { id, version: earlier })
    return changesBetween(before?.task, (await call('readTask', { id, version })).task)
  })
  if (!changes) return null
  const { head, parameters, lines } = changes
  return (
    <ul className="overflow-hidden rounded-md">
      {head.map(({ kind, item }, index) => (
        <ChangeLine key={`head ${index}`} kind={kind}>
          <span className="truncate">{item}</span>
        </ChangeLine>
      ))}
      {parameters.map(({ kind, item: { name, label, type = 'text', choices, default: given } }, index) => (
        <ChangeLine key={`parameter ${index}`} kind={kind}>
          <span className="truncate">
            {[
              t('editor.versions.parameter', { name }),
              label,
              t(`editor.types.${type}`),
              choices?.join(', '),
              cellText(given),
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </ChangeLine>
      ))}
      {lines.slice(0, MOST_SHOWN).map(({ kind, item }) => (
        <ChangeLine key={item.key} kind={kind}>
          <span className="w-5 shrink-0 text-right text-xs text-muted tabular-nums">
            {item.step && item.number + 1}
          </span>
          <LineWords line={item} />
        </ChangeLine>
      ))}
      {lines.length > MOST_SHOWN && (
        <li className="text-muted">{t('editor.versions.more', { count: lines.length - MOST_SHOWN })}</li>
      )}
    </ul>
  )
}

export function VersionsTab({ id, isEdited }: { id: string; isEdited: boolean }) {
  const { t } = useTranslation()
  const { value: versions = [] } = useCommand('tasks', 'listTaskVersions', { id })
  const [chosen, choose] = useState<number>()
  async function restore(version: number): Promise<void> {
    if (isEdited && !(await discardDraft(id))) return
    await call('restoreTask', { id, version }).catch(complain)
    choose(undefined)
  }
  return (
    <ol className="divide-y overflow-y-auto">
      {versions.map(({ version, savedAt, savedBy, note }, index) => {
        const isOpen = version === (chosen ?? versions[0]?.version)
        return (
          <li key={version}>
            <button
              type="button"
              aria-expanded={isOpen}
              className="block w-full px-3 py-2 text-left hover:bg-hover"
              onClick={() => choose(version)}
            >
              <span className="flex items-center gap-2">
                <span className="font-medium">{t('editor.version', { version })}</span>
                {index === 0 && <Badge tone="accent">{t('editor.versions.current')}</Badge>}
                <RelativeTime time={savedAt} className="ml-auto text-xs text-muted" />
              </span>
              <span className="block truncate text-xs text-muted">
                {[t(`editor.versions.by.${savedBy}`), note?.replace(RESTORED, t('editor.versions.restored'))]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </button>
            {isOpen && (
              <div className="space-y-2 px-3 pt-1 pb-3">
                <Changes id={id} version={version} earlier={versions[index + 1]?.version} />
                {index > 0 && (
                  <Button icon={History} onClick={() => void restore(version)}>
                    {t('editor.versions.restore')}
                  </Button>
                )}
              </div>
            )}
          </li>
        )
      })}
    </ol>
  )
}
