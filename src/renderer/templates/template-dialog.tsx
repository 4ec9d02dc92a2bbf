import * as Radix from '@radix-ui/react-dialog'
import {
  ArrowLeft,
  Camera,
  Files,
  Images,
  KeyRound,
  type LucideIcon,
  MousePointerClick,
  Pencil,
  Radar,
  Table2,
  Text,
  TextCursorInput,
} from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { BROWSER_HAND } from '../../shared/hands'
import { CATEGORIES, type Category, findTemplate, type TemplateId, templates } from '../../shared/templates'
import { IconButton } from '../common/button'
import { DialogHeader, useReturnFocus } from '../common/dialog'
import { send } from '../common/notices'
import { Tabs } from '../common/tabs'
import { useHands } from '../hand/state'
import { worded } from '../i18n/index'
import { pickingAtom, store, type TemplateRequest } from '../state'
import { SavedForm } from '../tasks/saved-form'
import { openTask, useTasks } from '../tasks/state'
import { TaskList } from '../tasks/task-list'
import { TaskForm } from './task-form'

const ICONS: Record<TemplateId, LucideIcon> = {
  basic_navigate_screenshot: Camera,
  basic_fill_form: TextCursorInput,
  basic_click_navigate: MousePointerClick,
  scrape_text: Text,
  scrape_list: Table2,
  scrape_images: Images,
  auto_login_action: KeyRound,
  auto_multi_page: Files,
  auto_monitor: Radar,
}

function TemplateGrid({ category, onChoose }: { category: Category; onChoose(id: TemplateId): void }) {
  return (
    <ul className="grid grid-cols-2 gap-2.5 overflow-y-auto p-4">
      {templates
        .filter((template) => template.category === category)
        .map(({ id, title, summary }) => {
          const Icon = ICONS[id]
          return (
            <li key={id}>
              <button
                type="button"
                className="flex size-full flex-col gap-1 rounded-lg border bg-raised p-3 text-left hover:border-accent/50"
                onClick={() => onChoose(id)}
              >
                <Icon className="mb-1.5 size-5! text-accent" />
                <span className="font-medium">{worded(title)}</span>
                <span className="text-xs text-muted">{worded(summary)}</span>
              </button>
            </li>
          )
        })}
    </ul>
  )
}

const keepOpen = (event: Event): void => event.preventDefault()

/** Escape first ends a pick, and does nothing to this dialog while the person is in the live view. */
function onEscape(event: KeyboardEvent): void {
  const isPicking = store.get(pickingAtom)
  const isOutside =
    event.target instanceof Element && event.target !== document.body && !event.target.closest('[role=dialog]')
  if (isPicking) void send('cancelPick', {})
  if (isPicking || isOutside) event.preventDefault()
}

/** It lies beside the live view and not over it, so that the person can browse and pick while they fill it in. */
export function TemplateDialog({ request, onClose }: { request: TemplateRequest; onClose(): void }) {
  const { t } = useTranslation()
  const [opening, setOpening] = useState(request)
  const template = findTemplate(opening.id ?? '')
  const saved = useTasks().find(({ id }) => id === opening.id)
  const [category, setCategory] = useState<Category | 'mine'>(template?.category ?? (request.id ? 'mine' : 'basic'))
  const triggers = useHands()?.find(({ name }) => name === BROWSER_HAND)?.triggers
  const back = (template ?? saved) && (
    <IconButton icon={ArrowLeft} label={t('form.back')} className="-ml-1.5" onClick={() => setOpening({})} />
  )
  return (
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Content
        aria-describedby={undefined}
        className="absolute inset-0 z-10 flex flex-col bg-surface"
        onInteractOutside={keepOpen}
        onEscapeKeyDown={onEscape}
        onCloseAutoFocus={useReturnFocus()}
      >
        <DialogHeader title={template ? worded(template.title) : (saved?.title ?? t('form.title'))} before={back}>
          {saved && <IconButton icon={Pencil} label={t('remedies.edit')} onClick={() => openTask(saved.id)} />}
        </DialogHeader>
        {template ? (
          <TaskForm
            key={template.id}
            task={{ hand: BROWSER_HAND, template: template.id }}
            fields={template}
            summary={worded(template.summary)}
            triggers={triggers}
            opening={opening}
            onClose={onClose}
          />
        ) : saved ? (
          <SavedForm task={saved} triggers={triggers} opening={opening} onClose={onClose} />
        ) : (
          <Tabs<Category | 'mine'>
            tabs={[
              ...CATEGORIES.map((id) => ({ id, label: t(`form.categories.${id}`) })),
              { id: 'mine', label: t('editor.mine') },
            ]}
            current={category}
            onChange={setCategory}
          >
            {category === 'mine' ? (
              <TaskList onRun={(id) => setOpening({ id })} />
            ) : (
              <TemplateGrid category={category} onChoose={(id) => setOpening({ id })} />
            )}
          </Tabs>
        )}
      </Radix.Content>
    </Radix.Root>
  )
}
