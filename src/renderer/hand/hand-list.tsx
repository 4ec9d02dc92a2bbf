import { FolderOpen } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ShownHand } from '../../shared/hands'
import { IconButton } from '../common/button'
import { send } from '../common/notices'
import { Section } from '../common/panel'
import { phrase } from '../i18n/index'
import { openHand, summaryOf, titleOf } from './state'
import { isOutOfOrder, StatusBadge } from './status'

/** A type or a tag is its author's word, and the usual ones are translated. */
export function useWord(): (word: string) => string {
  const { t } = useTranslation()
  const words = new Map(Object.entries(t('hands.words', { returnObjects: true })))
  return (word) => words.get(word) ?? word
}

function Card({ hand }: { hand: ShownHand }) {
  const fault = isOutOfOrder(hand) && hand.problem?.message
  return (
    <li>
      <button
        type="button"
        className="block w-full rounded-lg border bg-raised px-3 py-2 text-left hover:border-accent/50"
        onClick={() => openHand(hand.name)}
      >
        <span className="flex items-center gap-2">
          <span className="mr-auto truncate font-medium">{titleOf(hand)}</span>
          <StatusBadge status={hand.status} />
        </span>
        <span className="line-clamp-2 text-xs wrap-anywhere text-muted">{fault ? phrase(fault) : summaryOf(hand)}</span>
      </button>
    </li>
  )
}

/** A card for each Hand, grouped by type and filtered by tags. */
export function HandList({ hands }: { hands: ShownHand[] }) {
  const { t } = useTranslation()
  const wordFor = useWord()
  const [picked, setPicked] = useState<string[]>([])
  const tags = [...new Set(hands.flatMap((hand) => hand.tags ?? []))].toSorted()
  const chosen = picked.filter((tag) => tags.includes(tag))
  const shown = hands.filter((hand) => chosen.length === 0 || chosen.some((tag) => hand.tags?.includes(tag)))
  const groups = [...Map.groupBy(shown, ({ type }) => type)].toSorted(([a], [b]) => Number(!a) - Number(!b))
  const toggle = (tag: string): void =>
    setPicked(chosen.includes(tag) ? chosen.filter((one) => one !== tag) : [...chosen, tag])
  const folder = (
    <IconButton icon={FolderOpen} label={t('hands.openFolder')} onClick={() => void send('revealHand', {})} />
  )

  return (
    <div className="px-1">
      <Section title={t('hands.all')} tools={folder}>
        {hands.length > 1 && (
          <fieldset aria-label={t('hands.filter')} className="mb-1 flex flex-wrap gap-1">
            {tags.map((tag) => (
              <button
                key={tag}
                type="button"
                aria-pressed={chosen.includes(tag)}
                className="h-6 rounded-full border px-2 text-xs text-muted hover:text-ink aria-pressed:border-accent aria-pressed:bg-accent/12 aria-pressed:text-accent"
                onClick={() => toggle(tag)}
              >
                {wordFor(tag)}
              </button>
            ))}
          </fieldset>
        )}
        {groups.map(([type, members]) => {
          const title = type ? wordFor(type) : t('hands.unreadable')
          return (
            <section key={type ?? ''} aria-label={title}>
              <h3 className="mt-2 mb-1 text-xs text-muted first-letter:uppercase">{title}</h3>
              <ul className="-mx-1 space-y-1.5">
                {members.map((hand) => (
                  <Card key={hand.name} hand={hand} />
                ))}
              </ul>
            </section>
          )
        })}
        {hands.every(({ builtIn }) => builtIn) && <p className="mt-2 text-xs text-muted">{t('hands.addOwn')}</p>}
      </Section>
    </div>
  )
}
