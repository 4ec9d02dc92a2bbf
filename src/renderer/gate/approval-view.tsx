import { Eye } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Answer, Approval, Ask } from '../../shared/gate'
import { spelledOut } from '../../shared/person-wording'
import { Button } from '../common/button'
import { send } from '../common/notices'
import { Facts } from '../common/panel'
import { RelativeTime } from '../common/time'
import { Deliberate } from './deliberate'
import { ExactText } from './exact-text'
import { MarkedPicture } from './marked-picture'
import { PostDrafts } from './post-drafts'
import { useSay } from './wording'

const asJson = (value: unknown): string => JSON.stringify(value ?? {}, null, 2)

function Particulars({ ask }: { ask: Ask }) {
  const { t } = useTranslation()
  if (ask.kind === 'run') {
    return (
      <>
        <ExactText title={t('gate.input')} text={asJson(ask.input)} />
        {ask.source && <ExactText title={t('gate.script')} text={ask.source} />}
      </>
    )
  }
  if (ask.kind === 'tool') {
    return (
      <>
        <ExactText title={t('gate.toolDescription')} text={ask.description} />
        <ExactText title={t('gate.input')} text={asJson(ask.input)} />
      </>
    )
  }
  if (ask.kind === 'extension') {
    return (
      <>
        <ExactText title={t('gate.folder')} text={ask.path} />
        {ask.reach.length > 0 && <ExactText title={t('gate.asksFor')} text={ask.reach.join('\n')} />}
      </>
    )
  }
  if (ask.kind === 'post') return <PostDrafts ask={ask} />
  if (ask.kind !== 'save') return null
  const risky = ask.risky.map(({ action, target }) => `${action} ${target}`)
  return (
    <>
      {risky.length > 0 && <ExactText title={t('gate.riskySteps')} text={risky.join('\n')} />}
      {ask.paths.length > 0 && <ExactText title={t('gate.paths')} text={ask.paths.join('\n')} />}
      <ExactText title={t('gate.task')} text={asJson(ask.task)} />
    </>
  )
}

/** One request, whole, with its answers. */
export function ApprovalView({ approval, onAnswer }: { approval: Approval; onAnswer(answer: Answer): void }) {
  const { t } = useTranslation()
  const say = useSay()
  const { who, space, tabId, ask, command, picture, answers, expiresAt } = approval
  // The other kinds show all that matters by themselves.
  const showsArguments = ask.kind === 'space' && Object.keys(command?.args ?? {}).length > 0
  const sort = ask.kind === 'space' ? ask.level : ask.kind
  const allowing = answers.filter((answer) => answer !== 'deny')
  // Allowed once, a caller would ask for the Space again at its next command.
  const usual = sort === 'use' ? 'job' : 'once'
  return (
    <>
      <div className="flex-1 space-y-3 overflow-y-auto p-4 tall:flex-initial">
        <div className="space-y-1 select-text">
          <h2 className="text-[15px]/6 font-semibold wrap-anywhere">{say.deed(ask)}</h2>
          <p className="text-muted">
            {ask.kind === 'save' && (ask.what === 'task' || ask.what === 'removal')
              ? t('editor.approval')
              : t(`gate.meanings.${sort}`)}
          </p>
        </div>
        <Facts
          facts={[
            [t('gate.who'), say.chain(who)],
            [t('gate.space'), space && spelledOut(space.name)],
            [t('gate.page'), (ask.kind === 'act' || ask.kind === 'tool') && spelledOut(ask.url)],
            [t('gate.command'), command?.name],
            [t('gate.expires'), <RelativeTime key="expires" time={expiresAt} />],
          ]}
        />
        {picture && <MarkedPicture picture={picture} />}
        {command?.code && <ExactText title={t('gate.code')} text={command.code} />}
        {showsArguments && <ExactText title={t('gate.arguments')} text={asJson(command?.args)} />}
        <Particulars ask={ask} />
        {space && tabId && (
          <Button icon={Eye} onClick={() => void send('showSpace', { spaceId: space.id, tabId })}>
            {t('gate.showPage')}
          </Button>
        )}
      </div>
      <footer className="border-t p-3">
        {(sort === 'act' || sort === 'tool' || sort === 'run' || sort === 'full') && (
          <p className="mb-2 text-xs text-muted">{t(`gate.reach.${sort}`)}</p>
        )}
        <Deliberate className="grid grid-cols-2 gap-1.5">
          <Button look="danger" onClick={() => onAnswer('deny')}>
            {say.answer('deny')}
          </Button>
          {allowing.map((answer) => (
            <Button key={answer} look={answer === usual ? 'primary' : 'plain'} onClick={() => onAnswer(answer)}>
              {allowing.length === 1 ? t('gate.approve') : say.answer(answer)}
            </Button>
          ))}
        </Deliberate>
      </footer>
    </>
  )
}
