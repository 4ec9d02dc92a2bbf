import { useAtomValue } from 'jotai'
import { Download, GraduationCap, Repeat } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { MISSED_TITLE, QUIZ, type QuizView } from '../../../shared/quiz'
import { request } from '../../bridge'
import { Button } from '../../common/button'
import { Empty } from '../../common/empty'
import { dayAndTime } from '../../common/format'
import { useLoaded } from '../../common/hooks'
import { notify, send } from '../../common/notices'
import { Section } from '../../common/panel'
import { phrase } from '../../i18n/index'
import { useQuizWords } from '../../i18n/quiz'
import { desktopAtom } from '../../state'
import { openStage } from '../stage-frame'

const SHOWN_ROUNDS = 8

export const titleOf = ({ title }: QuizView): string => (title === MISSED_TITLE ? phrase(title) : title)

/** Changes whenever a quiz is played, since that happens on the stage. */
export const useStageChange = (): number | undefined => useAtomValue(desktopAtom).stage?.change

/** Shows a quiz as it stands now, or that it has been deleted. */
export function WithQuiz({ id, children }: { id: string; children(quiz: QuizView): ReactNode }) {
  const word = useQuizWords()
  const quiz = useLoaded(`${id} ${useStageChange()}`, () => request('quiz', { id }).catch(() => null))
  if (quiz === null) return <Empty icon={GraduationCap} text={word('gone')} />
  return quiz && children(quiz)
}

/** For a button that leads to the stage, to which it hands the keyboard. */
export const playing =
  (id: string, move?: 'restart' | 'review') =>
  ({ currentTarget }: MouseEvent<HTMLElement>): void => {
    currentTarget.blur()
    if (move) void send('moveQuiz', { id, move })
    else openStage(QUIZ, id)
  }

export function Marks({ marks, number }: Pick<QuizView, 'marks' | 'number'>) {
  const toneOf = (mark: boolean | null, index: number): string =>
    mark === null ? (index + 1 === number ? 'bg-accent' : 'bg-line') : mark ? 'bg-good' : 'bg-bad'
  return (
    <div aria-hidden className="flex gap-0.5">
      {marks.map((mark, index) => (
        <span key={index} className={`h-1 flex-1 rounded-full ${toneOf(mark, index)}`} />
      ))}
    </div>
  )
}

export function ReviewButton({ quiz: { id, missed } }: { quiz: QuizView }) {
  const word = useQuizWords()
  if (missed === 0) return null
  return (
    <Button icon={Repeat} onClick={playing(id, 'review')}>
      {word('review', missed)}
    </Button>
  )
}

export function ExportButton({ id }: { id: string }) {
  const word = useQuizWords()
  async function save(): Promise<void> {
    const path = await send('exportQuiz', { id })
    if (path) notify(word('exported', path))
  }
  return (
    <Button icon={Download} onClick={() => void save()}>
      {word('export')}
    </Button>
  )
}

export function Scores({ rounds }: Pick<QuizView, 'rounds'>) {
  const word = useQuizWords()
  if (rounds.length === 0) return null
  return (
    <Section title={word('scores')}>
      <ol className="space-y-1 tabular-nums">
        {rounds
          .slice(-SHOWN_ROUNDS)
          .toReversed()
          .map(({ time, right, total }) => (
            <li key={time} className="flex items-center gap-3">
              <span className="shrink-0 text-muted">{dayAndTime(Date.parse(time))}</span>
              <span className="h-1 flex-1 rounded-full bg-line">
                <span className="block h-full rounded-full bg-good" style={{ width: `${(100 * right) / total}%` }} />
              </span>
              {right} / {total}
            </li>
          ))}
      </ol>
    </Section>
  )
}
